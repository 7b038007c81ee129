"""Who may hunt where, how far Domain reaches, and when rent falls due."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from chronicle.rulebooks.chapters.ground import Ground


@dataclass(frozen=True)
class Footing:
    """What one character is to one fief."""

    held: bool = False
    hers: bool = False
    terms: bool = False
    domain: int = 0
    holds_fief: bool = False
    for_acknowledged: bool = False
    acknowledged: bool = False


def own_right(rule: Ground, her: Footing) -> str:
    """The right that is hers by name, in words."""
    if her.hers:
        return "The register names her its holder"
    if her.terms:
        return "She has terms with its holder"
    if her.domain and rule.domain_gives_rights:
        return "Her Domain lies here"
    if her.holds_fief and rule.fief_gives_rights:
        return "She holds the fief"
    return ""


def right_to_hunt(rule: Ground, her: Footing) -> str:
    """Why she may hunt here. Without a reason, she is poaching."""
    if right := own_right(rule, her):
        return right
    if her.for_acknowledged and her.acknowledged:
        return "It is open to the Acknowledged"
    return "" if her.held else "The register names no holder"


def is_unexpected(rule: Ground, her: Footing) -> bool:
    return her.for_acknowledged and not her.acknowledged and not own_right(rule, her)


def cover(rating: int, claims: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Dots by fief. If her rating has fallen, the ground that she claimed first keeps them."""
    covered = {}
    for fief, dots in claims:
        covered[fief] = min(dots, rating)
        rating -= covered[fief]
    return covered


def first_nights(after: date, through: date) -> list[date]:
    """The first night of each month that begins later than `after`, up to `through`."""
    start, end = after.year * 12 + after.month, through.year * 12 + through.month
    return [date(month // 12, month % 12 + 1, 1) for month in range(start, end)]


def next_first_night(night: date) -> date:
    return date(night.year + night.month // 12, night.month % 12 + 1, 1)
