"""Whole games of random moves, with cards made at random from the whole vocabulary."""

import json
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heritage.cards.rules import vocabulary as words
from heritage.cards.rules.kinds import Boon, Box, Mission, Person, Scheme
from heritage.cards.rules.vocabulary import FACTIONS, TYPES, Count, Effect, Need, Star, Who
from heritage.engine.rules import asking
from heritage.engine.rules.effects import VERBS
from heritage.engine.rules.legality import legal_moves, obstacle
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.sight import events_for, seen_by
from heritage.engine.rules.soundness import faults
from heritage.engine.rules.state import Ancilla, Kin, Move, load, store
from heritage.engine.rules.telling import option_label, question, told
from heritage.engine.rules.turns import start, step
from tests.support.small_box import CLANS, NAMES, SMALL, begun, rules

PRINTED = sorted(VERBS.keys() - {"bid", "clan", "oust", "boon", "react"})
SIDES = get_args(Who.__annotations__["side"])
COUNTS = get_args(Count.__annotations__["of"])
LONGEST_GAME = 3000


def any_effects(rng, most):
    def who():
        being = (rng.choice(get_args(words.Quality)),) if rng.random() < 0.2 else ()
        return Who(rng.choice(SIDES), being)

    def effect():
        flags = {flag: rng.random() < 0.2 for flag in ("each", "may", "cost")}
        per = Count(rng.choice(COUNTS), who()) if rng.random() < 0.2 else None
        return Effect(rng.choice(PRINTED), rng.randint(1, 2), who(), per=per, most=3, **flags)

    return tuple(effect() for _ in range(rng.randint(1, most)))


def any_box(rng):
    def person(n):
        marks = [TYPES, ("calm", "cruel"), ("high", "low"), (*FACTIONS, "many")]
        stars = (Star(1, Count(rng.choice(COUNTS))),)
        return Person(f"C{n}", *map(rng.choice, marks), "", any_effects(rng, 2), stars)

    def scheme(clan):
        reacts = get_args(words.Trigger) if clan and rng.random() < 0.4 else ()
        shield = (Effect("cancel"),) if reacts and rng.random() < 0.5 else ()
        needs = tuple(rng.choices(TYPES, k=rng.randint(0, 1)))
        return Scheme("S", needs, shield + any_effects(rng, 4), clan, reacts)

    needs = (Need(Count(), least=3),)
    return Box(
        SMALL.clans,
        {f"c{n}": person(n) for n in range(rng.choice([3, 12, 40]))},
        {f"s{clan}{n}": scheme(clan) for clan in (*CLANS, "") for n in range(6 if clan else 2)},
        {f"m{n}": Mission("M", needs, n % 2, claim=() if n < 3 else None) for n in range(5)},
        {f"b{n}": Boon("B", effects=any_effects(rng, 2)) for n in range(3)},
    )


def any_game(rng, house):
    box = any_box(rng)
    elevated = {
        key: Ancilla(key, rng.choice(CLANS)) for key in box.characters if rng.random() < 0.3
    }
    entrants = [Entrant(standing=rng.randint(0, 1)) for _ in range(rng.randint(2, 4))]
    return box, Setup(house, entrants, elevated, list(box.missions), live=rng.random() < 0.5)


def any_move(rng, box, state):
    """Now and then somebody arms or disarms, whoever's turn it is."""
    place = rng.randrange(len(state.seats))
    held = [key for key in state.seats[place].hand if box.schemes[key].reacts_to]
    if held and rng.random() < 0.2:
        do = rng.choice(["arm", "ask" if state.live else "arm", "disarm"])
        return place, Move(do, rng.choice(held))
    return state.to_act, rng.choice(legal_moves(box, state, state.to_act))


def conceivable(box, state):
    seat = state.seats[state.to_act]
    line = [kin.card for kin in seat.line]
    yield Move("end")
    yield from (Move("recruit", card, by) for card in state.row for by in line)
    yield from (Move("scheme", key, by) for key in (*seat.hand, *box.open_schemes) for by in line)
    yield from (Move(do, key) for do in ("claim", "fulfil") for key in box.missions)


def through_postgresql(state):
    """Its jsonb puts an object's keys in order of length."""

    def reordered(pairs):
        return dict(sorted(pairs, key=lambda pair: (len(pair[0]), pair[0])))

    return load(json.loads(json.dumps(store(state)), object_pairs_hook=reordered))


HOUSE_RULES = st.builds(
    rules,
    rounds=st.integers(2, 6),
    row_costs=st.sampled_from([(2, 1), (), (5, 5, 5, 5)]),
    leader_power=st.sampled_from([3, 0, 10]),
    most_childer=st.sampled_from([3, 1]),
    highest_step=st.sampled_from([5, 0]),
    allies_count=st.booleans(),
    elevated_open=st.booleans(),
)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**9), HOUSE_RULES)
def test_every_game_stays_sound_can_be_told_and_ends(seed, house):
    rng = Random(seed)
    box, setup = any_game(rng, house)
    state, _ = start(box, setup, rng.randrange)
    for _ in range(LONGEST_GAME):
        assert faults(box, state) == []
        if state.phase == "over":
            break
        legal, seen = legal_moves(box, state, state.to_act), seen_by(state, state.to_act)
        if state.pending:
            assert question(box, seen, NAMES).endswith("?")
            assert all(option_label(box, seen, move.what, NAMES) for move in legal)
        else:
            moves = conceivable(box, state)
            assert set(legal) == {m for m in moves if not obstacle(box, state, state.to_act, m)}
        before = store(state)
        after, events = step(box, state, *any_move(rng, box, state), rng.randrange)
        assert store(state) == before
        assert all(map(int.__le__, envoys(after), envoys(state)))
        assert all(told(box, after, each, NAMES).endswith(".") for each in events_for(events, 0))
        state = after
    assert state.phase == "over"


def envoys(state):
    return map(sum, zip(*state.courts.values(), strict=True))


@pytest.mark.parametrize("seed", range(4))
def test_stored_moves_and_dice_replay_to_the_same_game_through_postgresql(seed):
    rng, rolls, steps = Random(seed), [], []

    def dice(n):
        rolls.append(rng.randrange(n))
        return rolls[-1]

    box, setup = any_game(rng, rules(rounds=4))
    state, _ = start(box, setup, dice)
    while state.phase != "over":
        place, move = any_move(rng, box, state)
        legal = legal_moves(box, state, place)
        state, events = step(box, state, place, move, dice)
        steps.append((place, move, legal, events))

    again, _ = start(box, setup, lambda n: rolls.pop(0))
    for place, move, legal, events in steps:
        again = through_postgresql(again)
        assert legal_moves(box, again, place) == legal
        again, replayed = step(box, again, place, move, lambda n: rolls.pop(0))
        assert replayed == events
    assert (through_postgresql(again), rolls) == (state, [])


def test_every_verb_of_the_vocabulary_is_played_and_can_be_asked_about():
    worded = {*asking.ON_CHARACTERS, *asking.QUESTIONS, "react", "pay", "envoy", "oust"}
    assert set(get_args(words.Verb)) == VERBS.keys() == worded


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda state: state.seats[0].line.append(Kin("p0", "ash")), "p0 is in 2 places"),
        (lambda state: state.deck.remove("spy"), "62 characters were dealt, and 61"),
        (lambda state: state.seats[1].hand.pop(), "Seat 1: she was dealt 12 schemes"),
        (lambda state: state.courts.update(prague=(1, 0, 0, 0)), "envoys of the east"),
        (lambda state: state.reserved.update(spy=0), "spy is reserved"),
        (lambda state: setattr(state, "marker", 7), "marker rests on 7"),
        (lambda state: setattr(state.seats[0].line[0], "power", -1), "-1 Power"),
    ],
)
def test_a_spoiled_state_is_found_out(spoil, fault):
    state = begun([Entrant("ash"), Entrant("birch")])
    assert faults(SMALL, state) == []
    spoil(state)
    assert fault in " ".join(faults(SMALL, state))
