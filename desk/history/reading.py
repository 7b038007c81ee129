"""The part of the journal that is one character's history."""

from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet

from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Chronicle, Entry, Line, Member, System
from sheets.models import Character

KINDS = (
    *(Kind.XP, Kind.TRAIT, Kind.STATUS, Kind.OFFICE, Kind.BOON, Kind.INFLUENCE, Kind.RUMOUR),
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
    return [kind for kind in KINDS if kind not in NEEDS or NEEDS[kind] in chronicle.systems]


def her_lines(reader: Member, character: Character) -> QuerySet[Line]:
    """The caller has checked that the reader may read this sheet."""
    return lines_for(reader, [character.pk]).filter(character_id=character.pk)


def making_of(reader: Member, character: Character) -> Line | None:
    """The line that made her. A row added by hand has none."""
    own = her_lines(reader, character).filter(subject=Character.subject, subject_id=character.pk)
    return own.select_related("entry").order_by("pk").first()


def midnight(chronicle: Chronicle, day: date) -> datetime:
    """When a real day begins, where the chronicle is played."""
    return datetime.combine(day, time(), chronicle.zone)


def last_entry_of(chronicle: Chronicle, day: date, *, in_game: bool) -> int:
    """The id of the last entry up to the end of a real day or a night of the game, or 0."""
    entries = Entry.objects.filter(chronicle=chronicle)
    if in_game:
        # A night that was reversed and played again ends where it ended the last time.
        entries = entries.filter(night__lte=day).order_by("-pk")
    else:
        ends = midnight(chronicle, day + timedelta(days=1))
        entries = entries.filter(at__lt=ends).order_by("-at", "-pk")
    return entries.values_list("pk", flat=True).first() or 0
