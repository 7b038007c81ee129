"""The hunting week: when she may hunt, and what her Herd has left."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from chronicle.figures import long_date
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import Sheet, rating

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, slots=True)
class Week:
    """What one character has had of the week so far."""

    fed: int = 0
    missed: int = 0
    missed_tonight: int = 0
    granted: int = 0
    granted_tonight: int = 0
    # Whether a hunt has already given her Willpower tonight.
    heartened: bool = False
    herd_taken: int = 0


def week_of(book: Rulebook, night: date) -> date:
    """The first night of the week that this night is in."""
    return night - timedelta(days=(night.weekday() - DAYS.index(book.hunting.week_starts)) % 7)


def next_week(book: Rulebook, night: date) -> date:
    return week_of(book, night) + timedelta(days=7)


def named_night(night: date) -> str:
    return f"{DAYS[night.weekday()]} {long_date(night)}"


def hunts_used(book: Rulebook, week: Week) -> int:
    return week.fed + (0 if book.hunting.second_try else week.missed)


def hunts_left(book: Rulebook, week: Week) -> int:
    return max(book.hunting.hunts_a_week + week.granted - hunts_used(book, week), 0)


def wait(book: Rulebook, week: Week, night: date) -> str:
    """Why she cannot hunt tonight, naming the night on which she can."""
    if not hunts_left(book, week):
        used = hunts_used(book, week)
        return (
            f"She has had this week's hunt{'s' if used > 1 else ''}. She may hunt again on "
            f"{named_night(next_week(book, night))}, unless staff grant another."
        )
    # A hunt that missed is still hers, but not until tomorrow.
    each_tried = book.hunting.second_try and week.missed_tonight >= hunts_left(book, week)
    if each_tried or week.missed_tonight > week.granted_tonight:
        return (
            "A hunt came to nothing tonight. She may try again on "
            f"{named_night(night + timedelta(days=1))}, unless staff grant another."
        )
    return ""


def overdrawn(book: Rulebook, hunts: Sequence[tuple[date, int]], grants: Sequence[date]) -> bool:
    """Whether a week's hunts, as nights and successes in order, needed more grants than these."""
    for place, (night, _) in enumerate(hunts):
        misses = [made for made, successes in hunts[:place] if not successes]
        week = Week(
            fed=place - len(misses),
            missed=len(misses),
            missed_tonight=misses.count(night),
            granted=sum(given <= night for given in grants),
            granted_tonight=grants.count(night),
        )
        if wait(book, week, night):
            return True
    return False


def herd_yield(book: Rulebook, sheet: Sheet) -> int:
    return rating(book, sheet, book.people.herd).amount * book.hunting.herd_blood


def herd_left(book: Rulebook, sheet: Sheet, week: Week) -> int:
    return max(herd_yield(book, sheet) - week.herd_taken, 0)
