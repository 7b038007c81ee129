"""Who was played at a game, and which of them the grid of Session's End has room for."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from desk.closing.rules import FIGURES
from desk.games.models import Attendance, Game
from desk.games.reading import owed_xp
from sheets.characters.models import GONE
from sheets.models import Character

OF_A_ROW = ("chronicle", "name", "player", "kind", "generation", "visiting", *FIGURES)
# A grid of up to this many lines is drawn whole, and a longer one a page at a time.
MOST_UNPAGED = 100
LINES_TO_A_PAGE = 50


@dataclass(frozen=True)
class Row:
    character: Character
    player: str
    # The id of her check-in, if she is the one who earns and has not yet done so.
    owed: int | None
    note: str

    @property
    def figures(self) -> dict[str, int]:
        return {name: getattr(self.character, name) for name in FIGURES}


class Leaf(NamedTuple):
    """One page of the grid."""

    ids: list[int]
    number: int
    pages: int
    matching: int


class Hall:
    """Everyone who was played. A player's other characters may have walked on too."""

    def __init__(self, storyteller: Member, game: Game) -> None:
        self._uses_xp = storyteller.chronicle.book.karma.uses_xp
        self._settled = dict(_here(game.pk))
        self._owed = dict(_owed(game.chronicle_id, game.pk))
        # By the character's id, in the order of their names: her name, and her player's.
        self.names: dict[int, tuple[str, str]] = {
            pk: (name, player or "A former member" if player_id else "")
            for pk, name, player_id, player in _played(game.chronicle_id, game.pk)
            if storyteller.oversees(pk)
        }
        self.owed = sum(pk in self._owed for pk in self.names)
        self.left_for_others = sum(not storyteller.oversees(pk) for pk in self._owed)
        self.is_paged = len(self.names) > MOST_UNPAGED

    def rows(self, ids: Collection[int]) -> list[Row]:
        """By name. An id that is not of this hall is passed over."""
        wanted = [pk for pk in self.names if pk in ids]
        cast = {her.pk: her for her in _sheets(wanted)}
        return [
            Row(cast[pk], self.names[pk][1], self._owed.get(pk), self._note(cast[pk]))
            for pk in wanted
            if pk in cast
        ]

    def leaf(self, search: str, number: int) -> Leaf:
        if not self.is_paged:
            return Leaf(list(self.names), 1, 1, len(self.names))
        found = list(self.names)
        for word in search.casefold().split():
            found = [pk for pk in found if word in " ".join(self.names[pk]).casefold()]
        starts = range(0, len(found) or 1, LINES_TO_A_PAGE)
        number = min(number, len(starts))
        return Leaf(found[starts[number - 1] :][:LINES_TO_A_PAGE], number, len(starts), len(found))

    def _note(self, her: Character) -> str:
        if not self._uses_xp:
            return ""
        if her.visiting:
            return "visiting: no XP"
        if her.pk not in self._settled:
            return "another of hers earns"
        return "has had her attendance XP" if self._settled[her.pk] else ""


@written_once
def _here(game_id: int) -> Rows:
    here = Attendance.objects.filter(game_id=game_id, present=True)
    return here.values_list("character_id", "settled")


@planned_once
def _owed(chronicle_id: int, game_id: int) -> Rows:
    return owed_xp(chronicle_id).filter(game_id=game_id).values_list("character_id", "pk")


@written_once
def _played(chronicle_id: int, game_id: int) -> Rows:
    here = Attendance.objects.filter(game_id=game_id, present=True)
    played = Q(pk__in=here.values("character")) | Q(player__in=here.values("member"))
    found = Character.objects.filter(played, chronicle_id=chronicle_id).exclude(state__in=GONE)
    return found.order_by("name", "pk").values_list("pk", "name", "player_id", "player__name")


@planned_once
def _sheets(ids: list[int]) -> Rows:
    return Character.objects.filter(pk__in=ids).only(*OF_A_ROW)
