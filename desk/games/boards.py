"""The live part of the desk, the door and each player's evening."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from chronicle.models import Chronicle, Member
from chronicle.push.publishing import Update, publish
from desk.games.models import Answer, Attendance, Game, Hand, Reply
from desk.games.reading import present_at
from sheets.characters.models import GONE
from sheets.models import Character

DESK, DOOR, EVENING = "desk", "door", "evening"


@dataclass(frozen=True)
class Person:
    """A member, as one of the staff may see her."""

    member: Member
    characters: list[Character]
    reply: Reply | None
    here: Attendance | None
    playing: Character | None


def audience(view: str, member: Member) -> str:
    # Staff get a copy each, since one may be shut out of a character.
    return f"{view}{member.pk}"


class Boards:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.present = list(present_at(game).select_related("character", "member").order_by("pk"))
        self.here = {each.member_id: each for each in self.present if each.member_id}
        up = Hand.objects.filter(game=game, up=True, member__active=True)
        self.hands = list(up.select_related("member", "taken_by").order_by("pk"))
        played = Character.rows_of(game.chronicle_id).exclude(player=None).exclude(state__in=GONE)
        self.characters: dict[int, list[Character]] = defaultdict(list)
        for character in played.order_by("name"):
            self.characters[character.player_id].append(character)

    @cached_property
    def members(self) -> list[Member]:
        found = Member.objects.filter(chronicle_id=self.game.chronicle_id, active=True)
        return sorted(found, key=lambda each: (each.name.casefold(), each.pk))

    @cached_property
    def replies(self) -> dict[int, Reply]:
        return {each.member_id: each for each in self.game.replies.all()}

    def html(self, view: str, reader: Member) -> str:
        game, slug = self.game, self.game.chronicle.slug
        context = self._for_player(reader) if view == EVENING else self.for_staff(reader)
        context |= {
            "game": game,
            "root": f"/c/{slug}/",
            "door": reverse("door_command", args=[slug, game.pk]),
            "floor": reverse("floor_command", args=[slug, game.pk]),
        }
        with timezone.override(game.chronicle.zone):
            return render_to_string(f"desk/games/{view}_board.html", context)

    def everyone(self) -> Update:
        parts: dict[str, str] = {}
        for member in self.members:
            views = [EVENING, *[DESK] * member.is_staff, *[DOOR] * member.runs_scenes]
            parts |= {audience(view, member): self.html(view, member) for view in views}
        return Update(self.game.version, parts)

    def _for_player(self, me: Member) -> dict[str, Any]:
        hand = next((each for each in self.hands if each.member_id == me.pk), None)
        ahead = [each for each in self.hands if hand and each.pk < hand.pk and not each.taken_by]
        here = self.here.get(me.pk)
        others = [each for each in self.characters[me.pk] if here and each.pk != here.character_id]
        # A character who has since passed to someone else is no longer hers to be told of.
        hers = here.character if here and here.character in self.characters[me.pk] else None
        return {"here": here, "hers": hers, "others": others, "hand": hand, "ahead": len(ahead)}

    def for_staff(self, me: Member) -> dict[str, Any]:
        def seen(attendance: Attendance | None) -> Character | None:
            her = attendance.character if attendance else None
            return her if her and me.oversees(her.pk) else None

        def may_hear(hand: Hand) -> bool:
            return me.oversees(*(her.pk for her in self.characters[hand.member_id]))

        people = [
            Person(
                each,
                [her for her in self.characters[each.pk] if me.oversees(her.pk)],
                self.replies.get(each.pk),
                self.here.get(each.pk),
                seen(self.here.get(each.pk)),
            )
            for each in self.members
        ]
        expected = [p for p in people if p.reply and p.reply.answer == Answer.YES and not p.here]
        cast = Character.rows_of(self.game.chronicle_id).exclude(state__in=GONE)
        visiting = me.sift(cast.filter(visiting=True), "pk").order_by("name")
        return {
            "reader": me,
            "visiting": visiting,
            "people": people,
            "expected": expected,
            "present": [(each, seen(each)) for each in sorted(self.present, key=_by_name)],
            "guests": [(each, seen(each)) for each in self.present if not each.member_id],
            "hands": [
                (each, seen(self.here.get(each.member_id)), may_hear(each)) for each in self.hands
            ],
            "calling": [each for each in self.hands if not each.taken_by],
        }


def _by_name(attendance: Attendance) -> str:
    return str(attendance).casefold()


def redraw(game: Game) -> None:
    """Call it under the lock. The pages are drawn once the change has committed."""
    Game.objects.filter(pk=game.pk).update(version=F("version") + 1)
    slug = Chronicle.objects.values_list("slug", flat=True).get(pk=game.chronicle_id)

    def draw() -> Update:
        fresh = Game.objects.select_related("chronicle").get(pk=game.pk)
        return Boards(fresh).everyone()

    publish(reverse("game_stream", args=[slug, game.pk]), draw)
