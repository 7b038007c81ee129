"""A storyteller answers for her own character when no colleague can see that character."""

import pytest

from chronicle.members import services as members
from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.plots.shutting import let_back_in, shut_out
from downtime.queue import joins as filed_actions
from downtime.queue.rules import Standing
from sheets.beast import trials
from sheets.beast.frenzy import provoke
from sheets.beast.models import Peril
from sheets.blood.giving import give_blood
from sheets.purchases.requests import NOT_HER_OWN
from sheets.queries import joins as open_queries
from sheets.queries import services as queries
from sheets.queries.models import Move
from tests.downtime.effects.steps import xp
from tests.downtime.queue.steps import answer, file, standing
from tests.sheets.history.steps import award
from tests.sheets.items.steps import Shop
from tests.sheets.purchases.steps import BRAWL, approves, asks
from tests.support.filling import words
from tests.support.game import fresh
from tests.support.periods import opened


@pytest.fixture
def second(game):
    return game.member("second", Role.STORYTELLER)


@pytest.fixture
def unseen(game, second):
    """The colleague who could see her has left."""
    means = {"xp": 9, "purse": 600_00, "traits": {"Streetwise": 3}}
    hers = game.character("Own", player=game.storyteller, **means)
    third = game.member("third", Role.STORYTELLER)
    shut_out(game.storyteller, second, hers)
    members.remove(game.storyteller, third)
    return hers


@pytest.fixture
def seen(game, second):
    return game.character("Other", player=game.storyteller, xp=9)


def test_she_approves_a_purchase_that_no_colleague_can_see(game, unseen, seen):
    stuck, left = asks(game, unseen, BRAWL), asks(game, seen, BRAWL)
    assert words(game.client(game.storyteller).get(game.url("queue"))).count(NOT_HER_OWN) == 1
    approves(game, stuck)
    assert game.last_entry().own_character
    with pytest.raises(Refusal, match="another storyteller"):
        approves(game, left)


def test_a_colleague_who_is_let_back_in_answers_again(game, second, unseen):
    let_back_in(game.storyteller, second, "character", unseen.pk)
    with pytest.raises(Refusal, match="another storyteller"):
        approves(game, asks(game, unseen, BRAWL))


def test_she_excuses_a_test_that_no_colleague_can_see(game, unseen):
    trial = provoke(game.narrator, unseen, Peril.FEAR, "A torch")
    trials.overrule(game.storyteller, trial, shown=trial.stage, reason="It was out")
    assert fresh(trial).stage == "dropped" and game.last_entry().own_character


def test_she_records_a_gift_of_blood_that_no_colleague_can_see(game, unseen):
    give_blood(game.storyteller, unseen, game.character(), 1, scene="Forced", at_once=True)
    assert game.last_entry().own_character


def test_she_rules_on_a_query_that_no_colleague_can_see(game, unseen, seen):
    teller = game.storyteller
    stuck, _ = (queries.ask(teller, her, award(game, 1, her), "Right?") for her in (unseen, seen))
    assert [each.url for each in open_queries.waiting_for(teller)] == [game.url("query", stuck.pk)]
    queries.answer(teller, stuck, Move.RULE, "It stands.")
    assert game.last_entry().own_character


def test_she_buys_equipment_that_no_colleague_can_see(game, unseen):
    shop = Shop(game)
    shop.approve(shop.buy(unseen, "Unregistered pistol", "Streetwise"))
    assert game.last_entry().own_character


def test_she_answers_an_action_that_no_colleague_can_see(game, unseen, seen):
    teller, period = game.storyteller, opened(game)
    stuck, left = file(unseen, period), file(seen, period)
    assert (standing(teller, stuck), standing(teller, left)) == (Standing.UNANSWERED, Standing.OWN)
    assert [each.what for each in filed_actions.waiting_for(teller)] == ["Answer 1 filed action"]
    xp(game, answer(teller, stuck), 1)
    with pytest.raises(Refusal, match="another storyteller"):
        answer(teller, left)
