"""The computer's turns. It thinks outside the lock, and keeps a turn only if nothing has moved."""

import logging
from collections.abc import Callable

from django.db import transaction
from django.db.models import Q, QuerySet

from chronicle.models import Member, Role, System
from heritage.cards.box import the_box
from heritage.cards.rules.kinds import Box
from heritage.computer.rules.choosing import choose
from heritage.engine.rules.play import Dice
from heritage.engine.rules.state import Move, State
from heritage.matches import record
from heritage.matches.keeping import held, keep, show
from heritage.matches.models import Match, Stage
from heritage.matches.reading import chairs_of, state_of

logger = logging.getLogger(__name__)

Mind = Callable[[Box, State, int, Dice], Move]


def answer(match: Match, present: Member, dice: Dice | None = None, mind: Mind = choose) -> None:
    """After a member's act, which stands whatever befalls the computer."""
    try:
        play_on(match, present=present, dice=dice, mind=mind)
    except Exception:
        logger.exception("The computer could not move in match %s", match.pk)


def awaiting_the_computer() -> QuerySet[Match]:
    gone = Q(waits_for__active=False) | Q(waits_for__user=None) | Q(waits_for__role=Role.AUDITOR)
    return Match.objects.filter(gone, stage=Stage.PLAYING)


def left_to_the_computer() -> list[int]:
    """For the due task: after a crash, or when the member whose move it is has gone."""
    found = awaiting_the_computer().values_list("pk", "chronicle__systems")
    return [pk for pk, systems in found if System.HERITAGE in systems]


def catch_up(pk: int) -> None:
    match = Match.objects.get(pk=pk)
    if play_on(match):
        return
    # A member who had gone is back, and the move is hers after all.
    with transaction.atomic():
        match = held(match.chronicle_id, pk)
        if match.stage == Stage.PLAYING and not match.waits_for_id:
            show(match, None)


def play_on(
    match: Match, *, present: Member | None = None, dice: Dice | None = None, mind: Mind = choose
) -> bool:
    """Play until a member must move, and say whether anything was played.

    Someone `present` is waiting for her page, so a game with no member left is not played then.
    """
    moved = False
    while found := Match.objects.filter(pk=match.pk, stage=Stage.PLAYING).first():
        if present and not any(chair.sitter for chair in chairs_of(found)):
            break
        if not (run := _think(found, dice or record.chance, mind)):
            break
        with transaction.atomic():
            now = held(found.chronicle_id, found.pk)
            if (now.length, now.version) == (found.length, found.version):
                keep(now, run, None, present)
                moved = True
    return moved


def _think(match: Match, dice: Dice, mind: Mind) -> list[record.Played]:
    """One seat's moves, up to the point at which it is another's."""
    state, run = state_of(match), []
    place = state.to_act
    if place is None or chairs_of(match)[place].sitter:
        return []
    while state.to_act == place:
        run.append(record.played(state, place, mind(the_box(), state, place, dice), dice))
        state = run[-1].state
    return run
