"""Games of Heritage, made and played through the real services."""

import random
from itertools import count

from django.db import transaction

from heritage.cards.box import the_box
from heritage.computer.rules.choosing import at_random
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.state import SKIP, Move, store
from heritage.matches import record, seats, services
from heritage.matches.computing import play_on
from heritage.matches.keeping import held, keep
from heritage.matches.models import Match
from heritage.matches.reading import chairs_of, place_of, stamp_of, state_of
from tests.support.game import Game, fresh

_numbers = count(1)


def heritage_game(slug="canyon", **settings):
    return Game(slug, systems=["heritage"], **settings)


def seeded(seed=1):
    return random.Random(seed).randrange


def a_legacy(host, name=None):
    return services.open_legacy(host, name or f"Legacy {next(_numbers)}")


def a_match(host, *guests, legacy=None, computers=None, seed=1, **terms):
    """Dealt, with clans at random. Seats are drawn by lot: ask `place_of` or `match.waits_for`.

    With no guests she plays one computer. `terms` are `begin_match`'s.
    """
    dice = seeded(seed)
    computers = int(not guests) if computers is None else computers
    terms = {"clans_dealt": True, "dice": dice, "mind": at_random} | terms
    legacy = legacy or a_legacy(host)
    match = services.begin_match(host, legacy, invited=guests, computers=computers, **terms)
    for guest in guests:
        seats.sit_down(guest, match, dice=dice)
    # The services leave this for the commit, which most tests never reach.
    play_on(match, present=host, dice=dice, mind=at_random)
    return fresh(match)


def move(member, match, what, **options):
    """One move from an up-to-date page. Returns the match as it then stands."""
    match = fresh(match)
    services.act(member, match, what, stamp=stamp_of(match, place_of(member, match)), **options)
    return fresh(match)


def any_move(match):
    state = state_of(match)
    return legal_moves(the_box(), state, state.to_act)[0]


def play(match, until=lambda state: False, seed=1):
    """Play every seat at random, quickly, to the end or until the state is as wanted.

    Nobody declines a vampire's status after the last round. Returns the match as it then stands.
    """
    dice, run = seeded(seed), []
    with transaction.atomic():
        match = held(match.chronicle_id, match.pk)
        state = state_of(match)
        while (place := state.to_act) is not None and not until(state):
            chosen = at_random(the_box(), state, place, dice)
            if state.phase == "legacy" and chosen == Move("choose", SKIP):
                moves = legal_moves(the_box(), state, place)
                chosen = next((each for each in moves if each != chosen), chosen)
            run.append(record.played(state, place, chosen, dice))
            state = run[-1].state
        if run:
            keep(match, run, None, None)
    return fresh(match)


def to_turn_of(member, match, round=1):
    """Play on to the start of her turn in that round, or the first after it."""
    place = place_of(member, match)

    def hers(state):
        begun = state.pending or state.recruited or state.schemed
        return state.phase == "play" and state.turn == place and state.round >= round and not begun

    return play(match, hers)


def rig(match, change):
    """Have `change` alter the stored state in place. Such a game no longer replays."""
    match = fresh(match)
    state = state_of(match)
    change(state)
    waits_for = None if state.to_act is None else chairs_of(match)[state.to_act].sitter
    Match.objects.filter(pk=match.pk).update(state=store(state), waits_for=waits_for)
    return fresh(match)
