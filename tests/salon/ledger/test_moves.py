"""Earning, paying, ceding and losing a level."""

import pytest

from chronicle.models import Notice, Role
from chronicle.refusal import Refusal
from salon.ledger import ceding, joins, staff
from salon.ledger.models import Stage
from sheets.endings.services import announce
from sheets.experience.holding import xp_held
from sheets.models import State
from sheets.purchases.services import ask
from tests.salon.ledger.steps import becomes, earns, edits, falls, holder, level, pays, undo
from tests.support.filling import form_on, words
from tests.support.game import fresh, post


@pytest.fixture
def ada(game):
    return holder(game, "Ada", player=game.player, Street=5)


@pytest.fixture
def bea(game):
    return holder(game, "Bea", player=game.member("rival"), Street=4)


def test_an_earned_level_reserves_its_seat_and_counts_once_paid(game, bea):
    cy = holder(game, "Cy", Street=4)
    earns(game, bea, "Street")
    assert level(bea, "Street") == (4, 1)
    assert "earned Street 5" in Notice.objects.filter(member=bea.player).latest("pk").text
    with pytest.raises(Refusal, match="Street 5 is full"):
        earns(game, cy, "Street")
    pays(game, bea, "Street")
    assert level(bea, "Street") == (5, 0)
    assert not game.differences()


def test_an_override_may_overfill_a_level_and_she_can_then_pay(game, ada, bea):
    entry = earns(game, bea, "Street", override=True)
    assert entry.override and "Street 5 is full" in entry.detail["departures"][0]
    pays(game, bea, "Street")
    assert level(bea, "Street") == (5, 0)


def test_only_a_storyteller_grants_and_not_to_her_own_character(game):
    own = holder(game, "Own", player=game.storyteller)
    with pytest.raises(Refusal, match="Only a storyteller"):
        staff.grant(game.narrator, own, "Street", reason="A gift")
    assert earns(game, own, "Street").own_character
    game.member("colleague", Role.STORYTELLER)
    with pytest.raises(Refusal, match="another storyteller"):
        earns(game, own, "Street")


def test_a_fall_takes_what_she_had_earned_and_frees_the_xp_held_for_it(game, bea):
    earns(game, bea, "Street")
    ask(bea.player, bea, ("influence", "Street"))
    fell = falls(game, bea, "Street")
    assert (level(bea, "Street"), xp_held(bea)) == ((3, 0), 0)
    undo(game, fell)
    assert (level(bea, "Street"), xp_held(bea)) == ((4, 1), 12)
    assert not game.differences()


def test_staff_can_take_back_only_the_unpaid_level(game, bea):
    earns(game, bea, "Street")
    falls(game, bea, "Street", unpaid=True)
    assert level(bea, "Street") == (4, 0)


def test_she_cedes_her_highest_level_and_no_xp_comes_back(game, bea):
    earns(game, bea, "Street")
    ceding.cede(bea.player, bea, "Street")
    assert level(bea, "Street") == (4, 0)
    ceding.cede(bea.player, bea, "Street")
    assert (level(bea, "Street"), fresh(bea).xp_unspent) == ((3, 0), 99)
    with pytest.raises(Refusal, match="not yours"):
        ceding.cede(game.player, bea, "Street")


def test_an_heir_must_accept_and_then_pay(game, ada, bea):
    offer = ceding.offer(game.player, ada, "Street", bea)
    assert level(ada, "Street") == (5, 0)
    assert [each.what for each in joins.waiting_for(bea.player)] == ["Ada offers to cede Street 5"]
    with pytest.raises(Refusal, match="not yours"):
        ceding.accept(game.player, offer)
    ceding.accept(bea.player, offer)
    accepted = game.last_entry()
    assert (level(ada, "Street"), level(bea, "Street")) == ((4, 0), (4, 1))
    assert joins.waiting_for(bea.player) == []
    paid = pays(game, bea, "Street")
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, accepted)
    undo(game, paid)
    undo(game, accepted)
    assert (level(ada, "Street"), level(bea, "Street")) == ((5, 0), (4, 0))
    assert fresh(offer).is_open and not game.differences()


def test_her_history_does_not_say_who_plays_her_heir(game, ada, bea):
    ceding.accept(bea.player, ceding.offer(game.player, ada, "Street", bea))
    url = game.url("history", ada.pk)
    page = words(game.client(game.player).get(url))
    assert "Another player" in page and "Rival" not in page
    assert "Rival" in words(game.client(game.auditor).get(url))


def test_an_heir_further_down_rises_one_level_if_it_has_a_seat(game, ada, bea):
    cy = holder(game, "Cy", Street=3)
    offer = ceding.offer(game.player, ada, "Street", cy)
    with pytest.raises(Refusal, match="Street 4 is full"):
        ceding.accept(game.storyteller, offer)
    falls(game, bea, "Street")
    assert ceding.accept(game.storyteller, offer) == 4


def test_an_offer_tells_her_nothing_of_what_her_heir_holds(game, ada, bea):
    offer = ceding.offer(bea.player, bea, "Street", ada)
    url = game.url("cession", offer.pk)
    assert "Street 5" not in words(game.client(bea.player).get(url))
    assert "Ada already has Street 5" in words(game.client(game.player).get(url))
    with pytest.raises(Refusal, match="cannot raise her"):
        ceding.accept(game.player, offer)


@pytest.mark.parametrize(
    ("act", "stage"),
    [
        (lambda game, offer: ceding.decline(offer.heir.player, offer), Stage.DECLINED),
        (lambda game, offer: ceding.withdraw(game.player, offer), Stage.WITHDRAWN),
        (lambda game, offer: falls(game, offer.character, "Street"), Stage.LAPSED),
        (lambda game, offer: becomes(game, offer.character, State.RETIRED), Stage.LAPSED),
    ],
)
def test_a_closed_offer_cannot_be_accepted(game, ada, bea, act, stage):
    offer = ceding.offer(game.player, ada, "Street", bea)
    act(game, offer)
    with pytest.raises(Refusal, match=f"closed: {stage.value}"):
        ceding.accept(bea.player, offer)


def test_an_offer_of_a_level_that_was_edited_away_must_be_made_anew(game, ada, bea):
    offer = ceding.offer(game.player, ada, "Street", bea)
    edits(game, ada, {("influence", "Street"): 2})
    with pytest.raises(Refusal, match="offered anew"):
        ceding.accept(bea.player, offer)


def test_a_level_is_offered_to_one_heir_at_a_time_even_after_a_reversal(game, ada, bea):
    first = ceding.offer(game.player, ada, "Street", bea)
    with pytest.raises(Refusal, match="already offered"):
        ceding.offer(game.player, ada, "Street", bea)
    ceding.withdraw(game.player, first)
    withdrawn = game.last_entry()
    ceding.offer(game.player, ada, "Street", bea)
    undo(game, withdrawn)
    assert fresh(first).stage == Stage.LAPSED


def test_a_storyteller_does_not_cede_another_characters_level_to_her_own(game, ada):
    own = holder(game, "Own", player=game.storyteller)
    game.member("colleague", Role.STORYTELLER)
    with pytest.raises(Refusal, match="another storyteller"):
        ceding.offer(game.storyteller, ada, "Street", own)


def test_she_is_shown_a_deeper_fall_before_she_takes_it(game, ada, bea):
    client, url = game.client(game.player), game.url("cede_level", ada.pk) + "?sphere=Street"
    drawn = form_on(client.get(url))
    holder(game, "Cy", Street=4)
    page = post(client, url, drawn | {"note": "Tired of it"})
    assert "has just changed" in words(page) and "She falls past 4" in words(page)
    assert level(ada, "Street") == (5, 0)
    post(client, url, form_on(page))
    assert (level(ada, "Street"), game.last_entry().reason) == ((3, 0), "Tired of it")


def test_an_offer_lapses_only_when_its_heirs_end_is_announced(game, ada, bea):
    offer = ceding.offer(game.player, ada, "Street", bea)
    becomes(game, bea, State.DESTROYED)
    assert fresh(offer).is_open
    announce(game.storyteller, bea)
    assert (fresh(offer).stage, level(ada, "Street")) == (Stage.LAPSED, (5, 0))
    notice = Notice.objects.filter(member=game.player).latest("pk").text
    assert notice.startswith("Bea has left play, so Ada's offer of Street 5 has lapsed.")
    undo(game, game.last_entry())
    assert fresh(offer).is_open and game.differences() == []


def test_a_reversal_does_not_reopen_an_offer_to_an_heir_who_is_mourned(game, ada, bea):
    offer = ceding.offer(game.player, ada, "Street", bea)
    death = becomes(game, ada, State.DESTROYED)
    becomes(game, bea, State.DESTROYED)
    announce(game.storyteller, bea)
    undo(game, death)
    assert fresh(offer).stage == Stage.LAPSED
