import pytest

from heritage.cards.rules.vocabulary import Effect
from heritage.engine.rules.sight import events_for, seen_by
from heritage.engine.rules.state import Arming
from heritage.engine.rules.telling import option_label, question, told
from tests.support.small_box import NAMES, Game, on

CANCEL, THEFT, ASK = Effect("cancel"), on("rivals", "steal", 2, "leader"), Arming(ask=True)


@pytest.fixture
def game():
    return Game(live=True)


def ward(game, *effects, key="ward", to="steal", place=1, **more):
    game.hold(place, key, *effects, reacts_to=(to,), **more)


def test_an_armed_reaction_cancels_harm_and_costs_its_card_and_a_leader(game):
    ward(game, CANCEL)
    game.enact(THEFT)
    assert (game["birch"].power, game["birch"].exhausted) == (3, True)
    assert (game.seat(1).discards, game.seat(1).armed) == (["ward"], {})


def test_a_disarmed_reaction_stays_in_her_hand(game):
    ward(game, CANCEL)
    game.do("disarm", "ward", place=1)
    game.enact(THEFT)
    assert (game["birch"].power, game.seat(1).hand) == (1, ["ward"])


def test_a_reaction_needs_a_coterie(game):
    ward(game, CANCEL, needs=("scholarly",))
    game.enact(THEFT)
    assert game["birch"].power == 1


def test_a_reaction_is_not_the_turns_one_scheme_and_a_ban_does_not_stop_it(game):
    game.join(1, "spy")
    ward(game, CANCEL)
    game.hold(1, "other")
    game.seat(1).forbidden = True
    game.enact(THEFT)
    assert game["birch"].power == 3
    game.seat(1).forbidden = False
    game.pass_turn()
    assert not game.why("scheme", "other", "birch")


def test_only_a_reaction_in_her_hand_is_armed_and_it_is_never_started(game):
    game.hold(0, "plot")
    ward(game, CANCEL, place=0)
    assert "not a reaction" in game.why("arm", "plot")
    assert "not a reaction" in game.why("arm", "ward", place=1)
    assert "your own bloodline" in game.why("arm", "ward", "birch")
    assert "is a reaction" in game.why("scheme", "ward", "ash")
    game.state.live = False
    assert "Only a live game" in game.why("ask", "ward")


@pytest.mark.parametrize(("exhausted", "leader"), [(False, "birch"), (True, "spy")])
def test_the_leader_she_named_leads_while_fit_and_then_the_smallest_coterie(
    game, exhausted, leader
):
    game.join(1, "sage")
    game.join(1, "spy", under="sage")
    game["birch"].exhausted = exhausted
    ward(game, CANCEL, arming=Arming("birch"))
    game.enact(THEFT)
    assert [event.other for event in game.said("react")] == [leader]


def test_a_cancel_finds_its_harm_after_choosing_someone_else(game):
    ward(game, on("rival", "infamy"), CANCEL)
    game.enact(THEFT)
    assert (game["ash"].infamy, game["birch"].power) == (1, 3)


def test_a_card_that_shields_only_its_leader_is_led_by_the_victim_or_not_at_all(game):
    game.join(1, "spy")
    ward(game, on("self", "cancel"))
    game["birch"].exhausted = True
    game.enact(THEFT)
    assert (game["birch"].power, game.seat(1).hand) == (1, ["ward"])


def test_several_may_answer_one_harm_but_none_after_it_is_cancelled(game):
    game.join(1, "spy", "sage")
    ward(game, on("rival", "infamy"), key="curse")
    ward(game, CANCEL)
    ward(game, CANCEL, key="spare")
    game.enact(THEFT)
    assert (game.seat(1).discards, game.seat(1).hand) == (["curse", "ward"], ["spare"])


def test_harm_aimed_at_each_is_cancelled_for_one(game):
    game.join(1, "spy")
    ward(game, CANCEL, to="infamy")
    game.enact(on("rivals", "infamy", each=True))
    assert (game["birch"].infamy, game["spy"].infamy) == (0, 1)


@pytest.mark.parametrize(("cost", "drawn"), [(False, 1), (True, 0)])
def test_the_rest_of_a_scheme_goes_on_unless_the_cancelled_harm_was_its_cost(game, cost, drawn):
    ward(game, CANCEL)
    game.enact(on("rivals", "steal", cost=cost), Effect("draw"))
    assert len(game.seat(0).hand) == drawn


def test_power_spent_in_answer_is_not_there_to_steal(game):
    ward(game, Effect("pay", 3))
    game.enact(THEFT)
    assert (game["ash"].power, game["birch"].power, game.said("steal")) == (3, 0, [])


def test_a_reaction_to_a_recruit_comes_after_she_has_paid_and_joined(game):
    ward(game, on("rival", "steal", 3), on("mine", "pick"), to="recruit")
    game.recruit("p0")
    assert (game["ash"].power, game["birch"].power, game["p0"].under) == (0, 4, "ash")


def test_rivals_answer_a_scheme_once_it_is_done_clockwise_from_her_left():
    game = Game(3)
    game.state.turn = 1
    for place in (0, 2):
        ward(game, on("that", "steal", 4), to="scheme", place=place)
    game.enact(on("self", "distribute", 2))
    assert [seat.power for seat in game.state.seats] == [4, 0, 7]


def test_a_reaction_answers_a_fulfilled_mission(game):
    ward(game, on("self", "distribute"), to="mission")
    game.recruit()
    game.do("fulfil", "g0")
    game.choose("skip")
    assert game["birch"].power == 4


def test_neither_a_reaction_nor_her_own_harm_sets_off_another(game):
    game.join(0, "spy")
    ward(game, CANCEL, to="infamy", place=0)
    ward(game, on("that", "infamy"), to="scheme")
    game.enact(on("self", "infamy"))
    assert (game["ash"].infamy, game.seat(0).hand) == (2, ["ward"])


def test_a_ban_laid_during_her_turn_is_for_her_next(game):
    ward(game, Effect("forbid"), to="recruit")
    game.hold(0, "plot")
    game.recruit()
    assert not game.why("scheme", "plot", "ash")
    game.pass_turn()
    game.pass_turn()
    assert "forbidden" in game.why("scheme", "plot", "ash")


def test_an_armed_reaction_never_stops_the_game_and_chooses_in_her_favour(game):
    game.join(1, "green", power=9)
    ward(game, on("all", "infamy"), Effect("marker"), Effect("envoy", may=True), to="scheme")
    game.enact()
    assert (game.state.to_act, game["ash"].infamy, game.state.marker) == (0, 1, -1)
    assert not game.said("envoy")


@pytest.mark.parametrize(("option", "power"), [("ward:birch", 3), ("skip", 1)])
def test_a_live_game_stops_to_ask_before_the_harm_lands(game, option, power):
    ward(game, CANCEL, arming=ASK)
    game.enact(THEFT)
    assert (game.state.to_act, game["birch"].power) == (1, 3)
    asked = "Ada is about to steal Power from Birch. Do you answer?"
    assert question(game.box, game.state, NAMES) == asked
    labels = [option_label(game.box, game.state, each, NAMES) for each in game.options]
    assert labels == ["Ward, led by Birch", "Let it pass"]
    game.choose(option)
    assert (game.state.to_act, game["birch"].power) == (0, power)


@pytest.mark.parametrize(("move", "power"), [("arm", 3), ("disarm", 1)])
def test_arming_or_disarming_while_asked_lets_the_game_go_on(game, move, power):
    ward(game, CANCEL, arming=ASK)
    game.enact(THEFT)
    game.do(move, "ward")
    assert (game.state.to_act, game["birch"].power) == (0, power)


def test_a_card_that_draws_itself_again_cannot_answer_the_same_thing_twice(game):
    game.seat(1).deck = []
    ward(game, on("self", "ready"), Effect("draw"), Effect("marker"), to="scheme", arming=ASK)
    game.enact()
    game.choose("ward:birch")
    game.do("ask", "ward")
    game.choose("high")
    assert (game.state.to_act, game.seat(1).hand) == (0, ["ward"])


@pytest.mark.parametrize("watcher", [0, 2, None])
def test_a_reaction_that_does_not_fire_leaves_no_trace_for_anyone_else(watcher):
    def watched(armed):
        game = Game(3, live=True)
        game.join(1, "spy", power=9)
        for trigger in ("infamy", "scheme"):
            ward(game, CANCEL, key=trigger, to=trigger, needs=("scholarly",))
            game.do("ask" if armed else "disarm", trigger, place=1)
        game.enact(on("rivals", "infamy", each=True), Effect("marker"))
        return seen_by(game.state, watcher), events_for(game.events, watcher)

    assert watched(armed=True) == watched(armed=False)


def test_she_sees_her_own_hand_and_only_the_size_of_every_other_pile(game):
    game.hold(0, "plot")
    ward(game, CANCEL)
    seen = seen_by(game.state, 0)
    assert [seat.hand for seat in seen.seats] == [["plot"], [""]]
    assert {*seen.deck, *seen.seats[0].deck, *seen.seats[1].armed} == {""}
    assert len(seen.deck) == 57


def test_cards_drawn_or_seen_are_told_only_to_her(game):
    game.hold(1, "secret")
    game.enact(Effect("draw"), Effect("name"), Effect("look"), Effect("foresee", 2))

    def heard(place):
        events = [e for e in events_for(game.events, place) if e.kind not in ("scheme", "name")]
        return [told(game.box, seen_by(game.state, place), each, NAMES) for each in events]

    assert heard(0) == [
        "Ada drew ash 0.",
        "Ada saw the 1 scheme that Bo held: Secret.",
        "Ada saw the top 2 cards of the deck: P5 and P6.",
    ]
    assert heard(1) == heard(None)
    assert heard(1) == [
        "Ada drew 1 scheme.",
        "Ada saw the 1 scheme that Bo held.",
        "Ada saw the top 2 cards of the deck.",
    ]
