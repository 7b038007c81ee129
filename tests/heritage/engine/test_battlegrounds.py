import pytest

from heritage.engine.rules.state import DECISIVE
from tests.support.small_box import Game


@pytest.fixture
def game():
    return Game()


def token(game):
    seat = game.seat(0)
    return seat.light, seat.step, seat.temper, len(seat.hand)


@pytest.mark.parametrize(("card", "marker"), [("red0", 1), ("green", -1)])
def test_the_marker_moves_one_toward_her_colour(game, card, marker):
    game.recruit(card)
    assert game.state.marker == marker


def test_a_red_character_at_6_red_gives_every_red_character_1_power_and_resets(game):
    game.join(0, "green")
    game.join(1, "red1")
    game.join(1, "red2", torpid=True)
    game.state.marker = 6
    game.recruit("red0")
    assert [game[card].power for card in ("red0", "red1", "red2", "green")] == [1, 1, 1, 0]
    assert game.state.marker == 0


@pytest.mark.parametrize(
    ("marker", "both", "points"), [(1, False, 4), (-6, False, 2), (0, False, 0), (0, True, 6)]
)
def test_each_character_of_the_winning_side_scores_2(marker, both, points):
    game = Game(neutral_scores=both)
    game.join(0, "red0", "red1", "green")
    game.state.marker = marker
    assert game.points(0, "clans") == points


def test_two_mismatches_from_the_light_side_cross_over_then_sink_each_drawing_a_card(game):
    game.recruit("brute")
    assert token(game) == (False, 0, "cruel", 1)
    game.do("end")
    game.pass_turn()
    game.recruit("spy")
    assert token(game) == (False, -1, "calm", 2)
    assert game.points(0, "beast") == -2


@pytest.mark.parametrize(("light", "step", "after"), [(False, 2, 2), (True, 2, 3), (True, 5, 5)])
def test_a_match_crosses_to_the_light_or_climbs_as_far_as_5(game, light, step, after):
    game.seat(0).light, game.seat(0).step = light, step
    game.recruit("spy")
    assert token(game) == (True, after, "calm", 0)
    assert game.points(0, "beast") == 2 * after


def test_a_token_sinks_no_lower_than_minus_3(game):
    game.seat(0).light, game.seat(0).step = False, -3
    game.recruit("brute")
    assert token(game) == (False, -3, "cruel", 1)


def test_she_may_move_one_envoy_of_her_colour_but_never_home(game):
    game.state.courts |= {"east": (0, 0, 0, 0), "prague": (7, 0, 0, 0)}
    game.recruit("east")
    ends = ("geneva", "north", "south", "venice", "west")
    assert game.options == [*(f"east:prague:{end}" for end in ends), "skip"]
    game.choose("east:prague:west")
    assert (game.state.courts["prague"], game.state.courts["west"]) == ((6, 0, 0, 0), (1, 0, 0, 7))
    assert not game.state.pending


def test_a_multicolour_character_moves_an_envoy_of_any_faction(game):
    game.recruit("many")
    assert {each.split(":")[0] for each in game.options[:-1]} == {"east", "south", "north", "west"}


@pytest.mark.parametrize(
    ("before", "options"),
    [
        ((1, 2, 1, 0), ["north", "skip"]),
        ((3, 2, 1, 0), ["south", "north", "skip"]),
        ((0, 2, 1, 0), []),
        ((0, 1, 0, 0), []),
    ],
)
def test_gaining_or_keeping_control_may_oust_an_envoy_of_a_minority(game, before, options):
    game.state.courts["prague"] = before
    game.recruit("east")
    game.choose("east:east:prague")
    assert game.options == options


def test_an_ousted_envoy_leaves_the_game_and_does_not_go_home(game):
    game.state.courts |= {"prague": (1, 0, 0, 1), "west": (0, 0, 0, 6)}
    game.recruit("east")
    game.choose("east:east:prague", "west")
    assert (game.state.courts["prague"], game.state.courts["west"]) == ((2, 0, 0, 0), (0, 0, 0, 6))


@pytest.mark.parametrize(
    ("prague", "points"), [((1, 0, 0, 0), 3), ((1, 0, 0, 1), 5), ((0, 1, 0, 0), 1)]
)
def test_a_winning_colour_scores_2_a_multicolour_1_and_ties_profit_all(game, prague, points):
    game.join(0, "east", "west", "many")
    game.state.courts["prague"] = prague
    assert game.points(0, "princes") == points


def test_a_character_in_torpor_scores_on_no_battleground(game):
    game.join(0, "east", "many", torpid=True)
    assert game.points(0, "princes") == 0


def test_a_decisive_moment_gives_the_leading_colour_1_power_and_the_row_still_fills(game):
    game.join(1, "east", "west", "many")
    game.state.courts["prague"] = (1, 0, 0, 0)
    game.state.deck.insert(0, DECISIVE)
    game.recruit()
    assert [game[card].power for card in ("east", "west", "many")] == [1, 0, 0]
    assert game.state.row == ["p5", "p0", "p1", "p2", "p3"]
