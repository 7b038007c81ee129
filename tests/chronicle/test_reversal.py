"""Mending a mistake."""

from decimal import Decimal

import pytest

from chronicle.journal.reversal import obstacle, reverse
from chronicle.journal.writing import open_entry
from chronicle.members.services import appoint
from chronicle.models import Entry, Role
from chronicle.refusal import Refusal
from sheets.characters.reading import traits_of
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp
from sheets.purse.services import receive, spend
from sheets.vitals.services import change_pool, clear_wound
from tests.downtime.steps import configure, hurt, undo
from tests.support.game import fresh


@pytest.fixture
def ada(game):
    return game.character()


def award(game, amount, *characters):
    award_xp(game.storyteller, characters, Decimal(amount), category="Story", reason="Test")
    return game.last_entry()


def edit(game, character, traits=None, xp_price=0, **details):
    seen = version_of(fresh(character))
    wanted = Version({**seen.details, **details}, {**seen.traits, **(traits or {})})
    edit_character(
        game.storyteller, character, wanted, seen=seen, xp_price=Decimal(xp_price), reason="Test"
    )
    return game.last_entry()


def test_a_reversal_is_a_new_entry_that_points_at_the_original(game, ada):
    slip = award(game, "1.5", ada)
    mended = reverse(game.storyteller, slip, reason="Wrong character", staff_note="Meant Bea")
    assert (mended.reverses, mended.reason, mended.staff_note) == (
        slip,
        "Wrong character",
        "Meant Bea",
    )
    assert set(slip.lines.values_list("before", "after")) == {("0.00", "1.50")}
    assert set(mended.lines.values_list("before", "after")) == {("1.50", "0.00")}
    assert (fresh(ada).xp_earned, fresh(ada).xp_unspent, game.differences()) == (0, 0, [])


def test_an_amount_reverses_by_its_opposite_whatever_came_after(game, ada):
    slip = award(game, 15, ada)
    award(game, 2, ada)
    undo(game, slip)
    assert (fresh(ada).xp_earned, fresh(ada).xp_unspent) == (2, 2)


def test_an_award_that_one_of_many_has_spent_is_reversed_for_none(game, ada):
    bea = game.character("Bea")
    slip = award(game, 5, ada, bea)
    bought = edit(game, ada, {("social", "Charisma"): 4}, xp_price=4)
    with pytest.raises(Refusal, match="XP unspent of Ada is now 1, and this would leave it at −4"):
        undo(game, slip)
    assert fresh(bea).xp_unspent == 5

    undo(game, bought)
    undo(game, slip)
    assert (fresh(ada).xp_unspent, fresh(bea).xp_unspent) == (0, 0)
    assert traits_of(ada)["social", "Charisma"] == 3


def test_a_purse_may_be_reversed_into_arrears(game, ada):
    receive(game.storyteller, ada, 50_00)
    gift = game.last_entry()
    spend(game.player, ada, 20_00)
    undo(game, gift)
    assert fresh(ada).purse == -20_00


@pytest.mark.parametrize(("pool", "said"), [("blood", "11 blood"), ("willpower", "6 Willpower")])
def test_a_reversal_cannot_overfill_a_pool(game, ada, pool, said):
    change_pool(game.player, ada, pool, -1)
    spent = game.last_entry()
    change_pool(game.player, ada, pool, 1)
    with pytest.raises(Refusal, match=f"Ada would have {said}"):
        undo(game, spent)


def test_a_reversal_cannot_overfill_the_health_track(game, ada):
    hurt(game, ada, 7)
    clear_wound(game.player, ada, "lethal")
    healed = game.last_entry()
    hurt(game, ada, 1, "bashing")
    with pytest.raises(Refusal, match="8 levels of damage, and can hold 7"):
        undo(game, healed)


def test_any_other_value_reverses_only_while_it_is_unchanged(game, ada):
    first, second = edit(game, ada, clan="Brujah"), edit(game, ada, clan="Gangrel")
    with pytest.raises(Refusal, match="Clan of Ada has changed since: it is Gangrel, not Brujah"):
        undo(game, first)
    undo(game, second)
    undo(game, first)
    assert fresh(ada).clan == ""


def test_a_reversed_new_trait_leaves_the_sheet_and_can_be_given_again(game, ada):
    auspex = ("disciplines", "Auspex")
    undo(game, edit(game, ada, {auspex: 2}))
    assert auspex not in traits_of(ada)
    edit(game, ada, {auspex: 1})
    assert (traits_of(ada)[auspex], game.differences()) == (1, [])


def test_a_value_changed_twice_in_one_entry_goes_back_to_the_start(game, ada):
    with open_entry(game.storyteller, "test", "Test") as entry:
        for sire in ("Marius", "Helena"):
            entry.set(entry.load(ada), "sire", sire)
    undo(game, entry.record)
    assert fresh(ada).sire == ""


def test_a_reversal_cannot_give_two_characters_one_name(game, ada):
    renamed = edit(game, ada, name="Adeline")
    game.character("Ada")
    with pytest.raises(Refusal, match="already called Ada"):
        undo(game, renamed)


def test_an_entry_blocks_the_reversal_of_those_it_relied_on_while_it_stands(game, ada):
    basis = award(game, 1, ada)
    with open_entry(game.storyteller, "test", "Built on it") as entry:
        entry.set(entry.load(ada), "sire", "Marius")
        entry.rely_on([basis.pk])
    with pytest.raises(Refusal, match=rf"Entry {entry.record.pk} \(Built on it\) relies on this"):
        undo(game, basis)
    undo(game, entry.record)
    assert undo(game, basis).reverses == basis


def test_an_entry_is_reversed_once_and_a_reversal_never(game, ada):
    award(game, 9, ada)
    slip = award(game, 1, ada)
    mended = undo(game, slip)
    with pytest.raises(Refusal, match=f"already reversed, by entry {mended.pk}"):
        undo(game, slip)
    with pytest.raises(Refusal, match="cannot itself be reversed"):
        undo(game, mended)


def test_a_reversal_needs_a_reason(game, ada):
    with pytest.raises(Refusal, match="needs a reason"):
        reverse(game.storyteller, award(game, 1, ada), reason="  ")


def test_another_chronicles_entry_is_refused(game, live_game, ada):
    with pytest.raises(Refusal, match="not in this chronicle"):
        undo(live_game, award(game, 1, ada))


@pytest.mark.parametrize(
    ("act", "said"),
    [
        (lambda game: game.character(), "Retire her instead"),
        (lambda game: game.town(), "Laying out a town cannot be reversed"),
        (lambda game: appoint(game.storyteller, game.player, Role.NARRATOR), "Members page"),
    ],
    ids=["a character", "a town", "a role"],
)
def test_what_cannot_be_reversed_names_the_way_forward(game, act, said):
    act(game)
    with pytest.raises(Refusal, match=said):
        undo(game, game.last_entry())


def test_a_reversal_cannot_leave_a_schedule_without_days(game):
    configure(game, turn_days=[])
    given_days = configure(game, turn_days=["Mon"])
    configure(game, automatic=True)
    with pytest.raises(Refusal, match="no days"):
        undo(game, given_days)


def test_asking_for_the_obstacle_changes_nothing(game, ada):
    slip = award(game, 1, ada)
    assert obstacle(game.storyteller, slip) == ""
    assert (game.last_entry(), fresh(ada).xp_unspent) == (slip, 1)
    undo(game, slip)
    assert "already reversed" in obstacle(game.storyteller, slip)


def test_the_founding_of_a_chronicle_is_refused_as_such(game):
    founding = Entry.objects.earliest("pk")
    assert obstacle(game.storyteller, founding) == "Founding a chronicle cannot be reversed."


def test_a_permanent_obstacle_is_named_before_one_that_could_be_cleared(game):
    ada = game.character(xp=4)
    made = game.last_entry()
    edit(game, ada, {("social", "Charisma"): 4}, xp_price=4)
    assert "never deleted" in obstacle(game.storyteller, made)
