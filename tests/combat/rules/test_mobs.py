import pytest

from tests.support.scenes import Fight, duel, refused, ruled


def mob(**bea):
    return duel({}, bea).add("Cat").add("Dot").attack("Ann", "Bea", allies=["Cat", "Dot"])


def test_a_mob_is_at_most_five():
    fight = Fight().add("Bea")
    fight.do("AddExtras", who="six guards")
    allies = [f"Guard {n}" for n in range(2, 7)]
    with ruled("At most 5"):
        fight.attack("Guard 1", "Bea", allies=allies)
    fight.attack("Guard 1", "Bea", allies=allies[:-1])


def test_nobody_is_on_both_sides():
    with refused("both sides"):
        duel().attack("Ann", "Bea", allies=["Bea"])


def test_the_defender_bids_a_trait_for_each_and_may_hurt_one_loser():
    fight = mob().throw("attacker").throw("attacker", 1)
    with refused("still to be made"):
        fight.do("Settle")
    with refused("whom she beat"):
        fight.throw("defender", 2).do("Settle", riposte="Ann")
    fight.do("Settle", riposte="Dot")
    assert [fight.traits(name) for name in ("Ann", "Bea", "Dot")] == [7, 5, 6]
    assert [fight[name].body.wounds.total for name in ("Ann", "Bea", "Dot")] == [0, 2, 1]


def test_she_relents_to_those_whom_she_cannot_bid_against():
    bouts = mob(Physical=2).scene.challenge.bouts
    assert [bout.awaits_a_throw for bout in bouts] == [True, True, False]


def test_she_retests_each_separately():
    fight = mob(Melee=2).throw("attacker").throw("attacker", 1).throw("attacker", 2)
    for nth in (0, 1):
        fight.retest("ability", role="defender", nth=nth)
    assert [bout.awaits_a_throw for bout in fight.scene.challenge.bouts] == [True, True, False]
    assert not fight["Bea"].body.unspent("abilities")


def test_her_bonus_counts_against_all_but_not_once_one_tie_is_decided():
    fight = mob()
    fight.do("AddBonus", "Bea", role="defender", label="Shield", amount=2)
    assert fight.total("defender", nth=2) == 9
    with refused("Ask the narrator"):
        fight.throw("tie").do("AddBonus", "Bea", nth=1, role="defender", label="Axe", amount=-1)


def test_a_trait_at_stake_in_a_thrown_bout_cannot_pay_for_a_call_in_another():
    fight = mob(Physical=3, Clumsy=1).throw("attacker")
    fight.do("CallNegative", "Cat", nth=1, role="attacker", name="Clumsy")
    assert fight.scene.challenge.bouts[1].attacker.unpaid == 1


@pytest.mark.parametrize("last", ["Show", "Relent"])
def test_she_throws_once_and_it_is_shown_when_all_have_answered(last):
    fight = mob()
    fight.do("Show", "Bea", role="defender", sign="rock")
    fight.do("Show", "Ann", role="attacker", sign="paper")
    fight.do("Show", "Cat", nth=1, role="attacker", sign="scissors")
    assert "rock" not in fight.log()
    fight.do(last, "Dot", nth=2, role="attacker", sign="scissors")
    assert [bout.passed for bout in fight.scene.challenge.bouts] == [True, False, False]
    assert all(bout.outcome for bout in fight.scene.challenge.bouts)


def test_the_extras_of_a_mob_throw_when_its_only_player_does():
    fight = Fight().add("Ann")
    fight.do("AddExtras", who="two guards")
    fight.attack("Guard 1", "Guard 2", allies=["Ann"])
    fight.do("Show", "Ann", nth=1, role="attacker", sign="paper")
    assert all(bout.outcome for bout in fight.scene.challenge.bouts)


def test_an_ally_spends_her_action_and_gives_the_fallen_no_share_in_the_moment():
    fight = duel({"Physical": 9}).add("Cat").round()
    fight.attack("Ann", "Bea", allies=["Cat"]).throw("attacker").throw("attacker", 1)
    fight.do("Settle", harm="lethal", levels=4)
    assert "Bea is down, and does not act." in fight.log()
    assert fight.scene.round == 2
