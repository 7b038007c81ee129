"""The throw by phone."""

import pytest

from tests.support.scenes import NARRATOR, ONLOOKER, Fight, duel, refused, ruled


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("rock", "scissors"),
        ("scissors", "paper"),
        ("paper", "rock"),
        ("bomb", "rock"),
        ("bomb", "paper"),
        ("scissors", "bomb"),
    ],
)
def test_what_beats_what(one, other):
    for attack, defence, outcome in (
        (one, other, ("attacker", "throw")),
        (other, one, ("defender", "throw")),
        (one, one, ("defender", "even")),
    ):
        fight = duel({"Potence": 3}, {"Potence": 3}).attack("Ann", "Bea")
        fight.do("Show", "Ann", role="attacker", sign=attack)
        fight.do("Show", "Bea", role="defender", sign=defence)
        assert fight.outcome == outcome


def test_a_sign_is_hidden_and_fixed_until_both_have_chosen():
    fight = duel().attack("Ann", "Bea")
    drawn = fight.stamps("Show")
    fight.do("Show", "Ann", role="attacker", sign="rock")
    assert not any("rock" in fight.log(by) for by in (NARRATOR, "Bea", ONLOOKER))
    with refused("already chosen"):
        fight.do("Show", "Ann", role="attacker", sign="paper")
    fight.do("Show", "Bea", role="defender", sign="paper", **drawn)
    assert "Ann throws rock. Bea throws paper." in fight.log(ONLOOKER)
    assert fight.retest("willpower").bout.attacker.sign is None


@pytest.mark.parametrize(
    ("ann", "deed"),
    [({"Potence": 2}, "Weapon"), ({"Potence": 3}, "Shoot"), ({"Celerity": 3}, "Weapon")],
)
def test_the_bomb_takes_vigor_or_paid_rapidity_in_a_physical_challenge(ann, deed):
    with ruled("The Bomb"):
        duel(ann).attack("Ann", "Bea", deed).do("Show", "Ann", role="attacker", sign="bomb")


def test_rapidity_gives_the_bomb():
    fight = duel({"Celerity": 3}).round(Ann={"deed": "Weapon", "celerity": True})
    fight.attack("Ann", "Bea").do("Show", "Ann", role="attacker", sign="bomb")


def test_a_sign_is_drawn_for_a_side_with_no_player_and_kept_for_replay():
    fight = Fight().add("Ann")
    fight.do("AddExtras", who="a guard")
    fight.draws = 2
    play = fight.attack("Ann", "Guard").do("Show", "Ann", role="attacker", sign="rock")
    assert (fight.outcome, play.chance.drawn) == (("attacker", "throw"), [2])


def test_an_undo_forgets_the_signs():
    fight = duel().attack("Ann", "Bea")
    fight.do("Show", "Ann", role="attacker", sign="rock")
    fight.scene.rewind()
    assert fight.bout.attacker.sign is None
