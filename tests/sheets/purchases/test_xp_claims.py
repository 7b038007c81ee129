"""Claimed awards, and the monthly cap."""

import re
from datetime import date
from decimal import Decimal

import pytest

from chronicle.refusal import Refusal
from sheets.experience.claims import approve_claim, claim_xp
from sheets.experience.services import award_xp, today
from sheets.purchases.requests import withdraw
from tests.sheets.purchases.steps import house_rule, undo, unspent
from tests.support.filling import fill, words
from tests.support.game import fresh

MARCH, APRIL = date(2020, 3, 31), date(2020, 4, 1)


def award(game, characters, amount, day, **terms):
    terms |= {"category": "Story", "earned_on": day, "reason": "A game"}
    award_xp(game.storyteller, characters, Decimal(amount), **terms)
    return game.last_entry()


def claims(game, character, amount, day, note="A game"):
    terms = {"amount": Decimal(amount), "category": "Story", "earned_on": day, "note": note}
    return claim_xp(game.player, character, **terms)


def test_a_claim_gives_nothing_until_it_is_approved(either):
    ada = either.character()
    typed = {"amount": "1.5", "earned_on": "2020-03-31", "note": "Set up the hall"}
    fill(either.client(either.player), either.url("new_xp_claim", ada.pk), **typed)
    assert unspent(ada) == 0
    fill(either.client(either.storyteller), either.url("queue"))
    assert (fresh(ada).xp_earned, unspent(ada)) == (Decimal("1.5"), Decimal("1.5"))
    assert either.last_entry().reason == "Set up the hall"
    undo(either, either.last_entry())
    assert unspent(ada) == 0
    assert "Set up the hall" not in words(
        either.client(either.storyteller).get(either.url("queue"))
    )
    assert either.differences() == []


def test_a_claim_cannot_be_for_a_date_to_come(game):
    with pytest.raises(Refusal, match="still to come"):
        claims(game, game.character(), 1, date(8000, 1, 1))


def test_the_cap_goes_by_the_date_earned_and_forgets_a_reversed_award(game):
    house_rule(game, "monthly_cap", 6)
    ada = game.character(xp=30)
    march = award(game, [ada], 5, MARCH)
    award(game, [ada], 6, APRIL)
    with pytest.raises(Refusal, match="March 2020 is 6 XP: Ada has room for 1"):
        award(game, [ada], 2, MARCH)
    undo(game, march)
    award(game, [ada], 6, MARCH)
    award(game, [ada], 6, None)
    assert award(game, [ada], 1, MARCH, past_cap="override").override


def test_an_award_to_many_can_give_each_only_what_fits(game):
    house_rule(game, "monthly_cap", 6)
    ada, bea, cy = (game.character(name) for name in ("Ada", "Bea", "Cy"))
    award(game, [ada], 5, MARCH)
    award(game, [bea], 6, MARCH)
    typed = {"amount": 3, "earned_on": MARCH, "reason": "A game", "past_cap": "trim"}
    everyone = [ada.pk, bea.pk, cy.pk]
    page = fill(game.client(game.storyteller), game.url("award"), characters=everyone, **typed)
    assert "The cap left Ada 1 and Bea 0." in words(page)
    assert [unspent(each) for each in (ada, bea, cy)] == [6, 6, 3]


def test_a_claim_meets_the_cap_again_on_approval(game):
    house_rule(game, "monthly_cap", 6)
    ada = game.character()
    first, second = claims(game, ada, 4, MARCH), claims(game, ada, 4, MARCH, "The door")
    approve_claim(game.storyteller, first)
    assert "room for 2" in words(game.client(game.storyteller).get(game.url("queue")))
    with pytest.raises(Refusal, match="room for 2"):
        approve_claim(game.storyteller, second)
    with pytest.raises(Refusal, match="needs a reason"):
        approve_claim(game.storyteller, second, override=True)
    approve_claim(game.storyteller, second, override=True, reason="She ran the door")
    assert unspent(ada) == 8


def queue_and_doubted(game):
    page = game.client(game.storyteller).get(game.url("queue"))
    assert 'data-tick="input:not([data-doubted])">All' in page.text
    return words(page), [int(pk) for pk in re.findall(r'value="c(\d+)" data-doubted', page.text)]


def test_the_same_claim_cannot_wait_twice(game):
    ada = game.character()
    first = claims(game, ada, 2, MARCH)
    with pytest.raises(Refusal, match="already waiting"):
        claims(game, ada, 2, MARCH)
    withdraw(game.player, first)
    assert claims(game, ada, 2, MARCH).is_pending


def test_a_claim_like_an_award_or_an_earlier_claim_is_left_out_of_all(game):
    ada, bea = game.character(), game.character("Bea")
    day = today(game.storyteller.chronicle)
    first, second = claims(game, ada, 2, day), claims(game, ada, 2, day, "A game!")
    claims(game, bea, 2, day)
    said, doubted = queue_and_doubted(game)
    assert "An earlier claim" in said and doubted == [second.pk]
    approve_claim(game.storyteller, first)
    paid = game.last_entry()
    said, doubted = queue_and_doubted(game)
    assert "already has an award" in said and doubted == [second.pk]
    undo(game, paid)
    assert queue_and_doubted(game)[1] == []


@pytest.mark.parametrize("day", [date(1994, 3, 3), date(200, 1, 1)])
def test_a_claim_from_before_she_was_made_is_left_out_of_all(game, day):
    ada = game.character()
    early = claims(game, ada, 2, day)
    said, doubted = queue_and_doubted(game)
    assert "before she was made" in said and doubted == [early.pk]
    its_page = game.client(game.storyteller).get(game.url("xp_claim", ada.pk, early.pk))
    assert "before she was made" in words(its_page)
