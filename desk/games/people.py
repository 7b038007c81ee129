"""The members, as the door and a game's page list them. Only those who are asked for are read."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from chronicle.models import Member, Role
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from desk.games import arrivals
from desk.games.arrivals import Arrival
from desk.games.models import Answer, Attendance, Game, Reply
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.models import Character

# With more members than this, the door lists those who are expected, and searches for the rest.
MOST_LISTED = 300
MOST_FOUND = 10
# Of those who are here, and of those who are expected, a page names this many at a time.
MOST_SHOWN = 60


class Part(NamedTuple):
    """A character that a member plays."""

    pk: int
    name: str

    def __str__(self) -> str:
        return self.name


class Awaited(NamedTuple):
    """A member who said that she would or might come, and is not checked in."""

    pk: int
    name: str
    answer: str


@dataclass(frozen=True)
class Person:
    """A member, as one of the staff may see her."""

    pk: int
    name: str
    role: str
    characters: list[Part]
    # Her reply, if any, and the character that it names.
    answer: str
    chosen: int | None
    here: Arrival | None
    playing: Part | None

    def __str__(self) -> str:
        return self.name or "A former member"

    @property
    def answered(self) -> str:
        return Answer(self.answer).label if self.answer else ""

    @property
    def staff_role(self) -> str:
        return "" if self.role == Role.PLAYER else Role(self.role).label


def members_of(game: Game) -> QuerySet[Member]:
    return Member.objects.filter(chronicle_id=game.chronicle_id, active=True)


def replies_to(game: Game) -> QuerySet[Reply]:
    return Reply.objects.filter(game=game, member__active=True)


def awaited_at(game: Game) -> list[Awaited]:
    """By name."""
    found = map(Awaited._make, _awaited(game.pk))
    return sorted(found, key=lambda each: (each.name.casefold(), each.pk))


@written_once
def _awaited(game_id: int) -> Rows:
    here = Attendance.objects.filter(game_id=game_id, present=True, member=OuterRef("member"))
    said = Reply.objects.filter(~Exists(here), game_id=game_id, member__active=True)
    return said.exclude(answer=Answer.NO).values_list("member_id", "member__name", "answer")


def found_besides(
    reader: Member, game: Game, words: str, listed: Collection[int]
) -> QuerySet[Member]:
    """Members who are not listed, by their own names or their characters'."""
    found = members_of(game).exclude(pk__in=listed)
    for word in words.split():
        played = characters_for(reader).exclude(state__in=GONE).filter(name__icontains=word)
        found = found.filter(Q(name__icontains=word) | Q(pk__in=played.values("player")))
    return found.order_by("name", "pk")[:MOST_FOUND]


@planned_once
def _played_by(member_ids: list[int]) -> Rows:
    played = Character.objects.filter(player__in=member_ids).exclude(state__in=GONE)
    return played.order_by("name").values_list("player_id", "pk", "name")


def parts_of(member_ids: Iterable[int]) -> dict[int, list[Part]]:
    found = defaultdict(list)
    for player_id, pk, name in _played_by(list(member_ids)):
        found[player_id].append(Part(pk, name))
    return found


def seen_by(reader: Member, arrival: Arrival | None) -> Part | None:
    if arrival and arrival.character_id and reader.oversees(arrival.character_id):
        return Part(arrival.character_id, arrival.character_name)
    return None


@planned_once
def _replies(game_id: int, member_ids: list[int]) -> Rows:
    said = Reply.objects.filter(game_id=game_id, member__in=member_ids)
    return said.values_list("member_id", "answer", "character_id")


def people_among(members: QuerySet[Member], reader: Member, game: Game) -> list[Person]:
    """By name. For staff only."""
    listed = list(members.values_list("pk", "name", "role"))
    ids, hidden = [pk for pk, _, _ in listed], reader.shut_out_of
    parts, here = parts_of(ids), arrivals.of_members(game, ids)
    replies = {pk: (answer, chosen) for pk, answer, chosen in _replies(game.pk, ids)}
    people = [
        Person(
            pk,
            name,
            role,
            [her for her in parts[pk] if her.pk not in hidden],
            answer,
            chosen,
            here.get(pk),
            seen_by(reader, here.get(pk)),
        )
        for pk, name, role in listed
        for answer, chosen in [replies.get(pk, ("", None))]
    ]
    return sorted(people, key=lambda each: (each.name.casefold(), each.pk))
