from dataclasses import replace

import pytest

from chronicle.refusal import Refusal
from heritage.cards.rules.kinds import Boon, Mission, Scheme
from heritage.cards.rules.vocabulary import Count, Effect, Need, Star
from heritage.engine.rules.row import cost_of
from heritage.engine.rules.state import Ancilla
from tests.support.small_box import PEOPLE, Game, on


@pytest.fixture
def game():
    return Game()


def test_she_must_recruit_once_and_only_once(game):
    assert "Recruit a character" in game.why("end")
    game.recruit()
    assert "already" in game.why("recruit", "p3", "ash")
    game.do("end")
    assert game.state.to_act == 1


def test_a_move_out_of_turn_from_no_seat_or_of_no_kind_is_refused(game):
    with pytest.raises(Refusal, match="not your turn"):
        game.do("recruit", "p4", "birch", place=1)
    assert "no seat" in game.why("arm", "ash0", place=2)
    assert "not a move" in game.why("gamble", "g0")


def test_the_row_slides_right_and_refills_on_the_left(game):
    game.recruit("p2")
    assert game.state.row == ["p5", "p0", "p1", "p3", "p4"]


@pytest.mark.parametrize(("card", "left"), [("p0", 1), ("p1", 2), ("p2", 3), ("p4", 3)])
def test_the_two_leftmost_cards_cost_2_and_1(game, card, left):
    game.recruit(card)
    assert game["ash"].power == left


def test_she_pays_from_any_of_her_characters_and_not_beyond_them(game):
    game["ash"].power = 1
    assert "costs 2 Power there; you have 1" in game.why("recruit", "p0", "ash")
    game.join(0, "spy", power=2)
    game.recruit("p0")
    game.choose("spy", "ash")
    assert (game["ash"].power, game["spy"].power, game["p0"].under) == (0, 1, "spy")


def test_a_short_row_lies_against_the_free_end(game):
    game.state.deck = []
    game.recruit()
    assert [cost_of(game.state, card) for card in game.state.row] == [1, 0, 0, 0]


def test_a_fourth_childe_is_refused(game):
    game.join(0, "spy", "sage", "brute")
    assert game.why("recruit", "p4", "ash") == "Ash has 3 childer already."


def test_a_childe_under_an_ally_is_refused(game):
    game.state.ancillae["spy"] = Ancilla("Odo", "birch")
    game.recruit("spy")
    assert game["spy"].ally
    game.do("end")
    game.pass_turn()
    assert "an ally sires nobody" in game.why("recruit", game.state.row[-1], "spy")


def test_an_elevated_vampire_of_her_own_clan_is_a_childe(game):
    game.state.ancillae["spy"] = Ancilla("Odo", "ash")
    game.recruit("spy")
    assert not game["spy"].ally


@pytest.mark.parametrize("counted", [False, True])
def test_allies_count_toward_a_sires_three_only_by_house_rule(counted):
    game = Game(allies_count=counted)
    game.join(0, "sage", "brute")
    game.join(0, "spy", ally=True)
    assert bool(game.why("recruit", "p4", "ash")) is counted


@pytest.mark.parametrize("power", [0, 2])
def test_a_player_whose_only_sires_are_full_or_in_torpor_skips_her_recruit(power):
    game = Game(skipped_power=power)
    game.join(0, "spy", "sage", "brute", torpid=True)
    assert "torpor" in game.why("recruit", "p4", "spy")
    game.do("end")
    assert (game.state.turn, game["ash"].power) == (1, 3 + power)


def test_a_reserved_card_is_hers_until_her_next_turn_begins(game):
    game.enact(Effect("reserve"))
    game.choose("p2")
    assert not game.why("recruit", "p2", "ash")
    game.pass_turn()
    assert "reserved" in game.why("recruit", "p2", "birch")
    game.pass_turn()
    assert game.state.reserved == {}


@pytest.mark.parametrize(
    ("needs", "childer", "allowed"),
    [
        (("scholarly",), ["p10", "p11"], True),
        (("scholarly",), ["sage"], True),
        (("scholarly",), ["p10", "spy"], False),
        (("scholarly", "warlike"), ["p10", "p11"], False),
        (("scholarly", "warlike"), ["p10", "p11", "p12"], True),
        (("scholarly", "clandestine"), ["p10", "p11", "red0"], True),
        (("wealthy",), [], True),
    ],
)
def test_two_who_share_another_type_stand_in_for_one_missing(game, needs, childer, allowed):
    game.join(0, *childer)
    game.hold(0, "plot", needs=needs)
    assert (not game.why("scheme", "plot", "ash")) is allowed


@pytest.mark.parametrize("marks", [{"torpid": True}, {"ally": True}, {"under": "spy"}])
def test_a_coterie_takes_in_no_sleeper_ally_or_grandchilde(game, marks):
    game.join(0, "spy")
    game.join(0, "sage", **marks)
    game.hold(0, "plot", needs=("scholarly",))
    assert "needs scholarly" in game.why("scheme", "plot", "ash")


def test_an_exhausted_childe_serves_but_cannot_lead(game):
    game.join(0, "sage", exhausted=True)
    game.hold(0, "plot", needs=("scholarly",))
    assert "exhausted" in game.why("scheme", "plot", "sage")
    assert not game.why("scheme", "plot", "ash")


def test_one_scheme_a_turn_and_its_leader_stays_exhausted(game):
    game.add("schemes", "open", Scheme("Open", (), ()))
    game.join(0, "spy")
    game.enact()
    assert (game.seat(0).hand, game.seat(0).discards) == ([], ["plot"])
    assert "already" in game.why("scheme", "open", "spy")
    game.pass_turn()
    game.do("scheme", "open", "birch")
    game.pass_turn()
    assert "exhausted" in game.why("scheme", "open", "ash")
    assert not game.why("scheme", "open", "spy")


def test_a_generic_mission_is_fulfilled_for_status_and_never_claimed(game):
    assert "without being claimed" in game.why("claim", "g0")
    assert "do not yet have" in game.why("fulfil", "g0")
    game.recruit("sage")
    game.do("fulfil", "g0")
    game.do("choose", "sage", "", " Berengar ")
    assert game.state.ancillae == {"sage": Ancilla("Berengar", "ash")}
    assert game.state.missions == ["g1", "m1", "m2"]
    assert "this turn already" in game.why("fulfil", "g1")


def test_a_claim_is_hers_alone_and_she_holds_one_at_most(game):
    assert "Claim M1 first" in game.why("fulfil", "m1")
    game.do("claim", "m1")
    game.pass_turn()
    assert "not on the board" in game.why("fulfil", "m1")
    game.pass_turn()
    assert "Fulfil M1 before" in game.why("claim", "m2")
    game.recruit()
    game.do("fulfil", "m1")
    game.choose("skip")
    game.do("claim", "m2")
    assert (game.seat(0).fulfilled, game.seat(0).claimed) == (("m1",), "m2")


def test_a_mission_has_its_own_terms_for_claiming_and_its_price(game):
    game.add("missions", "m1", Mission("Hoard", pay=4, claim=(Need(Count("power"), least=4),)))
    assert "to claim Hoard" in game.why("claim", "m1")
    game.seat(0).claimed = "m1"
    assert "costs 4 Power; you have 3" in game.why("fulfil", "m1")
    game["ash"].power = 5
    game.do("fulfil", "m1")
    assert game["ash"].power == 1


def test_an_ability_sleeps_until_she_is_elevated_and_then_acts_at_once(game):
    game.add("characters", "sage", replace(PEOPLE["sage"], effects=(on("self", "distribute", 2),)))
    game.recruit("sage")
    assert game["sage"].power == 0
    game.enact(Effect("status"))
    game.choose("sage")
    assert (game["sage"].power, game.state.ancillae["sage"].name) == (2, "Alcuin")


def test_an_ancilla_brings_her_abilities_and_boons_when_recruited(game):
    game.add("characters", "spy", replace(PEOPLE["spy"], effects=(on("self", "distribute", 2),)))
    game.add("boons", "title", Boon("Title", effects=(on("self", "distribute"),)))
    game.state.ancillae["spy"] = Ancilla("Odo", "birch", ("title",))
    game.recruit("spy")
    assert game["spy"].power == 3


def test_an_ancilla_gains_a_boon_that_suits_her_and_that_she_lacks(game):
    game.join(0, "spy", "sage", "brute")
    game.state.ancillae = {key: Ancilla(key, "ash") for key in ("spy", "brute")}
    game.state.ancillae["sage"] = Ancilla("Alcuin", "ash", ("title",))
    game.enact(Effect("status", 2))
    assert game.options == ["spy", "brute"]
    game.choose("spy", "brute")
    assert game.options == ["title", "sword"]
    game.choose("sword")
    assert [game.state.ancillae[key].boons for key in ("spy", "brute")] == [("title",), ("sword",)]


@pytest.mark.parametrize("name", ["x" * 41, "two\nlines", "nul\0"])
def test_a_name_is_one_short_line(game, name):
    game.join(0, "spy")
    game.enact(Effect("status"))
    assert "one line of at most 40" in game.why("choose", "spy", "", name)


def test_three_on_the_winning_side_one_in_torpor_5_power_2_infamy_and_a_claim_score_minus_3(game):
    game.join(0, "red0", "red1")
    game.join(0, "red2", torpid=True, power=2, infamy=2)
    game.state.marker, game.seat(0).claimed = 1, "m1"
    kinds = ("clans", "power", "infamy", "claim")
    assert [game.points(0, kind) for kind in kinds] == [4, 5, -2, -10]
    assert game.points(0) == -3


def test_a_star_scores_only_on_her_elevated_side(game):
    stars = (Star(3, Count(), every=2, most=5), Star(9, needs=(Need(Count("infamy"), least=1),)))
    game.add("characters", "spy", replace(PEOPLE["spy"], stars=stars))
    game.join(0, "spy", "p10")
    assert game.points(0, "star") == 0
    game.state.ancillae["spy"] = Ancilla("Odo", "ash")
    assert game.points(0, "star") == 3
    game.join(0, "p11", infamy=1)
    assert game.points(0, "star") == 5 + 9


def test_after_round_10_the_score_stands_and_each_may_have_one_vampire_gain_status(game):
    gifts = {"effects": (on("self", "distribute"),), "stars": (Star(7),)}
    game.add("characters", "p4", replace(PEOPLE["p4"], **gifts))
    for _ in range(20):
        assert game.state.phase == "play"
        game.pass_turn()
    assert (game.state.phase, len(game.seat(1).line)) == ("legacy", 11)
    game.choose("p4", "skip")
    assert (game.state.phase, list(game.state.ancillae)) == ("over", ["p4"])
    # Ten matches reach the top step, which is worth 10, and her leader has 3 Power.
    assert (game.points(0), game["p4"].power) == (13, 0)
    assert game.why("end", place=0) == "The game is over."
