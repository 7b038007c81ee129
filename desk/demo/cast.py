"""The demo's characters. Their sheets come from the dealer that storytellers use."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from chronicle.models import System
from chronicle.rulebooks.chapters.creation import Template
from chronicle.rulebooks.schema import Rulebook
from downtime.orders.rules import best_type
from sheets.characters.rules import RESOURCES, Sheet, TraitKey
from sheets.creation import dealing
from sheets.creation.choices import Choices
from sheets.creation.names import ARCHETYPES, CONCEPTS, FIRST, LAST
from sheets.seats import rules as seats

CLANS = ("Toreador", "Brujah", "Ventrue", "Nosferatu", "Gangrel", "Malkavian", "Tremere")
COTERIES = (
    "The Late Shift",
    "Tailings",
    "The Third Pew",
    "Last Call",
    "Cold Storage",
    "The Tenants",
)
BACKGROUNDS = ("Allies", "Contacts", "Fame", "Herd", "Mentor", "Retainers")

# Name, concept, clan, generation, and the sphere held at five.
ELDERS = (
    ("Augusta Thorne", "The Prince", "Ventrue", 8, "Politics"),
    ("Lucian Abernathy", "Keeper of the Book of Lineage", "Tremere", 9, "Finance"),
    ("Philippa Coyle", "Mistress of the Freight", "Brujah", 9, "Industry"),
)


def names() -> Iterator[str]:
    """Endless and all different: the two lists' lengths share no factor."""
    for number in count():
        lap = number // (len(FIRST) * len(LAST))
        suffix = f" {lap + 1}" if lap else ""
        yield f"{FIRST[number % len(FIRST)]} {LAST[number % len(LAST)]}{suffix}"


def neonate(number: int, name: str, rng: Random) -> dict[str, Any]:
    clan = CLANS[number % len(CLANS)]
    return {
        "name": name,
        "clan": clan,
        # Now and then the face is a lie.
        "claimed_clan": "Caitiff" if number % 9 == 6 else clan,
        "generation": rng.choice((10, 11, 12, 12, 13)),
        "concept": CONCEPTS[number % len(CONCEPTS)],
        "nature": rng.choice(ARCHETYPES),
        "demeanor": rng.choice(ARCHETYPES),
        "pronouns": ("she/her", "he/him", "she/her", "he/him", "she/her", "they/them")[number % 6],
        "sire": f"{rng.choice(FIRST)} {rng.choice(LAST)}",
        "acknowledged": number % 5 != 4,
    }


def predator_type(book: Rulebook, details: dict[str, Any], traits: dict[TraitKey, int]) -> str:
    """The type that suits her sheet, where the rulebook asks for one at creation."""
    if not (details.get("clan") and book.creation.needs_predator_type):
        return ""
    return best_type(book, Sheet(traits))


def deal_traits(
    book: Rulebook, details: dict[str, Any], rng: Random, *, extra: int = 0
) -> dict[TraitKey, int]:
    """A sheet with some play behind it, and the standing that only play can give."""
    disciplines = 4 + extra if details.get("clan") else 0
    template = Template(extra=1 + extra, disciplines=disciplines, favours=BACKGROUNDS)
    choices = Choices(book, {"clan": details.get("clan", "")}, tuple(System.values))
    traits = dealing.deal_traits(choices, template, details.get("generation"), rng)
    for held in traits:
        # The scarce levels are handed out later, one by one, so that a cast of any size fits.
        while held[0] == seats.GROUP and traits[held] and seats.seats_at(book, traits[held]):
            traits[held] -= 1
    if details.get("acknowledged"):
        if book.group["status"].style == "named":
            traits["status", "Acknowledged"] = 1
        for _ in range(1 + extra):
            status = ("status", rng.choice(book.group["status"].names))
            traits[status] = traits.get(status, 0) + 1
    for key in ("merits", "flaws", "negative_social", "negative_mental"):
        if key in book.group and rng.random() < 0.6:
            name = rng.choice(book.group[key].names[:4])
            traits[key, name] = book.group[key].points.get(name, 1)
    traits[RESOURCES] = min(rng.randint(0, 3) + extra, 5)
    return traits
