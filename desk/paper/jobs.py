"""A print job's life. All of it is in the database, so a lost message or worker only delays it."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.games.models import Game
from desk.paper.models import PERSONAL, Imprint, JobStage, Matter, Printer, PrintJob
from desk.paper.reading import jobs_of
from sheets.characters.reading import characters_for

logger = logging.getLogger(__name__)

MOST_CHARACTERS = 500
MOST_WAITING = 3
MOST_KEPT = 10
MOST_GAPS = 200
ATTEMPTS = 3
KEPT_FOR = timedelta(hours=24)
LISTED_FOR = timedelta(days=7)
# A worker reports after every batch. One that has been silent for this long has died.
SILENCE = timedelta(minutes=2)


@dataclass(frozen=True)
class Order:
    matters: Collection[str]
    characters: Collection[int] = ()
    game: Game | None = None
    whole_past: bool = False
    size: str = "a4"
    both_sides: bool = True


class Superseded(Exception):
    """Another worker has taken the job over."""


@transaction.atomic
def place(member: Member, order: Order, *, origin: str) -> PrintJob:
    lock(member.chronicle_id)
    matters = [each for each in Matter.values if each in order.matters]
    if not matters:
        raise Refusal("Tick something to print.")
    if Matter.SIGN_IN in matters and not (member.is_staff and order.game):
        raise Refusal("A sign-in list is for one game, and staff print it. Choose the game.")
    characters = _characters(member, order) if set(matters) & set(PERSONAL) else []
    if jobs_of(member).filter(stage=JobStage.WAITING).count() >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} PDFs being made. Wait for one of them to finish.")
    older = list(jobs_of(member).values_list("pk", flat=True)[MOST_KEPT - 1 :])
    PrintJob.objects.filter(pk__in=older).exclude(stage=JobStage.WAITING).delete()
    printer = {"size": order.size, "both_sides": order.both_sides}
    Printer.objects.update_or_create(user_id=member.user_id, defaults=printer)
    return PrintJob.objects.create(
        member=member,
        asked_at=clock.now(),
        matters=matters,
        characters=characters,
        game=order.game,
        whole_past=order.whole_past,
        origin=origin,
        **printer,
    )


def _characters(member: Member, order: Order) -> list[int]:
    if len(order.characters) > MOST_CHARACTERS:
        raise Refusal(
            f"That is {len(order.characters):,} characters, and one PDF takes {MOST_CHARACTERS}."
        )
    readable = characters_for(member).filter(pk__in=order.characters)
    if found := list(readable.values_list("pk", flat=True)):
        return found
    raise Refusal("Tick at least one character.")


def _unattended() -> QuerySet[PrintJob]:
    silent = Q(heard_at=None) | Q(heard_at__lte=clock.now() - SILENCE)
    return PrintJob.objects.filter(silent, stage=JobStage.WAITING)


def waiting() -> list[int]:
    return list(_unattended().order_by("pk").values_list("pk", flat=True))


def carry_out(job_id: int) -> None:
    """Safe to call twice, or from two workers at once."""
    job = _unattended().select_related("member__chronicle", "game").filter(pk=job_id).first()
    if not job:
        return
    attempt = job.attempts + 1
    unclaimed = _unattended().filter(pk=job_id, attempts=job.attempts)
    if not unclaimed.update(attempts=attempt, heard_at=clock.now(), done=0):
        return
    mine = PrintJob.objects.filter(pk=job_id, attempts=attempt, stage=JobStage.WAITING)
    try:
        if attempt > ATTEMPTS:
            raise Refusal(f"It was interrupted {ATTEMPTS} times. Try fewer characters at once.")
        if not job.member.active:
            raise Refusal("You had left the chronicle.")
        _make(job, mine)
    except Superseded:
        pass
    except Refusal as refusal:
        mine.update(stage=JobStage.FAILED, failure=str(refusal))
    except (InterfaceError, OperationalError):
        # The database's trouble and not the job's, so it is tried again after the silence.
        raise
    except Exception:
        logger.exception("Could not make print job %s", job_id)
        mine.update(
            stage=JobStage.FAILED, failure="It could not be set. The server's log says why."
        )


def _make(job: PrintJob, mine: QuerySet[PrintJob]) -> None:
    # Imported here, so that a process which never prints does not load typst and pypdf.
    from desk.paper.binding import Binder

    def write(**fields: Any) -> None:
        if not mine.update(heard_at=clock.now(), **fields):
            raise Superseded

    bound = Binder(job).bind(lambda done, steps: write(done=done, steps=steps))
    with transaction.atomic():
        write(
            stage=JobStage.READY,
            pdf=bound.pdf,
            pages=bound.pages,
            expires_at=clock.now() + KEPT_FOR,
            contents=bound.contents._asdict(),
            gaps=[gap._asdict() for gap in bound.gaps[:MOST_GAPS]],
        )
        Imprint.objects.bulk_create(bound.imprints, batch_size=200)


def clear_away() -> None:
    """Drop expired PDFs, and later their jobs. Imprints stay, since the paper does."""
    now = clock.now()
    expired = PrintJob.objects.filter(expires_at__lte=now, pdf__isnull=False)
    old = PrintJob.objects.filter(asked_at__lte=now - LISTED_FOR).exclude(stage=JobStage.WAITING)
    # Looking first keeps an idle tick from taking SQLite's write lock.
    if expired.exists():
        expired.update(pdf=None, gaps=[])
    if old.exists():
        old.delete()
