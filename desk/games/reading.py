"""Games, and who is at them."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from chronicle.models import Member
from desk.games.models import Answer, Attendance, Game, Reply
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.models import Character


def games_for(member: Member) -> QuerySet[Game]:
    return Game.objects.filter(chronicle_id=member.chronicle_id)


def game_or_404(member: Member, pk: int) -> Game:
    game = get_object_or_404(games_for(member), pk=pk)
    game.chronicle = member.chronicle
    return game


def present_at(game: Game) -> QuerySet[Attendance]:
    return Attendance.objects.filter(game=game, present=True)


def attending(reader: Member, game: Game) -> QuerySet[Character]:
    """The readable characters who are checked in, or whose players say that they are coming."""
    here = present_at(game)
    coming = Reply.objects.filter(game=game, answer=Answer.YES, member__active=True).exclude(
        member__in=here.exclude(member=None).values("member")
    )
    chosen = Q(pk__in=here.values("character")) | Q(pk__in=coming.values("character"))
    undecided = Q(player__in=coming.filter(character=None).values("member"))
    found = characters_for(reader).filter(chosen | undecided)
    return found.exclude(state__in=GONE).order_by("name")
