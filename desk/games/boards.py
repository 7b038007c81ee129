"""The live part of the desk, the door and each player's evening."""

from collections.abc import Collection, Iterable
from functools import cached_property, partial
from typing import Any

from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from chronicle.models import Chronicle, Member, Role
from chronicle.push.publishing import Update, publish
from desk.games import arrivals, door_list, hand_list, people
from desk.games.arrivals import Arrival
from desk.games.hand_list import Call
from desk.games.models import Answer, Game
from desk.games.people import Awaited, Part, Person, members_of, parts_of, people_among, seen_by
from desk.games.reading import present_at, visiting_sheets

DESK, DOOR, EVENING = "desk", "door", "evening"


def audience(view: str, member: Member | int) -> str:
    # Staff get a copy each, since one may be shut out of a character.
    return f"{view}{member if isinstance(member, int) else member.pk}"


class Boards:
    """Each board reads only what it shows."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def lists_everyone(self) -> bool:
        return members_of(self.game).count() <= people.MOST_LISTED

    def unlisted(self, reader: Member, words: str) -> list[Person | Arrival]:
        """The members and guests who match, of those whom a long door leaves out."""
        members = people.found_besides(reader, self.game, words, self._listed)
        others = arrivals.matching(reader, self.game, words).filter(member=None)
        guests = others.exclude(pk__in=[each.pk for each in self._latest])[: people.MOST_FOUND]
        return [*people_among(members, reader, self.game), *map(Arrival._make, guests)]

    def html(self, view: str, reader: Member) -> str:
        if view == EVENING:
            return self._evenings([reader.pk])[reader.pk]
        return self._draw(view, self._desk(reader) if view == DESK else self._door(reader))

    def everyone(self) -> Update:
        return self.staff_and(members_of(self.game).values_list("pk", flat=True))

    def staff_and(self, member_ids: Iterable[int]) -> Update:
        """Every desk and door, and the evenings of these members."""
        evenings = self._evenings(list(member_ids))
        parts = {audience(EVENING, pk): html for pk, html in evenings.items()}
        # One door differs from another only in whom its reader is shut out of.
        doors: dict[frozenset[int], str] = {}
        for member in members_of(self.game).exclude(role=Role.PLAYER):
            if member.is_staff:
                parts[audience(DESK, member)] = self.html(DESK, member)
            if member.runs_scenes:
                if (shut := frozenset(member.shut_out_of)) not in doors:
                    doors[shut] = self.html(DOOR, member)
                parts[audience(DOOR, member)] = doors[shut]
        return Update(self.game.version, parts)

    @cached_property
    def _came(self) -> int:
        return present_at(self.game).count()

    @cached_property
    def _latest(self) -> list[Arrival]:
        return arrivals.latest(self.game, people.MOST_SHOWN)

    @cached_property
    def _awaited(self) -> list[Awaited]:
        return people.awaited_at(self.game)

    @cached_property
    def _expected(self) -> list[str]:
        return [each.name for each in self._awaited if each.answer == Answer.YES]

    @cached_property
    def _listed(self) -> list[int]:
        """The members on a long door: the last to have come, and the first of those awaited."""
        came = [each.member_id for each in self._latest if each.member_id]
        return came + [each.pk for each in self._awaited[: people.MOST_SHOWN]]

    @cached_property
    def _hands(self) -> list[Call]:
        return hand_list.calls_at(self.game)

    @cached_property
    def _callers(self) -> list[tuple[Call, Arrival | None, list[int]]]:
        """Each hand, with her check-in and the ids of her characters."""
        ids = [each.member_id for each in self._hands]
        here, parts = arrivals.of_members(self.game, ids), parts_of(ids)
        return [
            (each, here.get(each.member_id), [her.pk for her in parts[each.member_id]])
            for each in self._hands
        ]

    @cached_property
    def _addresses(self) -> dict[str, str]:
        slug, pk = self.game.chronicle.slug, self.game.pk
        return {
            "root": f"/c/{slug}/",
            "door": reverse("door_command", args=[slug, pk]),
            "floor": reverse("floor_command", args=[slug, pk]),
        }

    def _draw(self, view: str, context: dict[str, Any]) -> str:
        context = {"game": self.game, **self._addresses, **context}
        with timezone.override(self.game.chronicle.zone):
            return render_to_string(f"desk/games/{view}_board.html", context)

    def _evenings(self, member_ids: list[int]) -> dict[int, str]:
        """Everyone who is not here, and has no hand up, gets the same."""
        here = arrivals.of_members(self.game, member_ids)
        came_as = {pk: each.character_id for pk, each in here.items()}
        parts = parts_of(came_as)
        hands, found, absent = {each.member_id: each for each in self._hands}, {}, ""
        for pk in member_ids:
            if pk in came_as or pk in hands:
                context = self._evening(hands.get(pk), came_as.get(pk), parts[pk])
                found[pk] = self._draw(EVENING, context | {"here": pk in came_as})
            else:
                found[pk] = absent = absent or self._draw(EVENING, {})
        return found

    def _evening(self, hand: Call | None, came_as: int | None, own: list[Part]) -> dict[str, Any]:
        ahead = [each for each in self._hands if hand and each.pk < hand.pk and not each.taken_by]
        return {
            # A character who has since passed to someone else is no longer hers to be told of.
            "hers": next((each for each in own if each.pk == came_as), None),
            "others": [each for each in own if each.pk != came_as],
            "hand": hand,
            "ahead": len(ahead),
        }

    def _desk(self, me: Member) -> dict[str, Any]:
        root, floor = self._addresses["root"], self._addresses["floor"]
        draw = partial(hand_list.row, me, zone=self.game.chronicle.zone, root=root, floor=floor)
        hands = (
            draw(call, seen_by(me, here), may_hear=me.oversees(*hers))
            for call, here, hers in self._callers
        )
        return {
            "expected": self._expected[: people.MOST_SHOWN],
            "more_expected": len(self._expected[people.MOST_SHOWN :]),
            "came": self._came,
            "shown": len(self._latest),
            "present": door_list.company(me, sorted(self._latest, key=_by_name), root),
            "hands": SafeString("".join(hands)),
            "calling": [each for each in self._hands if not each.taken_by],
        }

    def _door(self, me: Member) -> dict[str, Any]:
        members = members_of(self.game)
        if self.lists_everyone:
            guests = arrivals.guests(self.game)
        else:
            members = members.filter(pk__in=self._listed)
            guests = [each for each in self._latest if not each.member_id]
        listed = people_among(members, me, self.game)
        with timezone.override(self.game.chronicle.zone):
            rows = door_list.rows(me, listed, guests, self._addresses["door"])
        most = people.MOST_SHOWN
        return {
            "rows": rows,
            "came": self._came,
            "expected": len(self._expected),
            "most": most,
            "is_cut": not self.lists_everyone and max(self._came, len(self._awaited)) > most,
            "visiting": visiting_sheets(me).only("name"),
        }


def _by_name(arrival: Arrival) -> str:
    return str(arrival).casefold()


def redraw(game: Game, only: Collection[int | None] | None = None) -> None:
    """Call it under the lock. The pages are drawn once the change has committed.

    `only` has the ids of the members whose evenings it changes, with None for a guest, who has
    none. Staff always hear of it.
    """
    Game.objects.filter(pk=game.pk).update(version=F("version") + 1)
    slug = Chronicle.objects.values_list("slug", flat=True).get(pk=game.chronicle_id)

    def draw() -> Update:
        boards = Boards(Game.objects.select_related("chronicle").get(pk=game.pk))
        return boards.everyone() if only is None else boards.staff_and([pk for pk in only if pk])

    publish(reverse("game_stream", args=[slug, game.pk]), draw)
