"""Each card is tried in crowded positions until every one of its effects has been seen to act."""

import random
from dataclasses import replace
from functools import cache

import pytest

from chronicle.rulebooks.shelf import rulebook
from heritage.cards.box import the_box
from heritage.cards.rules.vocabulary import HARMS, Effect, Who
from heritage.engine.rules import effects
from heritage.engine.rules.play import Play
from heritage.engine.rules.scoring import score
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.state import DECISIVE, SKIP, Ancilla, Kin, Task
from heritage.engine.rules.turns import start

BOX = the_box()
# These choose or reveal, and leave the table as it was.
ONLY_TELL = ("pick", "name", "spot", "look", "foresee")
SEEDS = range(60)


@cache
def crowded(seed):
    chance = random.Random(seed)
    entrants = [Entrant(clan) for clan in chance.sample(sorted(BOX.clans), 3)]
    state, _ = start(BOX, Setup(rulebook("table").heritage, entrants, {}), chance.randrange)
    state.deck = [card for card in state.deck if card != DECISIVE]
    state.marker, state.round = chance.randint(-4, 4), 8
    for court in state.courts:
        state.courts[court] = tuple(chance.randint(0, 1) for _ in range(4))
    for seat in state.seats:
        seat.step, seat.fulfilled = chance.randint(0, 4), BOX.generic_missions[: seed % 4]
        seat.line[0].power = chance.randint(2, 8)
        for n in range(8):
            kin = Kin(state.deck.pop(), seat.line[(n + 1) // 2].card, power=chance.randint(0, 4))
            kin.infamy = chance.randint(0, 2) if seed % 3 else 0
            kin.torpid, kin.exhausted = (
                chance.random() < seed % 4 / 10,
                chance.random() < seed % 5 / 8,
            )
            seat.line.append(kin)
            if chance.random() < 0.5:
                kin.ally = n >= 4 and seed % 2 == 0
                state.ancillae[kin.card] = Ancilla("Elder", "other" if kin.ally else seat.clan)
    return state


def with_bearer(seed, card=None):
    """A copy, and one of the first seat's followers, who is that card if one is named."""
    state = crowded(seed).copy()
    line = state.seats[0].line
    bearer = line[1 + seed % 8]
    if card and card != bearer.card:
        if card in state.row or any(kin.card == card for kin in state.everyone()):
            return None, None
        for kin in line:
            kin.under = card if kin.under == bearer.card else kin.under
        bearer.card = card
    return state, bearer


def acting(state, wanted, **context):
    """Which of the effects did something, taking the first option of each choice."""
    play, acted = Play(BOX, state, lambda sides: 0), set()
    play.begin(0, wanted, **context)
    chain = state.chains
    while any(task.chain >= chain for task in state.pending):
        task, before, said = state.pending[-1], state.copy(), len(play.events)
        before.pending.pop()
        effects.choose(play, (effects.options(BOX, state) or [SKIP])[0])
        told = task.effect.do in ONLY_TELL and len(play.events) > said
        if told or state != before:
            acted |= {n for n, each in enumerate(wanted) if each is task.effect}
    return acted


def idle(wanted, attempts):
    left = set(range(len(wanted)))
    for acted in attempts:
        if not (left := left - acted):
            break
    return [wanted[n] for n in left]


def tried_as_scheme(seed, scheme):
    state, leader = with_bearer(seed)
    members = [leader.card, *(k.card for k in state.seats[0].line if k.under == leader.card)]
    context = {"source": leader.card, "coterie": tuple(members)}
    if scheme.reacts_to:
        harmed = scheme.reacts_to[0] in HARMS
        that = state.seats[0 if harmed else 1].line[-1].card
        context |= {"that": that, "rival": 1, "reacting": True}
        if harmed:
            context["shields"] = that
            state.pending.append(Task(1, Effect(scheme.reacts_to[0]), -1, target=that))
    return acting(state, scheme.effects, **context)


@pytest.mark.parametrize("key", BOX.schemes)
def test_every_effect_of_a_scheme_acts_in_some_position(key):
    scheme = BOX.schemes[key]
    assert any(each.do not in ONLY_TELL for each in scheme.effects)
    assert idle(scheme.effects, (tried_as_scheme(seed, scheme) for seed in SEEDS)) == []


def positions(key):
    """With her, or someone who has that boon, elevated in the first seat's bloodline."""
    for seed in SEEDS:
        state, bearer = with_bearer(seed, key if key in BOX.characters else None)
        if state:
            state.ancillae[bearer.card] = Ancilla("Her", state.seats[0].clan)
            yield state, bearer.card


def starred(key, state, card):
    def points():
        return sum(part.amount for part in score(BOX, state, 0) if part.label == "Her")

    if key == card:
        return points()
    without = points()
    state.ancillae[card] = replace(state.ancillae[card], boons=(key,))
    return points() - without


@pytest.mark.parametrize("key", [*BOX.characters, *BOX.boons])
def test_every_ability_and_boon_acts_or_scores_in_some_position(key):
    card = BOX.characters.get(key) or BOX.boons[key]
    attempts = (acting(state, card.effects, source=her) for state, her in positions(key))
    assert card.effects or card.stars
    assert idle(card.effects, attempts) == []
    assert any(starred(key, *each) for each in positions(key)) if card.stars else card.effects


def test_an_effect_that_can_find_nobody_is_caught():
    wanted = (Effect("draw"), Effect("steal", who=Who("rivals", ("high", "low"))))
    attempts = (acting(crowded(seed).copy(), wanted) for seed in range(3))
    assert idle(wanted, attempts) == [wanted[1]]
