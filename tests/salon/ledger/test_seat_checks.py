"""Every path that sets Influence looks at the seats."""

from random import Random

import pytest

from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.creation import Template
from sheets.creation import services as drafts
from sheets.creation.dealing import deal
from sheets.models import State
from sheets.purchases.earning import earn
from sheets.purchases.services import approve, ask
from sheets.seats.reading import holders, overfilled
from tests.salon.ledger.steps import (
    becomes,
    earns,
    edits,
    falls,
    holder,
    house_rule,
    level,
    pays,
    undo,
)
from tests.support.drafts import submitted, written
from tests.support.filling import words

POLITICS = ("influence", "Politics")
FULL = "Politics 5 is full"
PICKS = {"influence:Politics": 3, "backgrounds:Resources": 0}


@pytest.fixture
def prince(game):
    return holder(game, "Prince", Politics=5)


def fill_three(game):
    return [holder(game, f"Alderman {n}", Politics=3) for n in range(3)]


def test_a_storyteller_character_needs_a_free_seat_however_the_sphere_is_spelt(game, prince):
    for name in ("Politics", "POLITICS"):
        with pytest.raises(Refusal, match=FULL):
            holder(game, "Pretender", traits={("influence", name): 5})


def test_a_draft_is_told_at_its_step_that_the_level_is_full(game):
    fill_three(game)
    draft = written(game, **PICKS)
    page = words(game.client(game.player).get(game.url("draft_step", draft.pk, "backgrounds")))
    assert "Politics 3 is full: all 3 of its seats are held or reserved. Lower it to 2" in page
    assert "Alderman" not in page
    with pytest.raises(Refusal, match="Politics 3 is full"):
        drafts.submit(game.player, draft, seen=draft.revision)


def test_approval_checks_a_seat_that_was_filled_while_the_draft_waited(game):
    draft = submitted(game, **PICKS)
    fill_three(game)
    with pytest.raises(Refusal, match="Politics 3 is full"):
        drafts.approve(game.storyteller, draft, seen=draft.revision)
    drafts.approve(game.storyteller, draft, seen=draft.revision, override=True, reason="Promised")
    assert game.last_entry().override
    assert [(each.sphere, each.level) for each in overfilled(game.chronicle)] == [("Politics", 3)]


def test_a_dealt_sheet_stays_out_of_full_levels(game):
    book, template = game.chronicle.book, Template(extra=6, favours=("Politics",))

    def highest(**terms):
        hands = (deal(book, ("influence",), template, Random(n), **terms) for n in range(30))
        return max(hand.traits.get(POLITICS, 0) for hand in hands)

    assert highest() > 2
    assert highest(closed=frozenset({("Politics", 3)})) == 2


def test_an_edit_overfills_only_as_an_override_which_the_ledger_flags(game, prince):
    ada = holder(game, "Ada", Politics=4)
    with pytest.raises(Refusal, match=FULL):
        edits(game, ada, {POLITICS: 5})
    assert edits(game, ada, {POLITICS: 5}, override=True).override
    assert "Overfilled" in words(game.client(game.auditor).get(game.url("ledger")))
    assert not edits(game, ada, {("influence", "Media"): 1}).override


def test_an_edit_cannot_lower_her_into_a_full_level(game, prince):
    fill_three(game)
    with pytest.raises(Refusal, match="Politics 3 is full"):
        edits(game, prince, {POLITICS: 3})


def test_an_edit_that_gives_an_earned_level_outright_uses_it_up(game):
    ada = holder(game, "Ada", Politics=4)
    earns(game, ada, "Politics")
    edits(game, ada, {POLITICS: 5})
    assert level(ada, "Politics") == (5, 0)


def test_a_dot_earned_from_her_sheet_needs_a_seat(game, prince):
    ada = holder(game, "Ada", Politics=4)
    with pytest.raises(Refusal, match=FULL):
        earn(game.storyteller, ada, POLITICS, reason="A coup")


def test_where_levels_are_simply_bought_both_asking_and_approving_need_a_seat(game):
    house_rule(game, "advancement.backgrounds_are_earned", False)
    ada, bea = (holder(game, name, Politics=4) for name in ("Ada", "Bea"))
    asked = ask(game.storyteller, bea, POLITICS)
    pays(game, ada, "Politics")
    with pytest.raises(Refusal, match=FULL):
        approve(game.storyteller, asked, price=asked.price)
    cy = holder(game, "Cy", Politics=4)
    with pytest.raises(Refusal, match=FULL):
        ask(game.storyteller, cy, POLITICS)


@pytest.mark.parametrize("state", [State.RETIRED, State.DESTROYED])
def test_leaving_play_opens_her_seat_and_she_returns_to_the_best_one_free(game, prince, state):
    ada = holder(game, "Ada", Politics=4)
    ended = becomes(game, prince, state)
    earns(game, ada, "Politics")
    with pytest.raises(Refusal, match="Prince at Politics 5, which is full: Ada"):
        undo(game, ended)
    page = game.client(game.storyteller).get(game.url("character_state", prince.pk))
    assert "so she returns at 4" in words(page)
    becomes(game, prince, State.IN_PLAY)
    assert level(prince, "Politics") == (4, 0)
    assert not game.differences()


@pytest.mark.parametrize("state", [State.AWAY, State.TORPOR])
def test_a_holder_who_is_away_or_in_torpor_keeps_her_seat(game, prince, state):
    becomes(game, prince, state)
    with pytest.raises(Refusal, match=FULL):
        holder(game, "Pretender", Politics=5)


def test_a_fall_is_reversed_only_while_her_seat_is_still_free(game, prince):
    ada = holder(game, "Ada", Politics=4)
    fell = falls(game, prince, "Politics")
    earned = earns(game, ada, "Politics")
    with pytest.raises(Refusal, match="which is full: Ada"):
        undo(game, fell)
    undo(game, earned)
    undo(game, fell)
    assert level(prince, "Politics") == (5, 0)


def test_a_payment_is_not_reversed_into_a_level_that_has_filled_behind_her(game):
    ada = holder(game, "Ada", Politics=3)
    earns(game, ada, "Politics")
    paid = pays(game, ada, "Politics")
    fill_three(game)
    with pytest.raises(Refusal, match="Ada at Politics 3, which is full"):
        undo(game, paid)


def test_a_reversal_cannot_lift_an_earned_level_over_the_top(game, prince):
    fell = falls(game, prince, "Politics")
    earn(game.storyteller, prince, POLITICS, reason="Restored")
    with pytest.raises(Refusal, match="over the limit of 5"):
        undo(game, fell)


def test_live_total_levels_count_earned_ones_and_stop_at_her_traits(live_game):
    game, traits = live_game, {("physical", "Quick"): 2, ("mental", "Wily"): 1}
    with pytest.raises(Refusal, match="her Traits allow 3"):
        holder(game, "Bea", traits=traits, Street=2, Media=2)
    ada = holder(game, "Ada", traits=traits, Street=2)
    earns(game, ada, "Media")
    with pytest.raises(Refusal, match="4 levels of Influence in all"):
        earns(game, ada, "Police")
    house_rule(game, "seats.within_attributes", False)
    earns(game, ada, "Police")
    assert level(ada, "Police") == (0, 1)


def test_house_rules_lift_the_limits_raise_the_top_and_add_a_sphere(game, prince):
    house_rule(game, "seats.limited", False)
    house_rule(game, "groups.influence.cap", 8)
    house_rule(game, "groups.influence.names", ["Politics", "Mines"])
    holder(game, "Ada", Politics=5, Mines=8)
    page = game.client(game.narrator).get(game.url("ledger"))
    drawn = {each.ladder.sphere: len(each.bands) for each in page.context["drawings"]}
    assert drawn == {"Politics": 8, "Mines": 8}
    assert overfilled(game.chronicle) == []


def test_the_holders_are_read_in_one_query(game, prince, django_assert_num_queries):
    chronicle = game.chronicle
    with django_assert_num_queries(1):
        assert [each.name for each in holders(chronicle)] == ["Prince"]


@pytest.fixture
def pretender(game, prince):
    """She shares the one seat at Politics 5, by an override."""
    ada = holder(game, "Ada")
    edits(game, ada, {POLITICS: 5}, override=True)
    return ada


def test_the_death_of_a_holder_of_an_overfilled_seat_reverses(game, prince, pretender):
    undo(game, becomes(game, prince, State.DESTROYED))
    assert [str(each) for each in overfilled(game.chronicle)] == [
        "Politics 5 has 1 seat and 2 holders."
    ]
    assert game.differences() == []


@pytest.mark.parametrize("had", [0, 4])
def test_it_is_refused_if_the_seats_other_holder_is_new_since(game, prince, pretender, had):
    cy = holder(game, "Cy", **({"Politics": had} if had else {}))
    death = becomes(game, prince, State.DESTROYED)
    edits(game, pretender, {POLITICS: 1})
    edits(game, cy, {POLITICS: 5})
    with pytest.raises(Refusal, match="Politics 5, which is full: Cy"):
        undo(game, death)
