"""A legacy with one game behind it, and a second that waits for the first player."""

from collections.abc import Callable
from random import Random

from django.db import transaction

from chronicle.models import Member
from desk.demo.past import Troupe
from heritage.cards.box import the_box
from heritage.computer.rules.choosing import choose
from heritage.engine.rules.state import State
from heritage.matches import record, seats, services
from heritage.matches.keeping import held, keep
from heritage.matches.models import Legacy, Match
from heritage.matches.reading import place_of, state_of

PLAYED_IN = "penance"


def play(troupe: Troupe, rng: Random) -> None:
    if troupe.chronicle().slug != PLAYED_IN:
        return
    first, *others = (member for member, _ in troupe.players[:2])
    legacy = services.open_legacy(first, "The Long Night")
    _play(_begin(first, others, legacy, rng, computers=2 - len(others)), rng, lambda state: False)
    # Her only rival is the computer, so a visitor can play this one to its end.
    match = _begin(first, [], legacy, rng, computers=2)
    hers = place_of(first, match)
    _play(match, rng, lambda state: state.round == 4 and state.to_act == state.turn == hers)


def _begin(
    host: Member, guests: list[Member], legacy: Legacy, rng: Random, computers: int
) -> Match:
    match = services.begin_match(
        host, legacy, invited=guests, computers=computers, clans_dealt=True, dice=rng.randrange
    )
    for guest in guests:
        seats.sit_down(guest, match, dice=rng.randrange)
    return Match.objects.get(pk=match.pk)


@transaction.atomic
def _play(match: Match, rng: Random, until: Callable[[State], bool]) -> None:
    """The computer thinks for the members too."""
    match = held(match.chronicle_id, match.pk)
    state, run = state_of(match), []
    while (place := state.to_act) is not None and not until(state):
        move = choose(the_box(), state, place, rng.randrange)
        run.append(record.played(state, place, move, rng.randrange))
        state = run[-1].state
    # Whoever had the first move may have the next, and must still be told of it.
    match.waits_for = None
    keep(match, run, None, None)
