"""How far each character has been checked, and how much is new."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import Count, Q

from chronicle.models import Member
from desk.checks.looking import STATUS, XP, Item, audited
from desk.checks.marks import only_new, standing_marks
from desk.checks.models import Mark
from sheets.characters.reading import characters_for
from sheets.models import Character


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

    def answers_to(self, words: str) -> bool:
        names = f"{self.character.name} {self.character.known_as} {self.character.player or ''}"
        return all(word in names.casefold() for word in words.casefold().split())


SHOWING: dict[str, tuple[str, Callable[[Progress], object]]] = {
    "": ("Everyone", lambda each: True),
    "new": ("With something new", lambda each: each.has_news),
    "never": ("Never checked", lambda each: not each.mark),
    "clear": ("Up to date", lambda each: each.mark and not each.has_news),
    "played": ("Players' characters", lambda each: each.character.player_id),
}


def progress(reader: Member, new_items: Sequence[Item]) -> list[Progress]:
    """Every character: the most to look at first, then those with anything new."""
    marks = standing_marks(reader.chronicle_id).select_related("marked_by")
    marked = {mark.character_id: mark for mark in marks}
    tallies = (
        only_new(audited(reader))
        .values("character_id")
        .annotate(
            xp=Count("entry_id", distinct=True, filter=Q(kind__in=XP)),
            status=Count("entry_id", distinct=True, filter=Q(kind__in=STATUS)),
        )
    )
    new = {
        pk: (xp, status) for pk, xp, status in tallies.values_list("character_id", "xp", "status")
    }
    flagged = Counter(pk for item in new_items for pk in item.characters)
    found = [
        Progress(each, marked.get(each.pk), *new.get(each.pk, (0, 0)), flagged[each.pk])
        for each in characters_for(reader).select_related("player").order_by("name")
    ]
    return sorted(found, key=lambda each: (-each.to_look_at, not each.has_news))
