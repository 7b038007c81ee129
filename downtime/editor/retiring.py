"""Taking ground out of the town, and bringing it back."""

from typing import NamedTuple

from django.db.models import Q

from chronicle.models import Chronicle, Line, Member
from chronicle.refusal import Refusal
from downtime.editor import consequences
from downtime.editor.consequences import Consequence
from downtime.editor.editing import accept, editing, refuse_if_retired, refuse_namesake, town_of
from downtime.holdings.services import vacate
from downtime.models import District, Fief, Site
from downtime.town.borders import retrace

Row = District | Fief | Site


class Reach(NamedTuple):
    """The fiefs and sites that go or come back, and what follows."""

    fiefs: list[Fief]
    sites: list[Site]
    consequences: list[Consequence]


def reach_of_retiring(chronicle: Chronicle, row: Row) -> Reach:
    fiefs, sites = _within(row, retired=False)
    return Reach(fiefs, sites, consequences.of_retiring(chronicle, fiefs, sites))


def reach_of_restoring(chronicle: Chronicle, row: Row) -> Reach:
    """What went with it comes back with it. What had gone earlier stays retired."""
    fiefs, sites = _within(row, retired=True)
    # By ids alone: given the chronicle as well, SQLite would read all of its lines.
    theirs = (
        Q(subject=row.subject, subject_id=row.pk)
        | Q(subject=Fief.subject, subject_id__in=[each.pk for each in fiefs])
        | Q(subject=Site.subject, subject_id__in=[each.pk for each in sites])
    )
    lines = Line.objects.filter(theirs, field="retired")
    # Told to leave out reversals, PostgreSQL would begin from every entry in the journal.
    columns = ("subject", "subject_id", "entry", "entry__reverses", "entry__reversal")
    latest = {
        (subject, pk): entry
        for subject, pk, entry, *reversals in lines.order_by("id").values_list(*columns)
        if not any(reversals)
    }
    went = latest.get((row.subject, row.pk))
    fiefs = [each for each in fiefs if latest.get((each.subject, each.pk)) == went]
    sites = [each for each in sites if latest.get((each.subject, each.pk)) == went]
    return Reach(fiefs, sites, consequences.of_restoring(chronicle, fiefs, sites))


def retire(
    storyteller: Member, row: Row, *, agreed: str, reason: str, staff_note: str = ""
) -> None:
    title = f"Retired the {row.subject} {row}"
    with editing(storyteller, "retire", title, reason=reason, staff_note=staff_note) as entry:
        row = entry.load(row)
        refuse_if_retired(row)
        reach = reach_of_retiring(entry.chronicle, row)
        accept(entry, storyteller, reach.consequences, agreed)
        sites = entry.load_all(Site, [each.pk for each in reach.sites])
        fiefs = entry.load_all(Fief, [each.pk for each in reach.fiefs])
        for fief in fiefs:
            entry.set(fief, "holder_id", None, about=fief.holder_id)
        # Marked first, so that a fief's majority is counted among the sites that remain.
        for each in (row, *fiefs, *sites):
            entry.set(each, "retired", True, described=each.naming("retired"))
        for site in sites:
            vacate(entry, site)
        retrace(town_of(entry))


def restore(storyteller: Member, row: Row, *, agreed: str = "") -> None:
    with editing(storyteller, "restore", f"Restored the {row.subject} {row}") as entry:
        row = entry.load(row)
        if not row.retired:
            raise Refusal(f"{row} is already part of the town.")
        if (parent := parent_of(row)) and parent.retired:
            raise Refusal(f"{row} lies in {parent}, which is retired. Restore that first.")
        reach = reach_of_restoring(entry.chronicle, row)
        accept(entry, storyteller, reach.consequences, agreed)
        sites = entry.load_all(Site, [each.pk for each in reach.sites])
        for each in (row, *entry.load_all(Fief, [each.pk for each in reach.fiefs]), *sites):
            refuse_namesake(each, entry.chronicle.pk, each.name)
            entry.set(each, "retired", False, described=each.naming("retired"))
        retrace(town_of(entry))


def parent_of(row: Row) -> District | Fief | None:
    if isinstance(row, District):
        return None
    return row.fief if isinstance(row, Site) else row.district


def _within(row: Row, *, retired: bool) -> tuple[list[Fief], list[Site]]:
    """A fief or a site counts as within itself."""
    if isinstance(row, Site):
        return [], [row]
    if isinstance(row, Fief):
        fiefs = [row]
    else:
        fiefs = list(row.fiefs.filter(retired=retired).select_related("holder").order_by("pk"))
    return fiefs, list(Site.objects.filter(fief__in=fiefs, retired=retired).order_by("pk"))
