"""What stands in the way of a change to someone's Influence."""

from collections.abc import Sequence

from chronicle.figures import total
from chronicle.models import Chronicle
from sheets.characters.reading import traits_of
from sheets.models import Character
from sheets.seats import reading, rules
from sheets.seats.rules import GROUP, Holding


def holding_in(holdings: Sequence[Holding], character_id: int, sphere: str) -> Holding:
    """Hers, or an empty one under the name by which the others hold the sphere."""
    same = [each for each in holdings if each.sphere.casefold() == sphere.casefold()]
    nothing = Holding(character_id, same[0].sphere if same else sphere, 0)
    return next((each for each in same if each.character_id == character_id), nothing)


def against_rising(
    chronicle: Chronicle,
    character: Character,
    sphere: str,
    holdings: Sequence[Holding] | None = None,
) -> list[str]:
    """The rules that earning her next level would break."""
    if character.visiting:
        return [f"{character} is visiting from another game, and takes no seats here."]
    book = chronicle.book
    holdings = reading.bearing_on(chronicle, character.pk, sphere) if holdings is None else holdings
    hers = holding_in(holdings, character.pk, rules.spelt(book, sphere))
    seat, found = (hers.sphere, hers.reach + 1), []
    if seat[1] > rules.top_level(book):
        found.append(f"{hers.sphere} {seat[1]} is over the limit of {rules.top_level(book)}.")
    elif seat in rules.full(book, holdings):
        found.append(rules.no_seat(book, seat))
    if book.seats.within_attributes:
        levels = sum(each.reach for each in holdings if each.character_id == character.pk)
        found.append(rules.over_allowance(book, traits_of(character), levels + 1))
    return [each for each in found if each]


def against_sheet(
    chronicle: Chronicle, character: Character, was: rules.Traits, now: rules.Traits
) -> list[str]:
    """The rules that a new sheet, or an edit to one, would break."""
    book = chronicle.book
    changed = {key for key in (*was, *now) if was.get(key, 0) != now.get(key, 0)}
    spheres = sorted(name for group, name in changed if group == GROUP)
    weaker = total(rules.allowance(book, now)) < total(rules.allowance(book, was))
    if (
        character.is_gone
        or character.visiting
        or not (reading.in_use(chronicle) and (spheres or weaker))
    ):
        return []
    holdings = reading.holders(chronicle)
    closed, found, gained = rules.full(book, holdings), [], 0
    for sphere in spheres:
        before = holding_in(holdings, character.pk, rules.spelt(book, sphere))
        after = rules.edited(before, now.get((GROUP, sphere), 0))
        found += rules.crowding(book, closed, before, after)
        gained += after.reach - before.reach
    if gained > 0 or weaker:
        levels = sum(each.reach for each in holdings if each.character_id == character.pk)
        found.append(rules.over_allowance(book, now, levels + gained))
    return [each for each in found if each]
