"""Keeping the schedule's place. A function that takes a chronicle needs its lock held."""

from datetime import datetime

from django.db import transaction

from chronicle import clock
from chronicle.calendar.rules import next_turn
from chronicle.journal.writing import OpenEntry, lock, open_entry
from chronicle.models import Chronicle, Hold, Member
from chronicle.refusal import Refusal


def is_due(chronicle: Chronicle) -> bool:
    return chronicle.next_turn_at is not None and chronicle.next_turn_at <= clock.now()


def reschedule(chronicle: Chronicle) -> None:
    """Follow a change of settings. Nights already owed stay owed, unless the schedule stops."""
    if not chronicle.automatic or chronicle.paused:
        chronicle.next_turn_at = None
    elif not is_due(chronicle):
        chronicle.next_turn_at = _turn_after(chronicle, clock.now())
    chronicle.save(update_fields=["next_turn_at"])


def spend_due_turn(chronicle: Chronicle) -> None:
    """Count the oldest owed turn as made. Turns that are not yet due stay where they are."""
    if chronicle.next_turn_at and is_due(chronicle):
        chronicle.last_turn_day = chronicle.next_turn_at.astimezone(chronicle.zone).date()
        chronicle.next_turn_at = _turn_after(chronicle, chronicle.next_turn_at)
        chronicle.save(update_fields=["next_turn_at", "last_turn_day"])


def _turn_after(chronicle: Chronicle, moment: datetime) -> datetime:
    return next_turn(
        moment,
        hour=chronicle.turn_hour,
        days=chronicle.turn_days,
        zone=chronicle.zone,
        last_day=chronicle.last_turn_day,
    )


def set_paused(storyteller: Member, *, paused: bool) -> None:
    title = "Paused the schedule" if paused else "Resumed the schedule"
    with open_entry(storyteller, "calendar.pause", title) as entry:
        if not entry.chronicle.automatic:
            raise Refusal("This chronicle turns by hand, so it has no schedule.")
        entry.set(entry.chronicle, "paused", paused)
        reschedule(entry.chronicle)


def follow_reversal(entry: OpenEntry) -> None:
    chronicle = entry.chronicle
    if not entry.changed(Chronicle):
        return
    if chronicle.automatic and not chronicle.turn_days:
        raise Refusal("That would leave a schedule with no days. Change the settings instead.")
    # Otherwise the schedule would settle the night again before the mistake was mended.
    if chronicle.automatic and chronicle.night < entry.record.night:
        entry.set(chronicle, "paused", True)
    elif not chronicle.automatic:
        entry.set(chronicle, "paused", False)
    reschedule(chronicle)


@transaction.atomic
def open_hold(member: Member, label: str) -> Hold:
    return Hold.objects.create(
        chronicle=lock(member.chronicle_id), label=label, opened_by=member, opened_at=clock.now()
    )


def close_hold(member: Member, hold_id: int) -> None:
    deleted, _ = Hold.objects.filter(chronicle_id=member.chronicle_id, pk=hold_id).delete()
    if not deleted:
        raise Refusal("That has already been closed.")
