import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.models import Notice
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from downtime.holdings.rules import Tier
from downtime.holdings.services import amend_place, take_fief
from downtime.hunting import services
from downtime.hunting.outing import Outing
from downtime.hunting.reading import country_for
from downtime.hunting.rules import DICE, Boost, plan_hunt
from downtime.hunting.services import Choice
from downtime.models import Fief, Hunt
from sheets.models import Character, State
from sheets.states.services import set_state
from sheets.vitals.services import change_pool
from tests.downtime.hunting.steps import (
    BOTCHED,
    MANNER,
    NONE,
    ONE,
    go,
    house_rule,
    hunter,
    planned,
)
from tests.support.game import Game, fresh, site_plan

WHY = {"reason": "As agreed"}


def undo(game, entry=None):
    reverse(game.storyteller, entry or game.last_entry(), reason="A slip")


def skip_to(game, day):
    game.turn(skip_to=game.chronicle.night.replace(day=day))


def hold(game, her, site, tier):
    amend_place(game.storyteller, her, site, tier=tier, banked=0, seen=(0, 0), **WHY)


def test_one_success_on_living_prey_takes_her_from_two_to_eleven_and_regains_willpower(game):
    ada = hunter(game, blood=2, generation=11, traits={**MANNER, "Willpower": 6})
    change_pool(game.player, ada, "willpower", -2)

    go(game, ada, [10, 2, 2, 2, 2])

    assert (fresh(ada).blood, fresh(ada).willpower, game.differences()) == (11, 5, [])


def test_three_successes_on_bagged_blood_fill_her_from_five_to_twelve(game):
    ada = hunter(game, blood=5, generation=11, kind="Bagger", traits={"Intelligence": 3})
    go(game, ada, [10, 10, 10])
    assert fresh(ada).blood == 12


def test_a_second_hunt_in_the_week_is_refused_naming_the_night(game):
    ada = hunter(game)
    go(game, ada)
    skip_to(game, 6)
    with pytest.raises(Refusal, match="may hunt again on Monday 7 March 1994"):
        go(game, ada)
    skip_to(game, 7)
    assert go(game, ada).successes == 1


@pytest.mark.parametrize("faces", [NONE, BOTCHED])
def test_after_a_miss_she_may_try_again_the_next_night(game, faces):
    ada = hunter(game)
    go(game, ada, faces)
    with pytest.raises(Refusal, match="try again on Wednesday 2 March 1994"):
        go(game, ada)
    assert fresh(ada).blood == 2
    skip_to(game, 2)
    assert go(game, ada).take == 8


def test_blood_for_a_discipline_is_spent_whatever_the_dice_say(game):
    ada = hunter(game, kind="Alleycat", traits={"Potence": 2})
    go(game, ada, NONE, boosts=(Boost("Potence", DICE),))
    assert fresh(ada).blood == 1


def test_a_granted_hunt_gives_no_second_willpower_that_night(game):
    ada = hunter(game)
    change_pool(game.player, ada, "willpower", -3)
    go(game, ada)
    services.grant_hunt(game.storyteller, ada, **WHY)

    go(game, ada)

    assert fresh(ada).willpower == 3
    assert Notice.objects.filter(member=game.player, text__contains="once more").exists()
    with pytest.raises(Refusal, match="7 March"):
        go(game, ada)


def test_a_grant_is_reversed_only_while_unused(game):
    ada = hunter(game)
    go(game, ada)
    services.grant_hunt(game.storyteller, ada, **WHY)
    granted = game.last_entry()
    go(game, ada)
    with pytest.raises(Refusal, match="Reverse the hunt first"):
        undo(game, granted)
    undo(game)
    undo(game, granted)
    with pytest.raises(Refusal, match="7 March"):
        go(game, ada)


def test_a_granted_hunt_that_misses_waits_for_the_next_night_like_any_other(game):
    ada = hunter(game)
    go(game, ada)
    services.grant_hunt(game.storyteller, ada, **WHY)
    go(game, ada, NONE)
    with pytest.raises(Refusal, match="try again on Wednesday 2 March 1994"):
        go(game, ada)
    skip_to(game, 2)
    assert go(game, ada).successes == 1


def test_a_grant_after_a_miss_buys_one_more_roll_that_night(game):
    ada = hunter(game)
    go(game, ada, NONE)
    services.grant_hunt(game.storyteller, ada, **WHY)
    go(game, ada)
    with pytest.raises(Refusal, match="try again on Wednesday 2 March 1994"):
        go(game, ada)


@pytest.mark.parametrize(("first", "second"), [(NONE, ONE), (NONE, NONE), (ONE, NONE)])
def test_a_grant_that_she_has_rolled_on_is_used_whatever_the_dice_said(game, first, second):
    ada = hunter(game)
    go(game, ada, first)
    services.grant_hunt(game.storyteller, ada, **WHY)
    granted = game.last_entry()
    go(game, ada, second)
    with pytest.raises(Refusal, match="Reverse the hunt first"):
        undo(game, granted)
    undo(game)
    undo(game, granted)


def test_a_grant_that_she_never_needed_can_be_reversed(game):
    ada = hunter(game)
    go(game, ada, NONE)
    services.grant_hunt(game.storyteller, ada, **WHY)
    granted = game.last_entry()
    skip_to(game, 2)
    go(game, ada)
    undo(game, granted)
    assert game.differences() == []


def test_a_narrator_grants_no_hunt(game):
    with pytest.raises(Refusal):
        services.grant_hunt(game.narrator, hunter(game), **WHY)


def test_reversing_a_hunt_returns_the_blood_the_week_and_the_ground(game):
    ada, bea = hunter(game), hunter(game, "Bea")
    go(game, ada)
    undo(game)
    assert (fresh(ada).blood, planned(game, bea).target, game.differences()) == (2, 7, [])
    assert go(game, ada).take == 8


def test_a_hunt_holds_the_turn_that_opened_its_night(game):
    ada = hunter(game)
    skip_to(game, 2)
    turn = game.last_entry()
    go(game, ada, NONE)
    with pytest.raises(Refusal, match="Hunted The wilderness"):
        undo(game, turn)


def test_each_other_hunter_crowds_the_ground_once_until_the_week_ends(game):
    fief = game.town()[0].fief
    ada, bea = hunter(game), hunter(game, "Bea")
    go(game, bea, NONE, fief)
    skip_to(game, 2)
    go(game, bea, NONE, fief)
    assert [planned(game, *each).target for each in ((ada, fief), (bea, fief), (ada,))] == [7, 6, 7]
    skip_to(game, 7)
    assert planned(game, ada, fief).target == 6


def test_a_card_counts_from_its_tier_and_the_fief_for_its_holder(game):
    diner, motel, _ = game.town(
        site_plan("Diner", hunting=-1),
        site_plan("Motel", hunting=-1, hunting_tier=3),
        site_plan("Barn"),
    )
    ada, bea, fief = hunter(game, xp=5), hunter(game, "Bea"), diner.fief
    hold(game, bea, diner, Tier.REGULAR)
    hold(game, bea, motel, Tier.FIXTURE)
    for site in (diner, motel):
        hold(game, ada, site, Tier.UNCONTESTED)
    take_fief(game.player, ada, fief)

    assert [(part.label, part.amount) for part in planned(game, ada, fief).difficulty] == [
        ("Old Town", 6),
        ("She holds the fief", -1),
        ("Diner, Uncontested", -1),
        ("Motel, Uncontested", -1),
    ]
    assert planned(game, bea, fief).target == 6
    type(game.chronicle).objects.update(systems=["hunting"])
    assert planned(game, ada, fief).target == 6


def test_retired_ground_and_another_chronicles_are_refused(game):
    ours, theirs = game.town()[0].fief, Game("other").town()[0].fief
    Fief.objects.filter(pk=ours.pk).update(retired=True)
    ada = hunter(game)
    for fief in (ours, theirs):
        with pytest.raises(Refusal, match="not part of the town"):
            go(game, ada, fief=fief)


def test_the_hunt_that_settled_her_type_is_reversed_only_after_her_later_ones(game):
    ada = hunter(game, kind="")
    go(game, ada, NONE, type="Cleaver")
    first = game.last_entry()
    services.grant_hunt(game.storyteller, ada, reason="The night is young")
    go(game, ada)

    with pytest.raises(Refusal, match="has hunted by it since"):
        undo(game, first)

    undo(game)
    undo(game, first)
    assert (fresh(ada).predator_type, game.differences()) == ("", [])


def test_a_live_sheet_chooses_its_type_at_the_first_hunt_and_only_then(live_game):
    traits = {"Brawny": 4, "Quick": 3, "Brawl": 2, "Obfuscate": 1}
    ada = hunter(live_game, kind="", traits=traits)
    with pytest.raises(Refusal, match="Choose her predator type"):
        go(live_game, ada)

    made = go(live_game, ada, type="Alleycat")

    assert [part.amount for part in made.dice_parts] == [3, 2, 1]
    assert (fresh(ada).predator_type, fresh(ada).blood) == ("Alleycat", 10)
    with pytest.raises(Refusal, match="chosen once"):
        go(live_game, ada, type="Siren")


def test_a_stale_preview_rolls_nothing(game):
    ada = hunter(game)
    shown = planned(game, ada).terms
    go(game, hunter(game, "Bea"))
    with pytest.raises(Refusal, match="has become 5 dice at difficulty 8"):
        services.hunt(game.player, ada, Choice(), shown=shown)


def test_only_staff_enter_real_dice_and_only_the_whole_pool(game):
    ada = hunter(game)
    with pytest.raises(Refusal, match="Only a storyteller or a narrator"):
        services.hunt(game.player, ada, Choice(), faces=[10] * 5)
    with pytest.raises(Refusal, match="The pool is 5 dice"):
        services.hunt(game.narrator, ada, Choice(), faces=[10])
    assert services.hunt(game.narrator, ada, Choice(), faces=[7, 7, 1, 3, 9]).successes == 2


def test_sleepers_and_ghouls_do_not_hunt(game):
    ada, walt = hunter(game, traits={"Herd": 1}), game.character("Walt", kind="ghoul")
    set_state(game.storyteller, ada, State.TORPOR, seen=ada.state, **WHY)
    for her, why in ((ada, "in torpor"), (walt, "Only a vampire")):
        with pytest.raises(Refusal, match=why):
            go(game, her)
        with pytest.raises(Refusal, match=why):
            services.feed_from_herd(game.player, her)


def test_a_botch_waits_for_staff_until_they_close_it_with_a_word(game):
    botch = go(game, hunter(game), BOTCHED)
    rolled = game.last_entry()
    assert [each.what for each in waiting_for(game.storyteller)] == [
        "Say what came of Ada's botched hunt"
    ]
    assert waiting_for(game.player) == []

    services.close_complication(game.narrator, botch, "A witness")

    assert waiting_for(game.storyteller) == []
    assert Notice.objects.filter(member=game.player, text__endswith="A witness").exists()
    with pytest.raises(Refusal, match="no open complication"):
        services.close_complication(game.storyteller, botch, "Another")
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, rolled)


def test_a_house_may_let_a_botch_pass(game):
    house_rule(game, "botch_complicates", False)
    go(game, hunter(game), BOTCHED)
    assert waiting_for(game.storyteller) == []


def test_staff_interrupt_a_supply_and_restore_it(game):
    ada = hunter(game, kind="Bagger")
    services.set_supply(game.narrator, ada, interrupted=True, **WHY)
    assert planned(game, ada).target == 9
    with pytest.raises(Refusal, match="already interrupted"):
        services.set_supply(game.narrator, ada, interrupted=True, **WHY)
    services.set_supply(game.narrator, ada, interrupted=False, **WHY)
    assert (planned(game, ada).target, game.differences()) == (7, [])
    with pytest.raises(Refusal, match="no supply or flock"):
        services.set_supply(game.narrator, hunter(game, "Bea"), interrupted=True, **WHY)


def test_her_herd_gives_by_the_week_without_using_the_hunt_or_crowding(game):
    ada, bea = hunter(game, traits={**MANNER, "Herd": 2}), hunter(game, "Bea")
    assert services.feed_from_herd(game.player, ada, 1) == 1
    with pytest.raises(Refusal, match="at most 3"):
        services.feed_from_herd(game.player, ada, 4)
    assert services.feed_from_herd(game.player, ada) == 3
    with pytest.raises(Refusal, match="gives again on Monday 7 March 1994"):
        services.feed_from_herd(game.player, ada)
    undo(game)
    assert (fresh(ada).blood, planned(game, bea).target) == (3, 7)
    go(game, ada)
    with pytest.raises(Refusal, match="She is full"):
        services.feed_from_herd(game.player, ada)


def test_many_hunts_in_one_entry_crowd_each_other_in_the_queries_of_two(game):
    fief = game.town()[0].fief

    def all_hunt(names):
        ids = [hunter(game, name, traits={**MANNER, "Herd": 1}).pk for name in names]
        with (
            CaptureQueriesContext(connection) as made,
            open_entry(game.storyteller, "test.hunt", "Hunted") as entry,
            entry.together(),
        ):
            people = entry.load_all(Character, ids)
            country = country_for(entry.chronicle, people)
            outing = Outing(entry, country, by_order=True)
            for her in people:
                outing.herd(her)
                ground = country.ground(her.pk, fief.pk)
                outing.hunt(her, plan_hunt(entry.chronicle.book, country.hunter(her), ground), [10])
            outing.keep()
        return len(made)

    assert all_hunt("AB") == all_hunt("CDEFGHIJ")
    assert [each.target for each in Hunt.objects.order_by("pk")[:5]] == [6, 7, 8, 8, 8]
    assert game.differences() == []
