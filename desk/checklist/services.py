"""These change what storytellers are shown and no game state, so they are not journalled."""

from django.db import transaction

from chronicle.journal.writing import lock
from chronicle.models import Member
from desk.checklist.models import Checklist


def _held(storyteller: Member) -> Checklist:
    return Checklist.objects.get_or_create(chronicle=lock(storyteller.chronicle_id))[0]


@transaction.atomic
def set_skipped(storyteller: Member, key: str, *, skipped: bool) -> None:
    checklist = _held(storyteller)
    others = set(checklist.skipped) - {key}
    checklist.skipped = sorted(others | {key} if skipped else others)
    checklist.save()


@transaction.atomic
def set_put_away(storyteller: Member, *, put_away: bool) -> None:
    checklist = _held(storyteller)
    checklist.put_away = put_away
    checklist.save()
