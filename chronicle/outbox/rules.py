"""When mail is due, when to try again, and how little it says."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo

LULL = timedelta(minutes=2)
LONGEST_BURST = timedelta(minutes=10)
DIGEST_HOUR = 8
FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(minutes=30)

# By where a notice leads; the first match counts. Each is broad enough to give nothing away.
SUBJECTS = {
    "Rumours": ("salon/rumours/",),
    "Boons": ("salon/boons/",),
    "The court": ("salon/status/",),
    "Influence": ("salon/",),
    "Downtime": ("downtime/", "rounds/", "hunt/", "ground/", "town/"),
    "The nights": ("nights/",),
    "Game nights": ("games/", "combat/", "paper/"),
    "Characters": (
        *("characters/", "sheet/", "coteries/", "items/", "equipment/", "blood/", "lessons/"),
        *("queries/", "retirements/", "trials/", "sins/", "diableries/"),
    ),
    "Running the chronicle": ("members/", "rules/", "settings/", "audit/", "queue/", "outbox/"),
}
OTHER = "Other matters"


def burst_is_over(first: datetime, last: datetime, now: datetime) -> bool:
    return now - last >= LULL or now - first >= LONGEST_BURST


def digest_is_due(first: datetime, now: datetime, zone: tzinfo) -> bool:
    """Whether the digest's hour has struck since the oldest notice that is still to be mailed."""
    local = now.astimezone(zone)
    day = local - timedelta(days=local.hour < DIGEST_HOUR)
    return first < day.replace(hour=DIGEST_HOUR, minute=0, second=0, microsecond=0)


def back_off(failures: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(failures - 1, 10)), LONGEST_WAIT)


def subject_of(url: str) -> str:
    within = url.split("/", 3)[-1] if url.startswith("/c/") else ""
    return next((name for name, paths in SUBJECTS.items() if within.startswith(paths)), OTHER)


def tally(urls: Iterable[str]) -> list[tuple[str, int]]:
    counts = Counter(map(subject_of, urls))
    return [(name, counts[name]) for name in (*SUBJECTS, OTHER) if counts[name]]


def for_a_header(text: str) -> str:
    """One printable line, with nothing that a mail reader would take for an encoded word."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(printable.split()).replace("=?", "= ?")
