"""What makes an award or a price worth a second look."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from chronicle.figures import Part
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import Sheet, TraitKey
from sheets.purchases.rules import Buyer, quote


@dataclass(frozen=True, slots=True)
class Award:
    entry_id: int
    character_id: int
    amount: Decimal
    category: str
    earned_on: date
    reason: str
    reversed_by: int | None = None


def gist(reason: str) -> str:
    return " ".join(reason.casefold().split()).rstrip(".")


def duplicates(awards: Iterable[Award]) -> Iterator[tuple[Award, Award]]:
    """Each standing award that repeats an earlier one, and the one that it repeats.

    Two awards can honestly share a day and a category, so the amount or the reason must match too.
    """
    occasions: dict[tuple[int, str, date], dict[Decimal | str, Award]] = defaultdict(dict)
    for award in sorted(awards, key=lambda each: each.entry_id):
        if award.reversed_by:
            continue
        seen = occasions[award.character_id, award.category, award.earned_on]
        reason = gist(award.reason)
        if earlier := seen.get(award.amount) or seen.get(reason):
            yield award, earlier
        seen.setdefault(award.amount, award)
        if reason:
            seen.setdefault(reason, award)


def month_total(award: Award, hers: Iterable[Award]) -> Decimal:
    """What she had earned in its month once it was made, by the awards that then stood."""
    return sum(
        (
            each.amount
            for each in hers
            if each.earned_on.replace(day=1) == award.earned_on.replace(day=1)
            and each.entry_id <= award.entry_id
            and not (each.reversed_by and each.reversed_by < award.entry_id)
        ),
        Decimal(0),
    )


def book_price(book: Rulebook, sheet: Sheet, wanted: Mapping[TraitKey, int]) -> list[Part]:
    """What these ratings cost, a step at a time. A change that XP does not buy has no price."""
    parts, traits = [], dict(sheet.traits)
    for key, target in wanted.items():
        while (held := traits.get(key, 0)) != target:
            step = quote(book, Buyer(replace(sheet, traits=traits)), key, target)
            if not step.parts or (step.rating > held) != (target > held):
                break
            # A merit is taken and a flaw is bought off whole, so a step may pass the target.
            passes = abs(step.rating - held) > abs(target - held)
            if passes and target < held:
                break
            parts.append(Part(step.label, step.price))
            traits[key] = target if passes else step.rating
    return parts


def falls_in(earned_on: date, first_day: date, length: timedelta) -> bool:
    """Whether a date is one of a game's. An evening may run past midnight."""
    return 0 <= (earned_on - first_day).days <= length.days + 1
