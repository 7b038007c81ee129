"""The calendar. A game that is over comes in as ended, so that nothing waits on it."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta

from chronicle import clock
from chronicle.figures import long_date
from chronicle.web.forms import tidy
from desk.games.models import UNLISTED, Game, Stage
from desk.history.reading import midnight
from desk.imports.cargo import Evening
from desk.imports.fitting import cut
from desk.imports.run import Run
from desk.imports.world.keeping import Keeper
from desk.imports.world.text import YEARS, paragraphs
from sheets.experience.services import today

KIND = "Games"
USUAL_START, USUAL_LENGTH = time(19), timedelta(hours=4)
LONGEST_PLACE, LONGEST_TEXT = 160, 2000


def take_in(run: Run, keeper: Keeper, evenings: Sequence[Evening]) -> None:
    if not evenings:
        return
    here = Game.rows_of(run.chronicle.pk).exclude(stage=UNLISTED).values_list("starts", flat=True)
    had = Counter(starts.astimezone(run.chronicle.zone).date() for starts in here)
    seen: Counter[object] = Counter()
    games = []
    for evening in sorted(evenings, key=lambda each: each.day):
        day, what = evening.day, f"Game of {long_date(evening.day)}"
        if day.year not in YEARS:
            text = paragraphs(evening.place, evening.text, evening.secret)
            keeper.instead(what, f"The calendar runs from {YEARS[0]} to {YEARS[-1]}.", text)
            continue
        keeper.secret(what, evening.secret)
        seen[day] += 1
        if seen[day] > had[day] and run.is_new("game", (day, seen[day])):
            games.append(_game(run, keeper, evening, what))
            assumed = "" if evening.starts else f"No time was given, so it is {USUAL_START:%H:%M}"
            run.added(KIND, what, assumed)
        elif (text := paragraphs(evening.place, evening.text)) and _differs(run, evening):
            keeper.instead(what, "The game here reads differently, and is left as it is.", text)
        else:
            run.unchanged(KIND, what)
    with run.entry.routine():
        run.entry.create_all(games)


def _differs(run: Run, evening: Evening) -> bool:
    """From every game of that day. One that has been moved to another is not compared."""
    begins = midnight(run.chronicle, evening.day)
    games = Game.rows_of(run.chronicle.pk).exclude(stage=UNLISTED)
    games = games.filter(starts__gte=begins, starts__lt=begins + timedelta(days=1))
    place, text = cut(tidy(evening.place), LONGEST_PLACE), cut(evening.text, LONGEST_TEXT)
    return bool(games) and not any(place in ("", g.place) and text in ("", g.about) for g in games)


def _game(run: Run, keeper: Keeper, evening: Evening, title: str) -> Game:
    hour = evening.starts or USUAL_START
    starts = datetime.combine(evening.day, hour, run.chronicle.zone).astimezone(UTC)
    ends = starts + USUAL_LENGTH
    # Its hours may be a guess, so today's game is never taken to be over.
    over = evening.day < today(run.chronicle) and ends < clock.now()
    game = Game(
        title=title,
        starts=starts,
        ends=ends,
        place=keeper.fit(f"{title}: its place", tidy(evening.place), LONGEST_PLACE),
        about=keeper.fit(f"{title}: its notes", evening.text, LONGEST_TEXT),
        stage=(Stage.ENDED if over else Stage.PLANNED).value,
    )
    # Reversing its birth then takes it off the calendar, where another's would cancel it.
    game.blank = UNLISTED  # type: ignore[misc]
    return game
