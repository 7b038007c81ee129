"""Games, and who is at them."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from chronicle import clock
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from combat.fights.reading import fights_for
from desk.games.models import UNLISTED, Answer, Attendance, Comer, Game, Reply, Stage
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.models import Character


def games_for(member: Member) -> QuerySet[Game]:
    return Game.objects.filter(chronicle_id=member.chronicle_id).exclude(stage=UNLISTED)


def game_or_404(member: Member, pk: int) -> Game:
    game = get_object_or_404(games_for(member), pk=pk)
    game.chronicle = member.chronicle
    return game


def tonights(member: Member) -> Game | None:
    """The game whose doors are open: the latest, if an earlier one was never ended."""
    game = games_for(member).filter(stage=Stage.OPEN).order_by("-opened_at").first()
    if game:
        game.chronicle = member.chronicle
    return game


def coming_up(member: Member, now: datetime | None = None) -> QuerySet[Game]:
    """Those that are not over, soonest first. A cancelled one stays until its date has passed."""
    ahead = Q(ends__gte=now or clock.now()) & ~Q(stage=Stage.ENDED)
    return games_for(member).filter(ahead | Q(stage=Stage.OPEN)).order_by("starts", "pk")


@written_once
def fights_going(me: Member) -> Rows:
    return fights_for(me).filter(over=False).defer("state").order_by("pk")


def visiting_sheets(staff: Member) -> QuerySet[Character]:
    return characters_for(staff).filter(visiting=True).exclude(state__in=GONE).order_by("name")


def owed_xp(chronicle_id: int) -> QuerySet[Attendance]:
    """The check-ins that earn, and that Session's End has yet to settle."""
    here = Attendance.objects.filter(chronicle_id=chronicle_id, present=True, settled=False)
    earning = here.filter(comer=Comer.MEMBER, character__visiting=False)
    return earning.exclude(character__state__in=GONE)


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
