"""What stands in the way of a change to someone's Influence."""

from collections.abc import Sequence

from chronicle.models import Chronicle
from sheets.characters.reading import traits_of
from sheets.models import Character
from sheets.seats import reading, rules
from sheets.seats.rules import Holding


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
    book = chronicle.book
    holdings = reading.holders(chronicle) if holdings is None else holdings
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
