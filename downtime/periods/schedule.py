"""What the clock does to a period. What is due is read from the database."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse

from chronicle import clock
from chronicle.journal.writing import SCHEDULE, Machine, lock
from chronicle.models import Chronicle, Period, Role
from chronicle.notices.services import Word, tell
from chronicle.periods.models import Stage
from chronicle.periods.moments import spoken
from chronicle.periods.reading import current
from downtime.periods.services import close_period

# No rulebook warns earlier than this.
HORIZON = timedelta(hours=168)


def near_a_deadline() -> list[int]:
    """The chronicles with a period to close, or players to remind."""
    soon = Period.objects.filter(stage=Stage.OPEN, deadline__lte=clock.now() + HORIZON)
    return [
        period.chronicle_id
        for period in soon.select_related("chronicle").order_by("pk")
        if not period.takes_filings or _reminder_is_due(period.chronicle, period)
    ]


@transaction.atomic
def keep_deadline(chronicle_id: int) -> bool:
    """Returns whether it closed a period."""
    chronicle = lock(chronicle_id)
    period = current(chronicle)
    if period and not period.takes_filings:
        close_period(Machine(chronicle_id, SCHEDULE), period)
        return True
    if period and _reminder_is_due(chronicle, period):
        Period.objects.filter(pk=period.pk).update(reminded_of=period.deadline)
        players = chronicle.members.filter(active=True, role=Role.PLAYER)
        text = f"{period} closes soon: {spoken(period.deadline, chronicle.zone)}."
        url = reverse("downtime", args=[chronicle.slug])
        tell(Word(pk, text, url) for pk in players.values_list("pk", flat=True))
    return False


def _reminder_is_due(chronicle: Chronicle, period: Period) -> bool:
    due = period.deadline - timedelta(hours=chronicle.book.periods.reminder_hours)
    # The notice of its opening is warning enough for a period that short.
    return period.opened_at < due <= clock.now() and period.reminded_of != period.deadline
