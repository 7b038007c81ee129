"""An import's life. All of it is in the database, so a lost message or worker only delays it."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet

from chronicle import clock
from chronicle.journal.writing import Actor, lock
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.forms import tidy
from desk.imports import opening, progress
from desk.imports.arrival import KIND
from desk.imports.cargo import Ambiguous
from desk.imports.fitting import cut
from desk.imports.models import BUSY, KEPT, Import, ImportStage
from desk.imports.run import CONFLICT, Finding
from desk.imports.taking import take

logger = logging.getLogger(__name__)

MOST_OPEN = 5
ATTEMPTS = 3
KEPT_FOR = timedelta(days=7)
SILENCE = timedelta(minutes=2)
FAILURE = {"stage": ImportStage.FAILED, "data": None}


def start(actor: Actor, filename: str, **fields: Any) -> Import:
    return Import.objects.create(
        chronicle_id=actor.chronicle_id,
        member=actor if isinstance(actor, Member) else None,
        at=clock.now(),
        filename=cut(tidy(opening.scrubbed(filename)), 120) or "A file",
        **fields,
    )


@transaction.atomic
def upload(storyteller: Member, filename: str, data: bytes) -> Import:
    opening.check_size(len(data))
    lock(storyteller.chronicle_id)
    unconfirmed = Import.objects.filter(member=storyteller).exclude(stage__in=KEPT)
    if unconfirmed.filter(stage__in=BUSY).count() >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} files being read. Wait for one of them to finish.")
    older = list(unconfirmed.order_by("-pk").values_list("pk", flat=True)[MOST_OPEN - 1 :])
    unconfirmed.filter(pk__in=older).exclude(stage__in=BUSY).delete()
    return start(storyteller, filename, data=data)


def _move(source: Import, stages: Collection[str], **fields: Any) -> None:
    waiting = Import.objects.filter(pk=source.pk, stage__in=stages)
    if not waiting.update(attempts=0, heard_at=None, **fields):
        raise Refusal("This import has moved on since the page was opened. Nothing more was done.")


def answer(storyteller: Member, source: Import, answers: Mapping[str, str]) -> None:
    stages = ImportStage.ASKING, ImportStage.PREVIEWED
    answers = {**source.answers, **answers}
    _move(source, stages, stage=ImportStage.READING, member=storyteller, answers=answers)


def confirm(
    storyteller: Member, source: Import, ticked: Collection[str], *, every: bool = False
) -> None:
    """`every` takes the file's side in each difference that the preview showed on a sheet."""
    offers = [each for each in map(Finding._make, source.findings) if each.outcome == CONFLICT]
    keys = [each.key for each in offers if each.key in ticked or (every and each.kind == KIND)]
    _move(
        source, [ImportStage.PREVIEWED], stage=ImportStage.TAKING, member=storyteller, ticked=keys
    )


def discard(source: Import) -> None:
    if not Import.objects.filter(pk=source.pk).exclude(stage__in=(*BUSY, *KEPT)).delete()[0]:
        raise Refusal("This import has already begun, so it cannot be discarded.")


def _unattended() -> QuerySet[Import]:
    silent = Q(heard_at=None) | Q(heard_at__lte=clock.now() - SILENCE)
    return Import.objects.filter(silent, stage__in=BUSY)


def waiting() -> list[int]:
    return list(_unattended().order_by("pk").values_list("pk", flat=True))


def carry_out(import_id: int) -> None:
    """Safe to call twice, or from two workers at once."""
    source = _unattended().select_related("member", "chronicle").filter(pk=import_id).first()
    if not source:
        return
    unclaimed = _unattended().filter(pk=import_id, stage=source.stage, attempts=source.attempts)
    source.attempts, source.heard_at = source.attempts + 1, clock.now()
    if not unclaimed.update(attempts=source.attempts, heard_at=source.heard_at):
        return
    mine = Import.objects.filter(pk=import_id, stage=source.stage, attempts=source.attempts)
    try:
        _work(source, mine)
    except Ambiguous as doubt:
        questions = opening.scrubbed([asdict(each) for each in doubt.questions])
        mine.update(stage=ImportStage.ASKING, questions=questions, message=_said(doubt))
    except Refusal as refusal:
        # Where she has answered, the answer may be the cause, so she can give another.
        again = source.answers and source.questions and source.attempts <= ATTEMPTS
        outcome = {"stage": ImportStage.ASKING} if again else FAILURE
        mine.update(message=_said(refusal), **outcome)
    except (InterfaceError, OperationalError):
        # The database's trouble and not the file's, so it is tried again after the silence.
        raise
    except Exception:
        logger.exception("Could not carry out import %s", import_id)
        mine.update(message="It could not be taken in. The server's log says why.", **FAILURE)
    finally:
        progress.clear(import_id)


def _said(refusal: Refusal) -> str:
    return cut(opening.scrubbed(str(refusal)), 2000)


def _work(source: Import, mine: QuerySet[Import]) -> None:
    if source.attempts > ATTEMPTS:
        raise Refusal(f"It was interrupted {ATTEMPTS} times. Try a smaller file.")
    member = source.member
    if not (member and member.active and member.is_storyteller):
        raise Refusal("Whoever sent it is no longer a storyteller here.")
    cargo = opening.read(bytes(source.data or b""), source.chronicle.book, source.answers)
    with transaction.atomic():
        lock(source.chronicle_id)
        # This holds the row to the end, so that slow work is not mistaken for a dead worker's.
        if mine.update(heard_at=clock.now()):
            rehearse = source.stage == ImportStage.READING
            report = partial(progress.write, source.pk)
            take(member, source, cargo, rehearse=rehearse, report=report)
            if rehearse:
                source.save(update_fields=["stage", "what", "findings", "questions", "message"])


def clear_away() -> None:
    """Drop the files that nobody confirmed."""
    old = Import.objects.filter(at__lte=clock.now() - KEPT_FOR).exclude(stage__in=(*BUSY, *KEPT))
    # Looking first keeps an idle tick from taking SQLite's write lock.
    if old.exists():
        old.delete()
