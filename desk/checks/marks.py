"""Marking a character as checked, and telling what is new since."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, Max, Min, OuterRef, QuerySet

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Chronicle, Entry, Line, Member, Role
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import planned_once
from desk.checks.models import Mark
from desk.history.reading import midnight
from sheets.experience.services import today
from sheets.models import Character

MARKS_SHOWN = 20


def standing_marks(chronicle_id: int) -> QuerySet[Mark]:
    return Mark.objects.filter(chronicle_id=chronicle_id, standing=True)


@planned_once
def latest_marks(character_id: int) -> Rows:
    """The one that stands comes first."""
    hers = Mark.objects.filter(character_id=character_id).order_by("-standing", "-pk")
    return hers.select_related("marked_by", "taken_back_by")[:MARKS_SHOWN]


def only_new(lines: QuerySet[Line]) -> QuerySet[Line]:
    """Those of a character that no mark covers."""
    covering = Mark.objects.filter(
        character_id=OuterRef("character_id"), standing=True, last_entry__gte=OuterRef("entry_id")
    )
    return lines.filter(~Exists(covering), character_id__isnull=False)


def latest_entry(chronicle_id: int) -> int:
    last: int = next(iter(_latest(chronicle_id)), 0)
    return last


@planned_once
def _latest(chronicle_id: int) -> Rows:
    entries = Entry.objects.filter(chronicle_id=chronicle_id).order_by("-pk")
    return entries.values_list("pk", flat=True)[:1]


@transaction.atomic
def mark_checked(
    auditor: Member,
    characters: Sequence[Character],
    through: date,
    *,
    read_to: int | None = None,
    note: str = "",
) -> list[Mark]:
    """`read_to` is the latest entry when her page was drawn: she has not seen any since."""
    chronicle = lock(auditor.chronicle_id)
    _check_auditor(auditor)
    if through > today(chronicle):
        raise Refusal("Nothing can be checked through a date that is still to come.")
    ids = [each.pk for each in characters]
    found = list(Character.rows_of(chronicle.pk).filter(pk__in=ids))
    if not found or len(found) != len(set(ids)):
        raise Refusal("Tick at least one of this chronicle's characters.")
    own = [each for each in found if each.player_id == auditor.pk]
    if own and _auditors(chronicle.pk).exclude(pk=auditor.pk).exists():
        raise Refusal(f"{own[0]} is your own character, so another auditor must check her.")
    last = _last_entry_by(chronicle, through)
    standing_marks(chronicle.pk).filter(character_id__in=ids).update(standing=False)
    return Mark.objects.bulk_create(
        Mark(
            chronicle=chronicle,
            character=each,
            through=through,
            last_entry=last if read_to is None else min(last, read_to),
            note=note,
            marked_by=auditor,
            marked_at=clock.now(),
            own_character=each in own,
        )
        for each in found
    )


@transaction.atomic
def take_back(auditor: Member, mark: Mark) -> Mark | None:
    """Returns the mark that it had replaced, which stands again."""
    lock(auditor.chronicle_id)
    _check_auditor(auditor)
    standing = standing_marks(auditor.chronicle_id).filter(pk=mark.pk)
    if not standing.update(standing=False, taken_back_by=auditor, taken_back_at=clock.now()):
        raise Refusal("That mark has already been moved or taken back.")
    hers = Mark.objects.filter(character_id=mark.character_id, taken_back_at=None)
    if earlier := hers.order_by("-pk").first():
        earlier.standing = True
        earlier.save(update_fields=["standing"])
    return earlier


def _auditors(chronicle_id: int) -> QuerySet[Member]:
    return Member.objects.filter(chronicle_id=chronicle_id, role=Role.AUDITOR, active=True)


def _check_auditor(member: Member) -> None:
    # A storyteller who could move a mark could hide her own acts behind it.
    if not _auditors(member.chronicle_id).filter(pk=member.pk).exists():
        raise Refusal("Only an auditor marks a character as checked.")


def _last_entry_by(chronicle: Chronicle, day: date) -> int:
    """Stops short of the first entry of a later day, even if the clock has since gone back."""
    entries = Entry.objects.filter(chronicle=chronicle)
    later = entries.filter(at__gte=midnight(chronicle, day + timedelta(days=1)))
    if first := later.aggregate(first=Min("pk"))["first"]:
        entries = entries.filter(pk__lt=first)
    return entries.aggregate(last=Max("pk"))["last"] or 0
