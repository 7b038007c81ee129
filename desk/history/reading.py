"""The part of the journal that is one character's history."""

from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet, Subquery

from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Chronicle, Entry, Line, Member, System
from chronicle.prepared import Rows
from chronicle.written import written_once
from sheets.models import Character

KINDS = (
    *(Kind.XP, Kind.KARMA, Kind.TRAIT),
    *(Kind.STATUS, Kind.OFFICE, Kind.BOON, Kind.INFLUENCE, Kind.RUMOUR),
    *(Kind.SHEET, Kind.BLOOD, Kind.WILLPOWER),
    *(Kind.HEALTH, Kind.BEAST, Kind.PEOPLE, Kind.ITEM, Kind.ROLL, Kind.FILING),
    *(Kind.MONEY, Kind.ROUND, Kind.HOLDING, Kind.THEFT, Kind.HUNT, Kind.GROUND, Kind.SETTING),
)
NEEDS = {
    Kind.INFLUENCE: System.INFLUENCE,
    Kind.HUNT: System.HUNTING,
    Kind.GROUND: System.HUNTING,
    **dict.fromkeys((Kind.MONEY, Kind.ROUND, Kind.HOLDING, Kind.THEFT), System.HOLDINGS),
}


def kinds_in(chronicle: Chronicle) -> list[Kind]:
    kinds = (kind for kind in KINDS if kind != Kind.KARMA or chronicle.book.karma.uses_tokens)
    there = {Kind.BEAST: chronicle.book.has.beast, Kind.PEOPLE: chronicle.book.has.people}
    kinds = (kind for kind in kinds if there.get(kind, True))
    return [kind for kind in kinds if kind not in NEEDS or NEEDS[kind] in chronicle.systems]


def her_lines(reader: Member, character: Character) -> QuerySet[Line]:
    """The caller has checked that the reader may read this sheet."""
    return lines_about(reader, character.pk)


def lines_about(reader: Member, character_id: int) -> QuerySet[Line]:
    """As `her_lines`, for a query that is written once."""
    return lines_for(reader, [character_id]).filter(character_id=character_id)


def making_of(reader: Member, character: Character) -> Line | None:
    """The line that made her. A row added by hand has none."""
    return next(iter(_making(reader, character.pk)), None)


@written_once
def _making(reader: Member, her: int) -> Rows:
    # The index alone finds it. Given the reader's filters too, PostgreSQL sorts all her lines.
    own = Line.objects.filter(subject=Character.subject, subject_id=her).order_by("pk")
    return (
        lines_about(reader, her).filter(pk=Subquery(own.values("pk")[:1])).select_related("entry")
    )


def midnight(chronicle: Chronicle, day: date) -> datetime:
    """When a real day begins, where the chronicle is played."""
    return datetime.combine(day, time(), chronicle.zone)


def last_entry_of(chronicle: Chronicle, day: date, *, in_game: bool) -> int:
    """The id of the last entry up to the end of a real day or a night of the game, or 0."""
    if in_game:
        found = _last_by_night(chronicle.pk, day)
    else:
        found = _last_before(chronicle.pk, midnight(chronicle, day + timedelta(days=1)))
    return next(iter(found), 0)


@written_once
def _last_by_night(chronicle_id: int, night: date) -> Rows:
    # A night that was reversed and played again ends where it ended the last time.
    entries = Entry.objects.filter(chronicle_id=chronicle_id, night__lte=night)
    return entries.order_by("-pk").values_list("pk", flat=True)[:1]


@written_once
def _last_before(chronicle_id: int, moment: datetime) -> Rows:
    entries = Entry.objects.filter(chronicle_id=chronicle_id, at__lt=moment)
    return entries.order_by("-at", "-pk").values_list("pk", flat=True)[:1]
