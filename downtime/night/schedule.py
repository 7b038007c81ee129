"""Turning nights by the clock. What is due is read from the database, never from a message."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse

from chronicle import clock
from chronicle.calendar.services import is_due
from chronicle.figures import listed
from chronicle.journal.writing import SCHEDULE, Machine, lock
from chronicle.models import Chronicle
from chronicle.notices.services import tell_staff
from downtime.night.services import log_turn, turn_night, warn_of_hunger

WARNING = timedelta(hours=12)
PATIENCE = timedelta(days=1)


def near_a_turn() -> list[int]:
    soon = Chronicle.objects.filter(next_turn_at__lte=clock.now() + WARNING)
    return list(soon.order_by("pk").values_list("pk", flat=True))


def catch_up(chronicle_id: int) -> int:
    """Settle every night that is owed, oldest first, each in its own transaction."""
    turned = 0
    while _turn_if_due(chronicle_id):
        turned += 1
    return turned


@transaction.atomic
def _turn_if_due(chronicle_id: int) -> bool:
    chronicle = lock(chronicle_id)
    warn_of_hunger(chronicle)
    if not chronicle.next_turn_at or not is_due(chronicle):
        return False
    if holds := [hold.label for hold in chronicle.holds.order_by("pk")]:
        if clock.now() - chronicle.next_turn_at >= PATIENCE:
            tell_staff(
                chronicle.pk,
                f"The night has waited a day for {listed(holds)}. Close it, and the night turns.",
                reverse("nights", args=[chronicle.slug]),
                topic=f"waiting {chronicle.next_turn_at.isoformat()}",
            )
        return False
    entry, _ = turn_night(Machine(chronicle_id, SCHEDULE), chronicle.night)
    log_turn(chronicle, entry)
    return True
