"""The order of a round: phases, shared moments, Alacrity, the off hand and movement."""

import pytest

from tests.support.scenes import Fight, duel, refused, ruled, stale

QUICK = {"deed": "Weapon", "celerity": True}


def test_she_acts_on_her_current_traits_in_the_category_of_her_action():
    fight = duel({"Mental": 9, "spent": {"mental": {"Clever": 3}}}, {"Social": 8})
    assert fight.round(Ann="Shoot", Bea="Intimidate").order == [("Bea", 8), ("Ann", 6)]


def test_nobody_acts_before_her_moment():
    fight = duel({"Physical": 9}).round()
    with stale():
        fight.attack("Bea", "Ann", by="Bea")
    with refused("Wait for your moment"):
        fight.do("Attack", "Bea", fighter="Bea", target="Ann", deed="Strike")


def test_her_action_keeps_to_the_category_that_gave_her_the_moment():
    fight = duel({"Mental": 9}).round(Ann="Shoot")
    with ruled("Mental Traits"):
        fight.attack("Ann", "Bea", "Strike")
    with ruled("Moving goes on her Physical"):
        fight.do("Move", slot=fight.slot("Ann").id, how="Move")


def test_one_who_does_not_declare_repeats_herself_without_paying():
    fight = duel({"Mental": 9, "Celerity": 1}).round(Ann={"deed": "Shoot", "celerity": True})
    fight.finish_phase()
    assert (fight.scene.round, fight.scene.phase) == (2, "declare")
    assert fight.round().slot("Ann").plan.deed == "Shoot"
    assert (fight["Ann"].body.blood, fight.scene.quick) == (9, [])


def test_a_power_must_be_learned():
    with ruled("Summon takes Presence 4"):
        duel({"Presence": 3}).round(Ann="Summon")


def test_one_who_is_down_neither_declares_nor_is_counted():
    fight = duel({"lethal": 8})
    with ruled("is down"):
        fight.round(Ann="Strike")
    assert fight.round().order == [("Bea", 7)]


def test_one_felled_in_a_shared_moment_still_acts():
    fight = duel().round()
    assert fight.now == ["Ann", "Bea"]
    fight.hit("Ann", "Bea", harm="lethal", levels=9)
    fight.hit("Bea", "Ann", harm="lethal", levels=9)
    assert fight["Ann"].body.down == fight["Bea"].body.down == "torpor"


def test_one_felled_in_a_shared_moment_still_resists_in_it():
    fight = duel().add("Cat").round()
    fight.wait("Ann")
    fight.hit("Bea", "Ann", harm="lethal", levels=8)
    assert fight.attack("Cat", "Ann").bout.awaits_a_throw


def test_one_felled_before_her_moment_does_not_act():
    fight = duel({"Physical": 9}).round()
    fight.hit("Ann", "Bea", harm="lethal", levels=8)
    assert "Bea is down, and does not act." in fight.log()
    assert fight.scene.round == 2


def test_celerity_costs_one_blood_however_often_it_is_declared_and_can_be_taken_back():
    fight = duel({"Celerity": 4})
    fight.do("Begin")
    for _ in range(2):
        fight.do("Declare", "Ann", fighter="Ann", **QUICK)
    assert fight["Ann"].body.blood == 9
    fight.do("Declare", "Ann", fighter="Ann", deed="Weapon")
    assert (fight["Ann"].body.blood, fight["Ann"].blood_this_turn) == (10, 0)


def test_taking_celerity_back_never_overfills_her():
    fight = duel({"Celerity": 1, "blood": 15})
    fight.do("Begin")
    fight.do("Declare", fighter="Ann", **QUICK)
    fight.do("Pool", fighter="Ann", pool="blood", points=1)
    fight.do("Declare", fighter="Ann", deed="Weapon")
    assert fight["Ann"].body.blood == 15


@pytest.mark.parametrize(("ann", "why"), [({}, "no Celerity"), ({"Celerity": 1, "blood": 0}, "0.")])
def test_celerity_takes_the_discipline_and_the_blood(ann, why):
    with refused(why):
        duel(ann).round(Ann=QUICK)


def test_celerity_undeclared_gives_nothing_and_cannot_be_declared_late():
    fight = duel({"Celerity": 5}, {"Physical": 9}).round()
    with ruled("top of the round"):
        fight.pre_empt("Ann", "Bea")
    with ruled("top of the round"):
        fight.do("Quicken", fighter="Ann")
    fight.finish_phase()
    assert fight.scene.round == 2


def test_an_extra_phase_allows_no_mental_or_social_discipline():
    fight = duel({"Celerity": 2, "Dominate": 1})
    with ruled("extra phases"):
        fight.round(Ann=QUICK | {"extra": "Dominate"})
    fight.round(Ann=QUICK | {"extra": "Shoot"}).finish_phase()
    with ruled("extra phases"):
        fight.attack("Ann", "Bea", "Dominate")


def test_the_rulebook_can_mark_an_exception():
    fight = duel({"Celerity": 2, "Dominate": 1}, deeds={"Dominate": {"in_extra_phases": True}})
    fight.round(Ann=QUICK | {"extra": "Dominate"}).finish_phase()
    assert fight.attack("Ann", "Bea").scene.challenge.deed == "Dominate"


def test_an_extra_action_that_she_could_not_take_is_not_kept_for_later():
    fight = duel().round(Ann={"deed": "Strike", "extra": "Juggle"})
    assert fight.scene.declared[fight["Ann"].id].extra == "Strike"


@pytest.fixture
def race():
    fight = Fight().add("Ann", Physical=10).add("Bea", Celerity=2).add("Cat", Celerity=2)
    return fight.round(Bea=QUICK, Cat=QUICK)


def test_alacrity_gives_up_her_own_number(race):
    race.pre_empt("Bea", "Ann")
    assert (race.now, race.order) == (["Bea"], [("Bea", 10), ("Ann", 10), ("Cat", 7)])


def test_equal_celerity_cannot_pre_empt_a_pre_emption_but_can_join_it(race):
    race.pre_empt("Bea", "Ann")
    with ruled("higher Celerity"):
        race.pre_empt("Cat", "Bea")
    race.pre_empt("Cat", "Ann")
    assert race.now == ["Bea", "Cat"]


def test_alacrity_does_not_pre_empt_someone_on_the_same_number(race):
    race.wait("Ann")
    with ruled("acts earlier"):
        race.pre_empt("Bea", "Cat")


def test_alacrity_works_only_in_the_main_phase():
    fight = duel({"Physical": 9, "Celerity": 2}, {"Celerity": 2}).round(Ann=QUICK, Bea=QUICK)
    fight.finish_phase()
    with ruled("main phase"):
        fight.pre_empt("Bea", "Ann")


def test_alacrity_pre_empts_only_the_obvious():
    fight = duel({"Mental": 9, "Auspex": 1}, {"Celerity": 1}).round(Ann="Auspex", Bea=QUICK)
    with ruled("obvious"):
        fight.pre_empt("Bea", "Ann")


def test_a_challenge_is_put_back_by_alacrity_until_hands_are_thrown(race):
    race.attack("Ann", "Bea").pre_empt("Bea", "Ann")
    assert not race.scene.challenges
    race.wait("Bea")
    race.attack("Ann", "Cat").throw("attacker")
    with refused("too late"):
        race.pre_empt("Cat", "Ann")


def test_a_blow_at_the_helpless_can_be_pre_empted(race):
    race.add("Dot", lethal=8).attack("Ann", "Dot").pre_empt("Bea", "Ann")
    assert race.now == ["Bea"]


def test_the_second_of_a_shared_moment_can_be_felled_by_a_pre_emption():
    fight = duel({"Physical": 9}, {"Physical": 9}).add("Cat", Celerity=1).round(Cat=QUICK)
    fight.wait("Ann")
    fight.pre_empt("Cat", "Bea")
    fight.hit("Cat", "Bea", levels=8)
    assert "Bea is down, and does not act." in fight.log()


@pytest.mark.parametrize(("merit", "totals"), [(0, [7, 6]), (1, [9, 9])])
def test_the_off_hand_penalises_both_actions_without_ambidexterity(merit, totals):
    fight = duel({"Physical": 9, "Ambidextrous": merit})
    fight.round(Ann={"deed": "Weapon", "off_hand": True})
    found = []
    for phase in ("main", "offhand"):
        assert fight.scene.phase == phase
        found.append(fight.attack("Ann", "Bea").total())
        fight.do("CallOff")
        fight.finish_phase()
    assert found == totals


@pytest.mark.parametrize(("steps", "on_a_tie"), [(0, 7), (1, 7), (2, 6), (3, 5)])
def test_each_step_after_the_first_costs_a_trait_on_ties_alone(steps, on_a_tie):
    fight = duel().attack("Ann", "Bea", steps=steps)
    assert (fight.total(), fight.total(use="overbid")) == (on_a_tie, 7)


def test_an_action_allows_three_steps():
    with ruled("up to 3 steps"):
        duel().round(Ann={"deed": "Strike", "steps": 4})


def test_with_no_action_three_steps_are_free():
    fight = duel().round(Ann="Move")
    fight.do("Move", "Ann", slot=fight.slot("Ann").id, how="Move")
    assert "Ann moves up to 3 steps." in fight.log()
    assert (fight.now, fight.traits("Ann")) == (["Bea"], 7)


def test_a_run_is_a_static_challenge_retested_with_athletics():
    fight = duel({"Athletics": 1}).round(Ann="Run")
    fight.do("Move", "Ann", slot=fight.slot("Ann").id, how="Run", against=0)
    assert fight.total("defender") == 6
    fight.throw("defender").retest("ability").throw("attacker").do("Settle")
    assert "Ann retests with Athletics." in fight.log()
    assert "Ann covers 6 steps." in fight.log()
    assert fight.now == ["Bea"]


def test_a_failed_run_leaves_her_prone_until_she_spends_a_movement_to_rise():
    fight = duel({"Celerity": 2}).round(Ann="Run")
    fight.do("Move", slot=fight.slot("Ann").id, how="Run")
    fight.throw("defender").do("Settle")
    fight.wait("Bea")
    with ruled("prone"):
        fight.round(Ann={"deed": "Strike", "steps": 1})
    fight.round(Ann={"deed": "Rise", "celerity": True, "extra": "Move"})
    fight.wait("Bea")
    fight.do("Move", slot=fight.slot("Ann").id, how="Rise")
    assert (fight["Ann"].conditions, fight.scene.phase) == ([], "swiftness")


def test_a_narrator_can_give_a_newcomer_an_action(race):
    race.add("Dot").do("Interject", fighter="Dot", overrule="She bursts in")
    assert race.now == ["Dot"]


def test_the_order_moves_on_when_someone_leaves(race):
    race.do("Leave", fighter="Ann")
    assert race.now == ["Bea", "Cat"]


def test_outside_the_rounds_celerity_lasts_for_one_challenge():
    fight = duel({"Celerity": 5}, {"Physical": 9})
    fight.do("Quicken", fighter="Ann")
    assert fight.attack("Ann", "Bea").throw("tie").outcome == ("attacker", "power")
    fight.do("Settle")
    assert fight.attack("Ann", "Bea").throw("tie").outcome == ("defender", "traits")


def test_a_challenge_by_itself_ends_once_nothing_is_pending():
    fight = Fight()
    fight.scene.alone = True
    fight.add("Ann", Dominate=1).add("Bea").miss("Ann", "Bea", "Dominate")
    assert not fight.scene.over
    fight.do("Notice", inkling=fight.scene.inklings[0].id, tries=False)
    assert fight.scene.over
