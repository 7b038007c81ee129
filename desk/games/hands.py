"""Calling for a narrator. A raised hand is not game state."""

from django.db import transaction

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.games.boards import redraw
from desk.games.models import Game, Hand, Stage
from desk.games.planning import check_runs


@transaction.atomic
def raise_hand(member: Member, game: Game, *, need: str = "", where: str = "") -> Hand:
    lock(member.chronicle_id)
    if not Game.objects.filter(pk=game.pk, stage=Stage.OPEN).exists():
        raise Refusal("The doors are not open, so nobody is at the desk.")
    if Hand.objects.filter(game=game, member=member, up=True).exists():
        raise Refusal("Your hand is already up.")
    redraw(game, only=[member.pk])
    return Hand.objects.create(game=game, member=member, need=need, where=where, at=clock.now())


@transaction.atomic
def take_hand(staff: Member, game: Game, hand_id: int) -> None:
    """Say that she is on her way, so that no other narrator goes too."""
    check_runs(staff)
    hand = _raised(staff, game, hand_id)
    if hand.taken_by:
        raise Refusal(f"{hand.taken_by} is already on the way.")
    Hand.objects.filter(pk=hand.pk).update(taken_by=staff)


@transaction.atomic
def put_back_hand(staff: Member, game: Game, hand_id: int) -> None:
    check_runs(staff)
    Hand.objects.filter(pk=_raised(staff, game, hand_id).pk).update(taken_by=None)


@transaction.atomic
def lower_hand(member: Member, game: Game, hand_id: int) -> None:
    Hand.objects.filter(pk=_raised(member, game, hand_id).pk).update(up=False)


def _raised(member: Member, game: Game, hand_id: int) -> Hand:
    lock(member.chronicle_id)
    up = Hand.objects.filter(game=game, up=True, pk=hand_id)
    if not (hand := (up if member.runs_scenes else up.filter(member=member)).first()):
        raise Refusal("That hand is no longer up.")
    # Those behind her move up or down the line.
    line = Hand.objects.filter(game=game, up=True, pk__gte=hand.pk)
    redraw(game, only=list(line.values_list("member_id", flat=True)))
    return hand
