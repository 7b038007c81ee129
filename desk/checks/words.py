"""On whose word Status moved: who acted, who confirmed it, and the boon that was cited."""

from collections.abc import Collection, Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Q

from chronicle.journal.reading import lines_for, of_kinds, picked
from chronicle.journal.tracking import Kind
from chronicle.models import Entry, Line, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from salon.status.models import Petition
from salon.status.models import Stage as PetitionStage
from sheets.purchases.models import Purchase, Stage

GRANTED = (PetitionStage.DONE, Stage.APPROVED)
STAGES = Q(subject__in=(Petition.subject, Purchase.subject), field="stage")
BATCH = 5000


class Spoken(NamedTuple):
    """As much of an entry as the report tells."""

    pk: int
    action: str
    reason: str
    detail: dict[str, Any]
    override: bool
    own_character: bool
    reverses_id: int | None
    at: datetime
    night: date


class Word(NamedTuple):
    entry: Spoken
    reversed_by: int | None
    acted: str
    confirmed: str
    # The entry, and the request that it granted, if there was one.
    spoken_in: tuple[int, ...]
    boon: int | None


def in_batches(ids: Collection[int]) -> Iterator[list[int]]:
    """At least one, and none longer than a database will take."""
    # No row has id 0.
    every = sorted(ids) or [0]
    return (every[start : start + BATCH] for start in range(0, len(every), BATCH))


def words_for(reader: Member, entry_ids: Collection[int]) -> dict[int, Word]:
    """By the id of each of these entries."""
    return {pk: word for ids in in_batches(entry_ids) for pk, word in _words(reader, ids).items()}


def _words(reader: Member, ids: list[int]) -> dict[int, Word]:
    boons, requests, words = dict(_cited(reader, ids)), _requests(ids), {}
    for actor, name, role, reversed_by, *told in _entries(ids):
        entry, acted, confirmed = Spoken._make(told), _member(actor, name, role), ""
        spoken_in: tuple[int, ...] = (entry.pk,)
        if not entry.reverses_id and entry.pk in requests:
            asked_in, asker = requests[entry.pk]
            acted, confirmed, spoken_in = asker, acted, (entry.pk, asked_in)
        boon = boons.get(entry.pk)
        words[entry.pk] = Word(entry, reversed_by, acted, confirmed, spoken_in, boon)
    return words


@written_once
def _cited(reader: Member, ids: list[int]) -> Rows:
    cited = of_kinds(lines_for(reader), Kind.BOON).filter(field="punished")
    return picked(cited, Q(entry_id__in=ids)).values_list("entry_id", "subject_id")


@written_once
def _entries(ids: list[int]) -> Rows:
    entries = Entry.objects.filter(pk__in=ids)
    return entries.values_list("actor_id", "actor__name", "role", "reversal", *Spoken._fields)


def _requests(ids: list[int]) -> dict[int, tuple[int, str]]:
    """For each of these entries that answered a request: the entry that asked, and who did."""
    granted = [row for row in _answers(ids) if row[-1] in GRANTED]
    asked = {
        (subject, pk): (entry_id, _member(actor, name, role))
        for batch in in_batches({pk for _, _, pk, _ in granted})
        for subject, pk, entry_id, actor, name, role in _askings(batch)
    }
    return {
        entry_id: asked[subject, pk]
        for entry_id, subject, pk, _ in granted
        if (subject, pk) in asked
    }


@written_once
def _answers(ids: list[int]) -> Rows:
    answers = picked(Line.objects.filter(STAGES, born__isnull=True), Q(entry_id__in=ids))
    return answers.values_list("entry_id", "subject", "subject_id", "after")


@written_once
def _askings(request_ids: list[int]) -> Rows:
    return Line.objects.filter(STAGES, subject_id__in=request_ids, born__isnull=False).values_list(
        *("subject", "subject_id", "entry_id"),
        *("entry__actor_id", "entry__actor__name", "entry__role"),
    )


def _member(pk: int | None, name: str | None, role: str) -> str:
    return f"{name or 'A former member'}, as {role}" if pk else f"The {role}"
