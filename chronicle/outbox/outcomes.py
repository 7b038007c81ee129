"""Writing down what became of a letter."""

import logging
import traceback
from datetime import timedelta

from django.db.models import F, Min

from chronicle import clock
from chronicle.models import Letter, Member, Notice, Role
from chronicle.outbox import rules
from chronicle.outbox.models import Letters
from chronicle.outbox.trouble import Trouble

logger = logging.getLogger(__name__)

OVERDUE = timedelta(hours=1)
KEPT = timedelta(days=30)


def only(letter: Letter) -> Letters:
    return Letter.objects.filter(pk=letter.pk)


def sent(letter: Letter) -> None:
    # Even if it was discarded on its way out: it has gone.
    only(letter).update(state=Letter.State.SENT, why="", ended_at=clock.now())


def failed(letter: Letter, trouble: Trouble, alike: Letters | None = None) -> None:
    """Put it off, and those `alike` with it. Nothing is given up for its age."""
    letters, now = (only(letter) if alike is None else alike).waiting(), clock.now()
    late = letters if trouble.final else letters.filter(queued_at__lte=now - OVERDUE)
    tell_storytellers(late, "Something in the outbox has not been able to leave.")
    letters.update(
        state=Letter.State.REFUSED if trouble.final else Letter.State.WAITING,
        why=trouble.why,
        attempts=F("attempts") + 1,
        due_at=now + rules.back_off(letter.attempts + 1),
    )


def faulted(letter: Letter, error: Exception) -> None:
    """A fault of our own. Its message is left out of the log, since it might hold a secret."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s while sending letter %s\n%s", type(error).__name__, letter.pk, where)
    failed(letter, Trouble("Nightledger met a fault of its own. The server's log says where."))


def tell_storytellers(letters: Letters, text: str, *, topic: str = "late") -> None:
    """Once for each chronicle's oldest letter, however often it fails."""
    # A password reset has no chronicle, and is in the outbox of each that she belongs to.
    resets = letters.filter(chronicle=None, user__memberships__active=True)
    oldest = dict(resets.values_list("user__memberships__chronicle").annotate(Min("pk")))
    oldest |= dict(letters.values_list("chronicle_id").annotate(Min("pk")))
    tellers = Member.objects.filter(chronicle_id__in=oldest, role=Role.STORYTELLER, active=True)
    Notice.objects.bulk_create(
        [
            Notice(
                member=each,
                text=text,
                url=each.url("outbox"),
                topic=f"outbox {topic} {oldest[each.chronicle_id]}",
                for_staff=True,
                at=clock.now(),
            )
            for each in tellers.select_related("chronicle")
        ],
        ignore_conflicts=True,
    )


def prune() -> None:
    ended = (Letter.State.SENT, Letter.State.DROPPED)
    old = Letter.objects.filter(state__in=ended, ended_at__lt=clock.now() - KEPT)
    # On SQLite even a delete of nothing would wait for the write lock.
    if old.exists():
        old.delete()
