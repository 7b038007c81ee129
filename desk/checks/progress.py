"""How far each character has been checked, and how much is new."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from chronicle.journal.models import AUDITABLE, STATUS, XP
from chronicle.journal.reading import lines_for, picked
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import planned_once
from desk.checks.marks import only_new, standing_marks
from desk.checks.models import Mark
from sheets.characters.reading import characters_for
from sheets.models import Character


class Standing(NamedTuple):
    """As much of a character as it takes to find her, count her and put her in order."""

    pk: int
    name: str
    known_as: str
    player_id: int | None
    player: str | None
    is_marked: bool
    has_news: bool
    to_look_at: int

    def answers_to(self, words: str) -> bool:
        names = f"{self.name} {self.known_as} {self.player or ''}".casefold()
        return all(word in names for word in words.casefold().split())


@dataclass(frozen=True)
class Progress:
    character: Character
    mark: Mark | None
    # Entries that no mark covers.
    xp: int
    status: int
    to_look_at: int

    @property
    def has_news(self) -> bool:
        return bool(self.xp or self.status)


SHOWING: dict[str, tuple[str, Callable[[Standing], object]]] = {
    "": ("Everyone", lambda each: True),
    "new": ("With something new", lambda each: each.has_news),
    "never": ("Never checked", lambda each: not each.is_marked),
    "clear": ("Up to date", lambda each: each.is_marked and not each.has_news),
    "played": ("Players' characters", lambda each: each.player_id),
}


def progress(reader: Member, flagged: Counter[int]) -> list[Standing]:
    """Every character: the most to look at first, then those with anything new."""
    found = [Standing._make((*row, flagged.get(row[0], 0))) for row in _everyone(reader)]
    return sorted(found, key=lambda each: (-each.to_look_at, not each.has_news))


@planned_once
def _everyone(reader: Member) -> Rows:
    mark = Mark.objects.filter(character_id=OuterRef("pk"), standing=True)
    since = lines_for(reader).filter(
        AUDITABLE, character_id=OuterRef("pk"), entry_id__gt=OuterRef("read_to")
    )
    return (
        characters_for(reader)
        .alias(read_to=Coalesce(Subquery(mark.values("last_entry")), 0))
        .order_by("name")
        .values_list(
            "pk", "name", "known_as", "player", "player__name", Exists(mark), Exists(since)
        )
    )


def in_full(reader: Member, shown: Sequence[Standing]) -> list[Progress]:
    ids = [each.pk for each in shown]
    characters = {each.pk: each for each in _characters(ids)}
    marked = {mark.character_id: mark for mark in _marks(reader.chronicle_id, ids)}
    new = {pk: (xp, status) for pk, xp, status in _tallies(reader, ids)}
    return [
        Progress(
            characters[each.pk], marked.get(each.pk), *new.get(each.pk, (0, 0)), each.to_look_at
        )
        for each in shown
    ]


@planned_once
def _characters(ids: list[int]) -> Rows:
    return Character.objects.filter(pk__in=ids).only("name", "state")


@planned_once
def _marks(chronicle_id: int, ids: list[int]) -> Rows:
    return standing_marks(chronicle_id).filter(character_id__in=ids).select_related("marked_by")


@planned_once
def _tallies(reader: Member, ids: list[int]) -> Rows:
    return (
        only_new(picked(lines_for(reader), Q(AUDITABLE, character_id__in=ids)))
        .values_list("character_id")
        .annotate(
            xp=Count("entry_id", distinct=True, filter=Q(kind__in=XP)),
            status=Count("entry_id", distinct=True, filter=Q(kind__in=STATUS)),
        )
    )
