"""One month of the real calendar, as weeks."""

import re
from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from chronicle.models import Member
from desk.games.models import Game
from desk.games.reading import games_for
from sheets.experience.services import today


@dataclass(frozen=True)
class Day:
    date: date
    within: bool
    today: bool
    games: list[Game]


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Day]]

    @property
    def earlier(self) -> date:
        return self.first - timedelta(days=1)

    @property
    def later(self) -> date:
        return self.first + timedelta(days=31)


def month_for(me: Member, asked: str) -> Month:
    """`asked` is such as 2031-03. Anything else means this month."""
    now, zone = today(me.chronicle), me.chronicle.zone
    named = re.fullmatch(r"([2-8]\d{3})-(0[1-9]|1[0-2])", asked, re.ASCII)
    first = date(int(named[1]), int(named[2]), 1) if named else now.replace(day=1)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    span = (
        datetime.combine(weeks[0][0], time.min, zone),
        datetime.combine(weeks[-1][-1], time.max, zone),
    )
    games = defaultdict(list)
    for game in games_for(me).filter(starts__range=span).order_by("starts", "pk"):
        games[game.starts.astimezone(zone).date()].append(game)
    return Month(
        first,
        [
            [Day(day, day.month == first.month, day == now, games[day]) for day in week]
            for week in weeks
        ],
    )
