"""Who is checked in. A hall may hold hundreds, so each reader asks for those whom it shows."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Lower

from chronicle.models import Member, Role
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from desk.games.models import Attendance, Comer, Game


class Arrival(NamedTuple):
    """A check-in, of a member or a guest."""

    pk: int
    comer: str
    guest: str
    home: str
    at: datetime
    member_id: int | None
    name: str
    role: str
    character_id: int | None
    # Unsifted: `seen_by` says whether a reader may know it.
    character_name: str

    def __str__(self) -> str:
        return (self.name or "A former member") if self.member_id else self.guest

    @property
    def comes_as(self) -> str:
        return Role(self.role).label if self.member_id else Comer(self.comer).label


def latest(game: Game, most: int) -> list[Arrival]:
    return list(map(Arrival._make, _latest(game.pk, most=most)))


def of_members(game: Game, member_ids: Iterable[int]) -> dict[int, Arrival]:
    found = map(Arrival._make, _of_members(game.pk, list(member_ids)))
    return {each.member_id: each for each in found if each.member_id}


def guests(game: Game) -> list[Arrival]:
    return list(map(Arrival._make, _guests(game.pk)))


def matching(reader: Member, game: Game, words: str) -> Rows:
    """By name, as the fields of an `Arrival`. No word finds a character she is shut out of."""
    found = _present(game.pk).annotate(called=Coalesce("member__name", "guest"))
    for word in words.split():
        playing = Q(character__name__icontains=word) & ~Q(character__in=reader.shut_out_of)
        found = found.filter(Q(called__icontains=word) | playing)
    return _fields(found.order_by(Lower("called"), "pk"))


def _present(game_id: int) -> QuerySet[Attendance]:
    return Attendance.objects.filter(game_id=game_id, present=True)


def _fields(present: QuerySet[Attendance]) -> Rows:
    return present.values_list(
        *("pk", "comer", "guest", "home", "at"),
        *("member_id", "member__name", "member__role", "character_id", "character__name"),
    )


@planned_once
def _latest(game_id: int, *, most: int) -> Rows:
    newest = _present(game_id).order_by("-pk").values("pk")[:most]
    return _fields(Attendance.objects.filter(pk__in=newest).order_by("pk"))


@planned_once
def _of_members(game_id: int, member_ids: list[int]) -> Rows:
    return _fields(_present(game_id).filter(member__in=member_ids))


@written_once
def _guests(game_id: int) -> Rows:
    return _fields(_present(game_id).filter(member=None).order_by("pk"))
