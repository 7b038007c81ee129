"""What imported files called her, and forgetting it."""

from collections.abc import Collection

from chronicle.models import Member
from desk.imports import players
from desk.imports.claims import awaiting, mark_of
from desk.imports.models import Claimant, Import
from desk.imports.run import Finding
from desk.leaving.names import NOBODY, Eraser
from sheets.models import Character


def spellings(member: Member, names: Collection[str]) -> set[str]:
    """A link that she has used keeps only a digest of its name, but the report has the name."""
    marks = {*map(mark_of, names)}
    marks.update(Claimant.objects.filter(member=member).values_list("mark", flat=True))
    reports = Import.objects.filter(chronicle=member.chronicle).values_list("findings", flat=True)
    findings = (Finding(*row) for report in reports.iterator(chunk_size=1) for row in report)
    return {it.what for it in findings if it.kind == players.KIND and mark_of(it.what) in marks}


def forget(member: Member, erase: Eraser) -> None:
    here, marks = member.chronicle, set(map(mark_of, erase.hers))
    for source in Import.objects.filter(chronicle=here).defer("data").iterator(chunk_size=1):
        findings = (Finding(*row) for row in source.findings)
        Import.objects.filter(pk=source.pk).update(
            findings=[it._replace(what=erase(it.what), how=erase(it.how)) for it in findings],
            awaited=erase(source.awaited),
            filename=erase(source.filename)[:120],
            message=erase(source.message),
        )
    Claimant.objects.filter(member=member).delete()
    # A file may have named her although she joined by another link.
    Claimant.objects.filter(chronicle=here, member=None, mark__in=marks).delete()
    unclaimed = awaiting(here.pk)
    hers = [character.pk for mark in marks for character in unclaimed[mark]]
    Character.objects.filter(pk__in=hers).update(awaits=NOBODY)
