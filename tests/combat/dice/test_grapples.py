"""Clinches, holds, tackles, sweeps, disarms, bites, stakes and restraints."""

import pytest

from combat.dice.rules.gear import to_hand
from combat.dice.rules.grips import straining, wrestling
from combat.dice.rules.state import KISSED, PRONE
from tests.support.dice_scenes import HIT, duel, pair, terms, trio
from tests.support.scenes import refused, ruled, stale

FREE = {"faces": "9 9 2 2 2 2", "their_faces": "9 2 2 2 2 2"}
CUFFS = "Police handcuffs"


def cuffed(gear=CUFFS, **bea):
    fight = duel({"gear": [gear]}, bea).hit("Ann", "Bea", "Hold")
    return fight.do("Bind", fighter="Ann", target="Bea", gear=gear).do("LetGo", fighter="Ann")


def test_a_clinch_deals_strength_as_it_lands_and_then_with_no_attack_roll():
    fight = duel(bea={"Strength": 4}).hit("Ann", "Bea", "Clinch", dealt=2)
    assert fight.wounds("Bea") == (1, 0, 0)
    fight.turn_of("Bea").do("Crush", "Bea", fighter="Bea")
    assert (fight.scene.exchange.attack, fight.damage_plan.count) == (None, 4)
    assert fight.damage(4).do("Confirm").wounds("Ann") == (2, 0, 0)
    with ruled("her 1 attack"):
        fight.do("Crush", fighter="Bea")


def test_a_clinch_allows_no_other_physical_action():
    fight = duel().hit("Ann", "Bea", "Clinch").turn_of("Ann")
    with ruled("A clinch allows"):
        fight.attack("Ann", "Bea")
    with ruled("A clinch allows"):
        fight.do("Other", fighter="Ann", attribute="Dexterity")
    with ruled("break free"):
        fight.do("LetGo", fighter="Ann")
    fight.do("Other", fighter="Ann", attribute="Wits")


@pytest.mark.parametrize("grip", ["Clinch", "Hold"])
def test_more_successes_break_free_and_end_the_chance_to_bite(grip):
    fight = duel().hit("Ann", "Bea", grip).turn_of("Bea").do("BreakFree", fighter="Bea", **FREE)
    assert not fight.scene.grips
    assert fight.turn_of("Ann").offers("Ann", "Bea")["Bite"].obstacle


def test_a_hold_does_no_damage_and_leaves_her_immobile_until_she_wins():
    fight = duel().hit("Ann", "Bea", "Hold").turn_of("Bea")
    with ruled("She is held"):
        fight.attack("Bea", "Ann")
    with refused("takes a clinch"):
        fight.do("Crush", fighter="Bea")
    assert fight.do("BreakFree", fighter="Bea").scene.grips and fight.wounds("Bea") == (0, 0, 0)
    assert not fight.turn_of("Bea").do("BreakFree", fighter="Bea", **FREE).scene.grips


def test_potence_adds_to_holding_and_to_breaking_free():
    fight = duel({"Potence": 2})
    assert fight.offers("Ann", "Bea")["Hold"].count == 8
    for use in ("action", "reflex"):
        assert wrestling(fight.book, fight.scene, fight["Ann"], use).count == 8


def test_a_holder_who_falls_loses_her_grip_and_her_bite():
    fight = duel().hit("Ann", "Bea", "Hold").do("Wound", fighter="Ann", kind="lethal", levels=7)
    assert not (fight.scene.grips or fight.footing("Ann").opening)


def test_the_narrator_parts_them():
    fight = duel().hit("Ann", "Bea", "Clinch").do("Loose", fighter="Bea", grips=True)
    assert not fight.scene.grips
    with stale():
        fight.do("Loose", fighter="Bea", grips=True)


def test_one_who_is_held_by_a_third_can_neither_bite_nor_crush():
    fight = trio().hit("Ann", "Bea", "Clinch").turn_of("Cat").hit("Cat", "Ann", "Hold")
    with ruled("She is held"):
        fight.turn_of("Ann").attack("Ann", "Bea", "Bite")
    with ruled("She is held"):
        fight.do("Crush", fighter="Ann")


@pytest.mark.parametrize(
    ("shown", "down"),
    [([], ["Ann", "Bea"]), ([7], ["Ann"]), ([6] * 6 + [7], ["Bea"]), ([7] * 12, [])],
)
def test_in_a_tackle_both_roll_at_seven_or_fall(shown, down):
    fight = duel().hit("Ann", "Bea", "Tackle", then=shown)
    assert [name for name in ("Ann", "Bea") if PRONE in fight[name].conditions] == down


def test_a_tackle_puts_her_off_balance_for_her_next_turn_alone():
    fight = duel().hit("Ann", "Bea", "Tackle", then=[HIT] * 12)
    assert [fight.turn_of("Ann").offers("Ann", "Bea")["Strike"].target for _ in "12"] == [7, 6]


def test_a_second_tackle_does_not_restore_her_balance():
    fight = duel().hit("Ann", "Bea", "Tackle").turn_of("Ann").hit("Ann", "Bea", "Tackle")
    assert fight.offers("Ann", "Bea")["Strike"].target == 8
    assert fight.turn_of("Ann").offers("Ann", "Bea")["Strike"].target == 7


def test_a_tackle_from_ambush_tells_on_her_first_turn_however_initiative_is_entered():
    fight = pair().hit("Ann", "Bea", "Tackle").begin().do("SetInitiative", fighter="Bea", die=1)
    assert fight.offers("Ann", "Bea")["Strike"].target == 7


def test_a_sweep_deals_strength_and_fells_her_unless_she_rolls_an_eight():
    fight = duel({"gear": ["Axe"]}).land("Ann", "Bea", "Armed sweep", "Axe")
    assert (fight.damage_plan.count, fight.mark.harm) == (3, "bashing")
    assert PRONE in fight.damage(then=[7] * 6).do("Confirm")["Bea"].conditions
    assert not duel().hit("Ann", "Bea", "Sweep", then=[8])["Bea"].conditions
    fight.turn_of("Bea").do("Rise", fighter="Bea")
    assert not fight["Bea"].conditions and fight.footing("Bea").actions == 1


@pytest.mark.parametrize(("dealt", "dropped"), [(3, []), (4, ["Knife"])])
def test_a_disarm_must_beat_her_strength_and_does_no_harm(dealt, dropped):
    fight = duel({"gear": ["Sword"]}, {"gear": ["Knife"]})
    fight.hit("Ann", "Bea", "Disarm", "Sword", dealt=dealt)
    assert (fight.footing("Bea").dropped, fight.wounds("Bea")) == (dropped, (0, 0, 0))


def test_a_dropped_weapon_is_no_use_until_it_is_picked_up():
    fight = duel({"gear": ["Sword"]}, {"gear": ["Knife"]})
    fight.hit("Ann", "Bea", "Disarm", "Sword", dealt=4).turn_of("Bea")
    with refused("nothing to hand"):
        fight.attack("Bea", "Ann", "Weapon", "Knife")
    assert terms(fight.do("PickUp", fighter="Bea", gear="Knife").offers("Bea", "Ann")["Knife"]) == (
        5,
        7,
    )


@pytest.mark.parametrize("first", ["Clinch", "Hold", "Tackle"])
def test_a_bite_to_harm_is_aggravated_and_has_no_kiss(first):
    fight = duel().hit("Ann", "Bea", first).turn_of("Ann").hit("Ann", "Bea", "Bite", dealt=4)
    assert fight.wounds("Bea") == (0, 0, 4) and KISSED not in fight["Bea"].conditions
    again = fight.turn_of("Ann").offers("Ann", "Bea")["Bite"]
    assert bool(again.obstacle) == (first == "Tackle")


def test_a_bite_must_be_her_very_next_action():
    fight = duel().hit("Ann", "Bea", "Hold").turn_of("Ann").do("Other", fighter="Ann")
    with ruled("next action"):
        fight.attack("Ann", "Bea", "Bite")


def feeding(ann=None, bea=None):
    fight = duel({"blood": 5} | (ann or {}), bea).hit("Ann", "Bea", "Hold")
    return fight.turn_of("Ann").hit("Ann", "Bea", "Bite to feed")


def test_feeding_draws_three_a_turn_with_the_kiss_and_no_damage():
    fight = feeding({"Celerity": 1})
    assert (fight["Ann"].body.blood, fight["Bea"].body.blood) == (8, 7)
    assert fight["Bea"].conditions == [KISSED] and fight.wounds("Bea") == (0, 0, 0)
    with refused("and no more"):
        fight.do("Surge", fighter="Ann", power="Celerity").do("Drink", fighter="Ann")
    assert fight.turn_of("Ann").do("Drink", fighter="Ann")["Bea"].body.blood == 4
    assert not fight.do("LetGo", fighter="Ann")["Bea"].conditions


def test_she_holds_no_more_than_her_pool_and_a_drained_mortal_is_dying():
    fight = feeding({"blood": 14}, {"kind": "mortal", "blood": 2})
    assert (fight["Ann"].body.blood, fight["Bea"].body.down) == (15, "death")


def test_a_flaw_takes_away_the_kiss():
    assert not feeding({"has": {"flaws": {"Grip of the Damned": 4}}})["Bea"].conditions


def test_mortals_do_not_bite_and_claws_take_protean():
    assert not {"Bite", "Claw"} & set(duel({"kind": "mortal"}).offers("Ann", "Bea"))
    assert duel({"Protean": 2}).hit("Ann", "Bea", "Claw", dealt=4).wounds("Bea") == (0, 0, 4)


@pytest.mark.parametrize("means", [("Stake the heart", "Stake"), ("Bolt to the heart", "Crossbow")])
@pytest.mark.parametrize(("soaked", "staked"), [(1, True), (2, False)])
def test_a_stake_is_at_nine_and_must_inflict_three_levels(means, soaked, staked):
    fight = duel({"gear": [means[1]]})
    assert fight.offers("Ann", "Bea")[": ".join(means)].target == 9
    assert fight.hit("Ann", "Bea", *means, dealt=4, soaked=soaked)["Bea"].body.staked == staked


def test_the_staked_have_no_turn_and_spend_no_blood_until_it_is_drawn():
    fight = duel(bea={"staked": True, "lethal": 3}).do("EndTurn")
    assert fight.turn == "Ann" and not fight["Bea"].body.down
    with ruled("beyond spending"):
        fight.do("Heal", fighter="Bea", kind="lethal")
    assert fight.do("Free", fighter="Ann", target="Bea").do("EndTurn").turn == "Bea"


def test_a_stake_stays_in_the_heart_until_it_is_drawn():
    fight = duel({"gear": ["Stake"]}).hit("Ann", "Bea", "Stake the heart", "Stake", dealt=4)
    assert "Stake" not in fight.offers("Ann", "Bea")
    assert "Stake" in fight.do("Loose", fighter="Bea").offers("Ann", "Bea")


def test_no_bullet_stakes_and_no_knife():
    fight = duel({"gear": ["Rifle", "Knife"]})
    with refused("No bullet stakes"):
        fight.attack("Ann", "Bea", "Bolt to the heart", "Rifle")
    with refused("nothing to hand"):
        fight.attack("Ann", "Bea", "Stake the heart", "Knife")


@pytest.mark.parametrize(("gear", "difficulty", "turns"), [(CUFFS, 8, 1), ("Heavy chain", 9, 3)])
def test_restraints_break_to_accumulated_successes(gear, difficulty, turns):
    fight = cuffed(gear).turn_of("Bea")
    bonds = fight.footing("Bea").bonds
    assert terms(straining(fight.book, fight.scene, fight["Bea"], bonds)) == (3, difficulty)
    for _ in range(turns):
        fight.roll("Strain", [HIT] * 3, fighter="Bea").turn_of("Bea")
    assert (
        fight.roll("Strain", [HIT] * (bonds.needed - 3 * turns - 1), fighter="Bea")
        .footing("Bea")
        .bonds
    )
    assert not fight.turn_of("Bea").roll("Strain", [HIT], fighter="Bea").footing("Bea").bonds


def test_only_someone_held_or_down_can_be_bound():
    with ruled("held or down"):
        duel({"gear": [CUFFS]}).do("Bind", fighter="Ann", target="Bea", gear=CUFFS)


@pytest.mark.parametrize("do", ["Attack", "Reload", "Aim"])
def test_the_bound_cannot_use_their_hands(do):
    fight = duel({"gear": [CUFFS]}, {"gear": ["Rifle"]})
    fight.do("Bind", fighter="Ann", target="Bea", gear=CUFFS, overrule="She submits").turn_of("Bea")
    with ruled("She is bound"):
        fight.do(do, fighter="Bea", target="Ann", manoeuvre="Shoot", gear="Rifle")


def test_handcuffs_come_back_only_when_they_are_undone():
    fight = cuffed()
    with stale():
        fight.do("PickUp", fighter="Ann", gear=CUFFS)
    assert not to_hand(fight.scene, fight["Ann"])
    fight.do("Free", fighter="Ann", target="Bea")
    assert to_hand(fight.scene, fight["Ann"]) and not fight.footing("Bea").bonds


def test_real_dice_for_a_crush_are_not_thrown_away():
    fight = duel().hit("Ann", "Bea", "Clinch").turn_of("Bea")
    with refused("at the damage roll"):
        fight.do("Crush", fighter="Bea", faces="10 10 10")
