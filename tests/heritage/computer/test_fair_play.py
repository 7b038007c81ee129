"""The computer is handed the true state, and must play as if it had seen only its own seat."""

from functools import cache
from random import Random

import pytest

from chronicle.rulebooks.shelf import rulebook
from heritage.cards.box import the_box
from heritage.computer.rules import choosing
from heritage.computer.rules.choosing import choose
from heritage.computer.rules.imagining import imagined
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.state import Ancilla, Arming
from heritage.engine.rules.turns import start, step

BOX = the_box()


@cache
def positions():
    """Every position of a four-player game with half of the deck elevated."""
    clans, dice, found = list(BOX.clans), Random(1).randrange, []
    worn = {
        key: Ancilla(key, clans[n % len(clans)]) for n, key in enumerate(list(BOX.characters)[::2])
    }
    state, _ = start(BOX, Setup(rulebook("table").heritage, [Entrant()] * 4, worn), dice)
    while state.to_act is not None:
        found.append((state, move_in(state, len(found))))
        state, _ = step(BOX, state, state.to_act, found[-1][1], dice)
    return found


def move_in(state, seed):
    return choose(BOX, state, state.to_act, Random(seed).randrange)


def rivals(state):
    return [state.seats[place] for place in state.rivals_of(state.to_act)]


def deal_rivals_other_hands(state, luck):
    for seat in rivals(state):
        cards, held = seat.hand + seat.deck, len(seat.hand)
        luck.shuffle(cards)
        seat.hand, seat.deck = cards[:held], cards[held:]
        seat.armed = {key: Arming() for key in seat.hand if BOX.schemes[key].reacts_to}


def disarm_rivals(state, luck):
    for seat in rivals(state):
        seat.armed = {}


def shuffle_every_deck(state, luck):
    for deck in (state.deck, *(seat.deck for seat in state.seats)):
        luck.shuffle(deck)


def altered(secret):
    """But for the few in which the choice before her shows her the cards that were changed."""
    for seed, (state, move) in enumerate(positions()):
        other = state.copy()
        secret(other, Random(seed))
        shown = (legal_moves(BOX, each, state.to_act) for each in (state, other))
        if other != state and next(shown) == next(shown):
            yield seed, state, other, move


SECRETS = pytest.mark.parametrize(
    "secret", [deal_rivals_other_hands, disarm_rivals, shuffle_every_deck]
)


@SECRETS
def test_its_move_does_not_depend_on_what_it_may_not_know(secret):
    compared = [(move, move_in(other, seed)) for seed, _, other, move in altered(secret)]

    assert len(compared) > 100
    assert [pair for pair in compared if pair[0] != pair[1]] == []


@SECRETS
def test_nor_does_the_picture_that_it_thinks_about(secret):
    for seed, state, other, _ in altered(secret):
        one, two = (
            imagined(BOX, each, state.to_act, Random(seed).randrange) for each in (state, other)
        )
        assert one == two


def test_those_comparisons_would_catch_a_computer_that_peeked(monkeypatch):
    pairs = list(altered(shuffle_every_deck))
    monkeypatch.setattr(choosing, "imagined", lambda box, state, place, dice: state)

    assert any(move_in(state, seed) != move_in(other, seed) for seed, state, other, _ in pairs)


def test_the_same_dice_give_the_same_move_and_the_state_is_left_alone():
    for seed, (state, move) in list(enumerate(positions()))[::5]:
        before = state.copy()

        assert move_in(state, seed) == move
        assert state == before
