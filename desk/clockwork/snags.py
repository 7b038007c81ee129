"""What is stuck in one chronicle, why, and the way forward."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from chronicle.figures import counted, listed, long_date
from chronicle.models import Member, Period, System, Webhook
from chronicle.outbox.reading import IN_LINE, letters_of, row_of
from chronicle.periods.models import Stage as PeriodStage
from desk.clockwork.machinery import Machinery
from desk.games.models import Game
from desk.games.models import Stage as GameStage
from desk.imports.models import BUSY, Import
from desk.imports.reading import imports_for
from desk.paper.models import JobStage, PrintJob
from downtime.models import TurnOrder
from heritage.matches.computing import awaiting_the_computer

LONG_HOLD = timedelta(days=1)
LETTERS_READ = 50
LOG = "If it is still here in a few minutes, ask the host to look in the log."


class Snag(NamedTuple):
    title: str
    cause: str
    way: str
    since: datetime | None = None
    # A label and an address, if the reader can open it.
    link: tuple[str, str] | None = None
    # Somebody chose this, so it is no fault.
    meant: bool = False


def snags_for(me: Member, works: Machinery) -> list[Snag]:
    finders = (
        *(_machinery, _night, _games, _orders, _periods),
        *(_letters, _print_jobs, _imports, _matches),
    )
    found = [snag for find in finders for snag in find(me, works)]
    return sorted(found, key=lambda snag: snag.meant)


def _undone(works: Machinery) -> tuple[str, str]:
    """The cause and the way forward, for work that the due task should have done by now."""
    if works.is_sound:
        return "The due task is running, but has not got this done.", f"It keeps trying. {LOG}"
    cause = "Redis is down." if works.redis_answers is False else "The due task is not running."
    return cause, "Nothing is lost: it is taken up as soon as that is mended."


def _machinery(me: Member, works: Machinery) -> Iterator[Snag]:
    if works.redis_answers is False:
        yield Snag(
            "Redis does not answer",
            "Without it no work reaches the worker, and live pages are slower to update.",
            "Ask the host to start Redis. What fell due meanwhile is then done in order.",
        )
    elif not works.is_ticking:
        cause, way = (
            ("Redis answers, so beat or the worker has stopped.", "start beat and the worker")
            if works.redis_answers
            else ("It runs inside the server, which has not got to it.", "restart the server")
        )
        yield Snag(
            "The due task has stopped" if works.last_tick else "The due task has never run",
            f"{cause} Until it runs, no night turns by itself and no deadline closes a period.",
            f"Ask the host to {way}. What fell due meanwhile is then done in order.",
            works.last_tick,
        )


def _night(me: Member, works: Machinery) -> Iterator[Snag]:
    chronicle, link = me.chronicle, ("Nights", me.url("nights"))
    with_games = chronicle.holds.annotate(of_game=Exists(Game.objects.filter(hold=OuterRef("pk"))))
    holds, due = list(with_games.order_by("opened_at")), chronicle.next_turn_at
    # A game's hold is left to `_games`, which knows the better way to close it.
    old = [hold for hold in holds if not hold.of_game and works.now - hold.opened_at >= LONG_HOLD]
    close = (
        "When play is over, a storyteller or a narrator closes the hold under Nights. "
        "A game's own hold closes with its Session's End."
    )
    if chronicle.paused:
        yield Snag(
            "The schedule is paused",
            "A storyteller paused it, or reversed a night. Paused nights are not owed.",
            "A storyteller resumes it under Nights.",
            link=link,
            meant=True,
        )
    elif due and due <= works.now and holds:
        cause = f"It waits for {listed([hold.label for hold in holds])}."
        recent = works.now - holds[0].opened_at < LONG_HOLD
        yield Snag("The night is held", cause, close, due, link, meant=recent)
    elif due and due <= works.late:
        yield Snag("The night is overdue", *_undone(works), due, link)
    elif due and old:
        cause = f"The next night will wait for {listed([hold.label for hold in old])}."
        yield Snag("A hold has been open for over a day", cause, close, old[0].opened_at, link)


def _games(me: Member, works: Machinery) -> Iterator[Snag]:
    games = Game.objects.filter(chronicle=me.chronicle, stage=GameStage.OPEN)
    for game in games.filter(opened_at__lte=works.now - LONG_HOLD).order_by("pk"):
        waits = ", and no night turns by itself" if game.hold_id and me.chronicle.automatic else ""
        yield Snag(
            f"The doors of {game.title} have been open for over a day",
            f"Until its Session's End, nothing from the game is settled{waits}.",
            "When play is over, a storyteller ends the session.",
            game.opened_at,
            ("The game", me.url("game", game.pk)),
            # A weekend's game is still running.
            meant=works.now < game.ends,
        )


def _orders(me: Member, works: Machinery) -> Iterator[Snag]:
    orders = TurnOrder.objects.filter(chronicle=me.chronicle, waiting=True, at__lte=works.late)
    for order in orders.select_related("member"):
        title = f"{order.member} turned {long_date(order.night)}, and it has not been settled"
        yield Snag(title, *_undone(works), order.at, ("Nights", me.url("nights")))


def _periods(me: Member, works: Machinery) -> Iterator[Snag]:
    periods = Period.objects.filter(chronicle=me.chronicle, stage=PeriodStage.OPEN)
    for period in periods.filter(deadline__lte=works.late):
        cause, way = _undone(works)
        yield Snag(
            f"{period} is past its deadline, and still open",
            f"{cause} It has taken no action since the deadline.",
            f"{way} A storyteller can also close it by hand.",
            period.deadline,
            ("Downtime", me.url("downtime")),
        )


def _letters(me: Member, works: Machinery) -> Iterator[Snag]:
    if settings.DEMO:
        return
    unsettled = letters_of(me).unsettled()
    stuck = unsettled.exclude(why="") | unsettled.filter(due_at__lte=works.late)
    count, hook = stuck.count(), Webhook.objects.filter(chronicle=me.chronicle).first()
    oldest = list(stuck.select_related("user", "announcement").order_by("pk")[:LETTERS_READ])
    if not oldest:
        return
    title, since = f"{counted(count, 'message')} cannot leave", oldest[0].queued_at
    if not me.is_storyteller:
        cause = "Mail or Discord has not taken them." if works.is_sound else _undone(works)[0]
        yield Snag(title, cause, "A storyteller can see why in the outbox, and retry.", since)
        return
    causes = dict.fromkeys(row_of(letter, hook).why for letter in oldest)
    cause = " ".join(_undone(works)[0] if why == IN_LINE else why for why in list(causes)[:3])
    way = "Retry or discard each in the outbox."
    yield Snag(title, cause, way, since, ("Outbox", me.url("outbox")))


def _print_jobs(me: Member, works: Machinery) -> Iterator[Snag]:
    jobs = PrintJob.objects.filter(member__chronicle=me.chronicle, stage=JobStage.WAITING)
    silent = jobs.annotate(last=Coalesce("heard_at", "asked_at")).filter(last__lte=works.late)
    # A job is its member's own, so the others are only counted.
    if rows := list(silent.order_by("pk").values_list("pk", "member", "asked_at")):
        hers = [pk for pk, member, _ in rows if member == me.pk]
        link = ("Your print job", me.url("print_job", hers[0])) if hers else None
        title = f"{counted(len(rows), 'print job')} left hanging"
        yield Snag(title, *_undone(works), rows[0][2], link)


def _imports(me: Member, works: Machinery) -> Iterator[Snag]:
    busy = Import.objects.filter(chronicle=me.chronicle, stage__in=BUSY)
    silent = busy.annotate(last=Coalesce("heard_at", "at")).filter(last__lte=works.late)
    readable = imports_for(me).filter(stage__in=BUSY).values_list("pk", "filename")
    names = dict(readable) if me.is_storyteller else {}
    for pk, since in silent.order_by("pk").values_list("pk", "last"):
        link = ("The import", me.url("import", pk)) if pk in names else None
        title = f"The import of {names[pk]}" if link else "An import"
        yield Snag(f"{title} is left hanging", *_undone(works), since, link)


def _matches(me: Member, works: Machinery) -> Iterator[Snag]:
    if System.HERITAGE not in me.chronicle.systems:
        return
    matches = awaiting_the_computer().filter(chronicle=me.chronicle, changed_at__lte=works.late)
    rows = matches.order_by("pk").values_list("legacy__name", "legacy__practice", "changed_at")
    for name, practice, since in rows:
        title = f"Heritage: {'a practice game' if practice else name} waits for the computer"
        yield Snag(title, *_undone(works), since, ("Heritage", me.url("heritage")))
