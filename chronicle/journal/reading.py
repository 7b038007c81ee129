"""The one filter through which anyone reads the journal."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.models import Exists, F, Max, Min, OuterRef, Q, QuerySet
from django.db.models.lookups import Exact

from chronicle.journal.tracking import Audience, Kind
from chronicle.models import Entry, Line, Member


def lines_for(member: Member, own_characters: Collection[int] = ()) -> QuerySet[Line]:
    """The lines that this member may see, given the ids of the characters she plays."""
    return _readable(Line.objects.filter(chronicle_id=member.chronicle_id), member, own_characters)


def lines_to_pick_from(member: Member, own_characters: Collection[int] = ()) -> QuerySet[Line]:
    """The same lines, where they will be picked by entry, character or id, and not by kind."""
    here = _OfMostRows(F("chronicle_id"), member.chronicle_id)
    return _readable(Line.objects.filter(here), member, own_characters)


class _OfMostRows(Exact):  # type: ignore[type-arg]
    """Untold, SQLite takes a chronicle to have ten lines, and reads them all for one entry's."""

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        sql, values = self.as_sql(compiler, connection)
        return f"likely({sql})", values


def _readable(
    lines: QuerySet[Line], member: Member, own_characters: Collection[int]
) -> QuerySet[Line]:
    if shut := member.shut_out_of:
        lines = lines.exclude(character_id__in=shut, audience__gt=Audience.EVERYONE)
        # The other side of a bargain would tell all of it. What it did to a sheet still shows.
        with_her = Line.objects.filter(entry=OuterRef("entry"), character_id__in=shut)
        bargain = Q(kind__in=(Kind.BOON, Kind.GROUND), audience__gt=Audience.EVERYONE)
        own = Q(character_id__in=own_characters)
        lines = lines.filter(~bargain | own | ~Exists(with_her))
    if member.is_storyteller:
        return lines
    if member.is_staff:
        return lines.filter(audience__lte=Audience.STAFF)
    hers = Q(audience=Audience.PLAYER, character_id__in=own_characters)
    return lines.filter(Q(audience=Audience.EVERYONE) | hers)


def entries_for(staff: Member) -> QuerySet[Entry]:
    """Every entry, but for those that are wholly about characters whom she is shut out of."""
    entries = Entry.objects.filter(chronicle_id=staff.chronicle_id)
    if staff.shut_out_of:
        return entries.filter(Exists(lines_to_pick_from(staff).filter(entry=OuterRef("pk"))))
    return entries


def of_kinds(lines: QuerySet[Line], *kinds: str) -> QuerySet[Line]:
    """For lines that are also picked by character, or that go on to `picked`.

    Said in the negative, or SQLite would read every line of these kinds to find those few.
    """
    return lines.exclude(kind__in=[each for each in Kind.values if each not in kinds])


def picked(lines: QuerySet[Line], few: Q) -> QuerySet[Line]:
    """A filter that leaves few lines, such as those of some entries, and is to be applied first."""
    if connection.vendor != "sqlite":
        return lines.filter(few)
    # SQLite keeps no statistics, and takes a chronicle to have fewer lines than a list of ids has.
    return Line.objects.filter(few, Exists(lines.filter(pk=OuterRef("pk"))))


def written_between(lines: QuerySet[Line], entries: QuerySet[Entry]) -> QuerySet[Line]:
    """From the first of these entries to the last, as a range that each index of lines can seek.

    An entry is written under its chronicle's lock, so lines are in the order of their entries.
    """
    # Asked for the least bare id, PostgreSQL walks the entries from one end until one fits.
    span = entries.aggregate(first=Min(F("pk") + 0), last=Max(F("pk") + 0))
    if span["first"] is None:
        return lines.none()
    ids = Line.objects.values_list("pk", flat=True)
    lines = lines.filter(entry_id__gte=span["first"], entry_id__lte=span["last"])
    if lowest := ids.filter(entry_id=span["first"]).order_by("pk").first():
        lines = lines.filter(pk__gte=lowest)
    if highest := ids.filter(entry_id=span["last"]).order_by("pk").last():
        lines = lines.filter(pk__lte=highest)
    return lines


def public_lines(member: Member) -> QuerySet[Line]:
    """What happened to everyone: the calendar, settings and house rules."""
    return lines_for(member).filter(
        character_id=None, audience=Audience.EVERYONE, kind__in=(Kind.NIGHT, Kind.SETTING)
    )


def staff_note_for(member: Member, entry: Entry) -> str:
    return entry.staff_note if member.is_staff else ""


def worded_change(detail: Any) -> tuple[str, str] | None:
    """A line's before and after in words, where its stored values are too large to show."""
    if isinstance(detail, dict):
        was, now = detail.get("was"), detail.get("now")
        if isinstance(was, str) and isinstance(now, str):
            return was, now
    return None
