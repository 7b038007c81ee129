"""Defences, full defence and being outnumbered."""

from tests.support.dice_scenes import DiceFight, duel, terms, trio
from tests.support.scenes import ruled


def test_each_defence_has_its_own_pool():
    fight = duel(bea={"Athletics": 1, "Brawl": 2, "gear": ["Knife"]}).attack("Ann", "Bea")
    plans = {name: terms(plan) for name, plan in fight.defences("Bea").items()}
    assert plans == {"Dodge": (4, 6), "Block": (5, 6), "Parry": (6, 6)}


def test_the_defender_chooses_before_the_attack_is_rolled():
    assert duel().attack("Ann", "Bea").scene.exchange.attack.faces is None


def test_a_parry_takes_a_weapon():
    with ruled("hand weapon"):
        duel().attack("Ann", "Bea").defend(0, "Parry")


def test_taking_the_blow_costs_no_action():
    assert duel().miss("Ann", "Bea").footing("Bea").actions == 0


def test_a_miss_waits_for_the_narrator():
    assert duel().attack("Ann", "Bea").defend(2, "Block", 3).stage == "confirm"


def test_gunfire_can_only_be_dodged_and_celerity_makes_that_no_harder():
    fight = duel({"gear": ["Rifle"]}, {"Celerity": 1}).attack("Ann", "Bea", "Shoot", "Rifle")
    assert "no use at range" in fight.defences("Bea")["Block"].obstacle
    assert terms(fight.defences("Bea")["Dodge"]) == (7, 8)
    assert fight.do("Surge", fighter="Bea", power="Celerity").defences("Bea")["Dodge"].target == 6


def test_full_defence_gives_up_every_other_action_until_her_turn():
    fight = duel().do("FullDefence", "Ann", fighter="Ann")
    assert "full defence" in fight.offers("Ann", "Bea")["Strike"].obstacle
    assert not fight.turn_of("Ann").offers("Ann", "Bea")["Strike"].obstacle


def test_full_defence_is_closed_to_one_who_has_acted():
    with ruled("already acted"):
        duel().miss("Ann", "Bea").do("FullDefence", fighter="Ann")


def test_full_defence_keeps_the_gunfire_penalty_and_is_capped_at_nine():
    fight = duel({"gear": ["Rifle"]}).attack("Ann", "Bea", "Shoot", "Rifle")
    assert fight.do("FullDefence", "Bea", fighter="Bea").defences("Bea")["Dodge"].target == 8
    fight.defend(0, "Dodge").do("Confirm").do("Outnumber", fighter="Bea", enemies=5)
    plan = fight.attack("Ann", "Bea", overrule="Again").defences("Bea")["Dodge"]
    assert (*terms(plan), plan.obstacle) == (5, 9, "")


def test_being_outnumbered_touches_neither_damage_nor_soak():
    fight = (
        duel().do("Outnumber", fighter="Ann", enemies=3).do("Outnumber", fighter="Bea", enemies=3)
    )
    assert fight.land("Ann", "Bea").scene.exchange.attack.plan.target == 8
    assert (fight.damage_plan.target, fight.soak_plan.target) == (6, 6)


def test_an_enemy_stops_counting_when_she_falls_or_lets_a_turn_pass():
    def surrounded():
        return trio().miss("Ann", "Cat").turn_of("Bea").miss("Bea", "Cat").turn_of("Cat")

    def difficulty(fight):
        return fight.offers("Cat", "Ann")["Strike"].target

    assert difficulty(surrounded()) == 7
    assert difficulty(surrounded().do("Wound", fighter="Bea", kind="lethal", levels=7)) == 6
    assert difficulty(surrounded().turn_of("Bea")) == 6


def test_extras_defend_by_themselves_with_their_best_defence():
    fight = DiceFight().add("Ann").add("Bea").do("AddExtras", who="a fledgling")
    assert fight.attack("Ann", "Fledgling").stage == "defence"
    assert fight.do("ExtrasDefend").mark.defence.title == "Block"
    assert fight.do("Confirm").attack("Ann", "Bea").stage == "defence"


def test_nobody_waits_on_one_who_cannot_defend():
    fight = duel(bea={"staked": True}).attack("Ann", "Bea")
    assert fight.stage == "confirm" and "Bea cannot defend herself." in fight.log()
