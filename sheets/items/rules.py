"""Who may buy what, and what a tool is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from chronicle.figures import Part, listed
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import Sheet, rating

INFLUENCE, SPECIALTIES = "influence", "specialties"


@dataclass(frozen=True)
class Terms:
    """What an entry asks of a buyer, besides money."""

    access: int = 0
    spheres: Sequence[str] = ()
    heavy: bool = False
    exotica: bool = False


def costs_a_scene(book: Rulebook, terms: Terms) -> bool:
    return terms.exotica and book.equipment.exotica_cost_a_scene


def needs_approval(book: Rulebook, terms: Terms) -> bool:
    return terms.access > 0 or costs_a_scene(book, terms)


def ways(book: Rulebook, sheet: Sheet, terms: Terms, *, influence: bool) -> dict[str, int]:
    """Every rating that could meet this Access, and what she has in it."""
    found = {name: rating(book, sheet, name).amount for name in book.equipment.access_ratings}
    if influence and book.equipment.access_by_influence:
        held = {name: dots for (group, name), dots in sheet.traits.items() if group == INFLUENCE}
        for sphere in terms.spheres or sorted(held):
            found[f"{sphere} Influence"] = held.get(sphere, 0)
    return found


def access_obstacle(terms: Terms, held: dict[str, int], way: str = "") -> str:
    """Why she does not meet its Access by `way`, or by any rating if none is named."""
    if not terms.access:
        return ""
    needs = f"Access {terms.access} needs"
    if way:
        if way not in held:
            return f"{way} does not meet this entry's Access. Choose another rating."
        short = held[way] < terms.access
        return f"{needs} {way} {terms.access}; she has {held[way]}." if short else ""
    if any(dots >= terms.access for dots in held.values()):
        return ""
    if not held:
        return f"No rating meets Access {terms.access} in this chronicle. Ask a storyteller."
    return f"{needs} a rating of {terms.access} in one of {listed(list(held), most=20)}."


def heavy_obstacle(book: Rulebook, sheet: Sheet) -> str:
    """Why she can neither buy nor use a HEAVY item."""
    rule = book.equipment
    has = rating(book, sheet, rule.heavy_ability).amount
    wanted = f"{rule.heavy_ability}: {rule.heavy_specialty}".casefold()
    trained = not rule.heavy_specialty or any(
        group == SPECIALTIES and name.casefold() == wanted and dots
        for (group, name), dots in sheet.traits.items()
    )
    if has >= rule.heavy_rating and trained:
        return ""
    specialty = f" with a {rule.heavy_specialty} specialty" if rule.heavy_specialty else ""
    return (
        f"A HEAVY item needs {rule.heavy_ability} {rule.heavy_rating}{specialty}, to buy or to "
        f"use; she has {rule.heavy_ability} {has}{'' if trained else ' and no such specialty'}."
    )


def tool(book: Rulebook, name: str, sort: str, work: str) -> Part:
    """A kit's or a workspace's change to the difficulty of its work."""
    eased = book.equipment.workspace if sort == "workspace" else book.equipment.kit
    return Part(f"{name}, for {work}", -eased, str(sort))
