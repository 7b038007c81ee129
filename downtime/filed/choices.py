"""What an action may bring and concern."""

from chronicle.models import Chronicle
from downtime.holdings.reading import held_by
from downtime.town.models import Site
from sheets.characters.reading import traits_of
from sheets.items.reading import items_of
from sheets.models import Character
from sheets.people.reading import people_of
from sheets.seats import rules as seats
from sheets.seats.reading import in_use


def things_of(chronicle: Chronicle, character: Character) -> dict[str, list[str]]:
    """What is on her sheet, under its headings."""
    book, traits = chronicle.book, sorted(traits_of(character).items())
    keys = [*book.rolls.ability_groups, *book.filing.brought_groups]
    groups = [book.group[k] for k in keys if k != seats.GROUP or in_use(chronicle)]
    found = {
        group.title: [f"{name} {dots}" for (key, name), dots in traits if key == group.key]
        for group in groups
    }
    people = people_of(chronicle).filter(character=character)
    found["People"] = [f"{each.name} ({each.background})" for each in people]
    found["Items"] = [each.name for each in items_of(character)]
    if chronicle.has_holdings:
        found["Holdings"] = [each.name for each in held_by(book, character)]
    return {title: list(dict.fromkeys(labels)) for title, labels in found.items() if labels}


def sites_in(chronicle: Chronicle) -> list[Site]:
    if not chronicle.has_holdings:
        return []
    return list(Site.standing(chronicle.pk).only("name", "chronicle").order_by("name"))


def spheres_in(chronicle: Chronicle) -> list[str]:
    return list(seats.spheres(chronicle.book)) if in_use(chronicle) else []
