"""What imported files called her, and forgetting it."""

import re
from collections.abc import Collection, Iterator

from django.db.models import QuerySet

from chronicle.models import Member
from desk.imports import players
from desk.imports.claims import awaiting, mark_of
from desk.imports.models import KEPT, Claimant, Import, Passage
from desk.imports.run import Finding
from desk.leaving.names import NOBODY, Eraser
from sheets.models import Character

# How an imported storyteller character's sheet names whoever played her.
PLAYED_BY = re.compile(r"^Played by: (.+)$", re.MULTILINE)
# How a report tells of a character's player. A character's name may be anyone's too.
PLAYER_ROW = re.compile(r"\bPlayer (.*)")


def spellings(member: Member, names: Collection[str]) -> set[str]:
    """A link that she has used keeps only a digest of its name, but the report has the name."""
    marks = {*map(mark_of, names)}
    marks.update(Claimant.objects.filter(member=member).values_list("mark", flat=True))
    # Staff may have handed her a character in place of its link. If others still wait under
    # that name, it is somebody else's.
    handed = _once_awaiting(member).filter(player=member).values_list("awaits", flat=True)
    marks |= set(map(mark_of, handed)) - {mark_of(NOBODY), *awaiting(member.chronicle_id)}
    return {name for name in _players_named(member, names) if mark_of(name) in marks}


def _players_named(member: Member, names: Collection[str]) -> Iterator[str]:
    yield from _once_awaiting(member).values_list("awaits", flat=True)
    for text in _naming_players(member).values_list("text", flat=True):
        yield from PLAYED_BY.findall(text)
    reports = Import.objects.filter(chronicle=member.chronicle).values_list("findings", flat=True)
    for report in reports.iterator(chunk_size=1):
        for finding in map(Finding._make, report):
            if finding.kind == players.KIND:
                yield finding.what
            elif said := PLAYER_ROW.search(finding.how):
                for name in names:
                    yield from re.findall(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", said[1])


def _once_awaiting(member: Member) -> QuerySet[Character]:
    return Character.rows_of(member.chronicle_id).exclude(awaits="")


def _naming_players(member: Member) -> QuerySet[Passage]:
    return Passage.objects.filter(source__chronicle=member.chronicle, text__contains="Played by: ")


def forget(member: Member, erase: Eraser) -> None:
    here, marks = member.chronicle, set(map(mark_of, erase.hers))
    for source in Import.objects.filter(chronicle=here).defer("data").iterator(chunk_size=1):
        findings = (Finding(*row) for row in source.findings)
        Import.objects.filter(pk=source.pk).update(
            findings=[it._replace(what=erase(it.what), how=erase(it.how)) for it in findings],
            awaited=erase(source.awaited),
            filename=erase(source.filename)[:120],
            message=erase(source.message),
            # They quote cells. Those of an open import have yet to be matched with its file.
            questions=erase(source.questions) if source.stage in KEPT else source.questions,
        )
    for pk, text in _naming_players(member).values_list("pk", "text"):
        nameless = PLAYED_BY.sub(lambda line: f"Played by: {erase(line[1])}", text)
        Passage.objects.filter(pk=pk).update(text=nameless)
    Claimant.objects.filter(member=member).delete()
    # A file may have named her although she joined by another link.
    Claimant.objects.filter(chronicle=here, member=None, mark__in=marks).delete()
    waiting = _once_awaiting(member).values_list("pk", "awaits")
    hers = Character.objects.filter(pk__in=[pk for pk, name in waiting if mark_of(name) in marks])
    hers.filter(player=None).update(awaits=NOBODY)
    hers.exclude(player=None).update(awaits="")
