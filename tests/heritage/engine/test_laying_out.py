from dataclasses import replace

import pytest
from pydantic import ValidationError

from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.heritage import Heritage
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.setup import Entrant
from heritage.engine.rules.soundness import faults
from heritage.engine.rules.state import DECISIVE, Ancilla, Move
from tests.support.small_box import PEOPLE, RULES, SMALL, Game, begun, rules

TWO = [Entrant("ash"), Entrant("birch")]


def elevated(cards):
    return {card: Ancilla(card, "ash") for card in cards}


def choosing(*standings):
    game = Game()
    game.state = begun([Entrant(standing=each) for each in standings])
    return game


def test_each_player_begins_with_3_power_and_3_of_her_12_schemes():
    seat = begun(TWO).seats[1]
    assert [(kin.card, kin.power) for kin in seat.line] == [("birch", 3)]
    assert (len(seat.hand), len(seat.deck)) == (3, 9)
    assert {*seat.hand, *seat.deck} == {f"birch{n}" for n in range(12)}


def test_the_boards_begin_neutral_with_7_envoys_in_each_of_4_homes_and_3_empty_courts():
    state = begun(TWO)
    assert (state.marker, state.seats[0].step, state.seats[0].temper) == (0, 0, "calm")
    assert state.courts["east"] == (7, 0, 0, 0)
    assert sorted(map(sum, state.courts.values())) == [0, 0, 0, 7, 7, 7, 7]


def test_a_custom_game_draws_5_generic_missions_and_a_campaign_takes_its_top_5():
    assert begun(TWO, dice=lambda n: n - 1).missions == ["g9", "g8", "g7", "g6", "g5"]
    deck = ["m1", "m2", "g1", "g2", "g3", "g4"]
    assert begun(TWO, missions=deck).missions == deck[:5]


@pytest.mark.parametrize(("dice", "places"), [(lambda n: 0, [0, 29]), (lambda n: n - 1, [28, 58])])
def test_one_decisive_moment_lies_in_each_half_of_the_deck(dice, places):
    deck = begun(TWO, dice=dice).deck
    assert len(deck) == 57 + 2
    assert [n for n, card in enumerate(deck) if card == DECISIVE] == places


def test_the_opening_row_has_no_elevated_character():
    state = begun(TWO, ancillae=elevated(["p0", "p2"]))
    assert state.row == ["p1", "p3", "p4", "p5", "p6"]
    assert {"p0", "p2"} <= set(state.deck)


def test_elevated_characters_fill_the_opening_row_when_too_few_others_remain():
    row = begun(TWO, ancillae=elevated(PEOPLE.keys() - {"spy", "sage"})).row
    assert len(row) == 5
    assert {"spy", "sage"} <= set(row)


def test_a_house_rule_leaves_the_opening_row_short_until_the_first_turn_ends():
    game = Game()
    game.state = begun(TWO, ancillae=elevated(PEOPLE), house=rules(elevated_open=False))
    assert (game.state.row, faults(SMALL, game.state)) == ([], [])
    assert legal_moves(SMALL, game.state, 0)[0] == Move("end")
    game.do("end")
    assert len(game.state.row) == 5


def test_locked_cards_wait_to_be_unlocked_and_removed_ones_stay_out():
    box = replace(SMALL, characters=PEOPLE | {"spy": replace(PEOPLE["spy"], locked=True)})
    assert {"spy", "sage"}.isdisjoint(begun(TWO, box, removed=["sage"]).deck)
    assert "spy" in begun(TWO, box, unlocked=["spy"]).deck


def test_her_own_envelope_adds_to_her_clans_materials():
    seat = begun([Entrant("ash", schemes=("cedar0",), power=2), Entrant("birch")]).seats[0]
    assert (seat.power, len(seat.hand + seat.deck), seat.deck[-1]) == (5, 13, "cedar0")


def test_the_lowest_campaign_total_chooses_a_clan_first():
    game = choosing(9, 2, 5)
    game.choose("cedar")
    assert game.options == ["ash", "birch", "damson"]
    game.choose("ash", "damson")
    assert [seat.clan for seat in game.state.seats] == ["damson", "cedar", "ash"]
    assert (game.state.phase, game.state.to_act) == ("play", 0)


def test_a_tie_goes_to_the_higher_bid_of_starting_power_and_the_last_keeps_hers():
    game = choosing(4, 4, 9)
    assert game.options == ["0", "1", "2", "3"]
    game.choose("1", "2", "ash", "birch", "cedar")
    taken = [(seat.clan, seat.power) for seat in game.state.seats]
    assert taken == [("birch", 3), ("ash", 1), ("cedar", 3)]


def test_equal_bids_go_to_the_earlier_seat():
    game = choosing(0, 0)
    game.choose("0", "0")
    assert game.state.to_act == 0


@pytest.mark.parametrize(
    ("clans", "why"),
    [
        (["ash"], "seats 2 to 4"),
        ([""] * 5, "seats 2 to 4"),
        (["ash", "ash"], "a different one"),
        (["ash", "elm"], "a different one"),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused(clans, why):
    with pytest.raises(Refusal, match=why):
        begun([Entrant(clan) for clan in clans])


def test_more_players_than_clans_are_refused():
    with pytest.raises(Refusal, match="only 1"):
        begun([Entrant(), Entrant()], replace(SMALL, clans={"ash": SMALL.clans["ash"]}))


@pytest.mark.parametrize(
    "changes",
    [{"fewest_players": 4, "most_players": 3}, {"row_costs": [1] * 5}, {"most_childer": 0}],
)
def test_house_rules_that_would_leave_no_game_are_refused(changes):
    with pytest.raises(ValidationError):
        Heritage.model_validate(RULES.model_dump() | changes)
