"""When the schedule next turns the night."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, tzinfo

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def next_turn(
    after: datetime, *, hour: int, days: Collection[str], zone: tzinfo, last_day: date | None
) -> datetime:
    """The first turn later than `after`.

    Turns are counted by local day, so an hour that a clock change repeats or skips, or a
    change of the chosen hour, still gives one turn on that day.
    """
    day = after.astimezone(zone).date()
    if last_day:
        day = max(day, last_day + timedelta(days=1))
    for ahead in range(9):
        candidate = day + timedelta(days=ahead)
        moment = datetime.combine(candidate, time(hour), zone).astimezone(UTC)
        if WEEKDAYS[candidate.weekday()] in days and moment > after:
            return moment
    raise ValueError("A schedule needs at least one weekday.")
