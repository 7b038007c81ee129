"""On whose word Status moved: who acted, who confirmed it, and the boon that was cited."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet

from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Entry, Line, Member
from salon.boons.models import Boon
from salon.status.models import Petition
from salon.status.models import Stage as PetitionStage
from sheets.purchases.models import Purchase, Stage

GRANTED = (PetitionStage.DONE, Stage.APPROVED)


@dataclass(frozen=True)
class Word:
    entry: Entry
    reversed_by: int | None
    acted: str
    confirmed: str
    # The entry, and the request that it granted, if there was one.
    spoken_in: tuple[int, ...]
    boon: int | None


def words_for(reader: Member, lines: QuerySet[Line]) -> dict[int, Word]:
    """By the id of each entry that wrote one of these lines."""
    ids = lines.values("entry_id")
    cited = lines_for(reader).filter(kind=Kind.BOON, subject=Boon.subject, field="punished")
    boons = dict(cited.values_list("entry_id", "subject_id"))
    requests = _requests(ids)
    entries = Entry.objects.annotate(actor_name=F("actor__name"), reversed_by=F("reversal"))
    words = {}
    for entry in entries.filter(pk__in=ids):
        acted, confirmed = _member(entry.actor_id, entry.actor_name, entry.role), ""
        spoken_in: tuple[int, ...] = (entry.pk,)
        if not entry.reverses_id and entry.pk in requests:
            asked_in, asker = requests[entry.pk]
            acted, confirmed, spoken_in = asker, acted, (entry.pk, asked_in)
        boon = boons.get(entry.pk)
        words[entry.pk] = Word(entry, entry.reversed_by, acted, confirmed, spoken_in, boon)
    return words


def _requests(ids: QuerySet[Any, Any]) -> dict[int, tuple[int, str]]:
    """For each of these entries that answered a request: the entry that asked, and who did."""
    stages = Line.objects.filter(subject__in=(Petition.subject, Purchase.subject), field="stage")
    answers = stages.filter(entry_id__in=ids, born__isnull=True)
    births = stages.filter(subject_id__in=answers.values("subject_id"), born__isnull=False)
    asked = {
        (subject, pk): (entry_id, _member(actor, name, role))
        for subject, pk, entry_id, actor, name, role in births.values_list(
            *("subject", "subject_id", "entry_id"),
            *("entry__actor_id", "entry__actor__name", "entry__role"),
        )
    }
    return {
        entry_id: asked[subject, pk]
        for entry_id, subject, pk, stage in answers.values_list(
            "entry_id", "subject", "subject_id", "after"
        )
        if stage in GRANTED and (subject, pk) in asked
    }


def _member(pk: int | None, name: str | None, role: str) -> str:
    return f"{name or 'A former member'}, as {role}" if pk else f"The {role}"
