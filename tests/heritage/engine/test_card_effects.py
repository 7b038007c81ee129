import pytest

from heritage.cards.rules.vocabulary import Count, Effect, Who
from heritage.engine.rules.counting import count
from heritage.engine.rules.scoring import viewpoint
from heritage.engine.rules.state import DECISIVE, Ancilla
from tests.support.small_box import Game, on


@pytest.fixture
def game():
    return Game()


@pytest.mark.parametrize(
    ("verb", "before", "mark", "after"),
    [
        ("distribute", {}, "power", 2),
        ("drain", {"power": 3}, "power", 1),
        ("drain", {"power": 1}, "power", 0),
        ("infamy", {}, "infamy", 2),
        ("absolve", {"infamy": 1}, "infamy", 0),
        ("torpor", {}, "torpid", True),
        ("wake", {"torpid": True}, "torpid", False),
        ("exhaust", {}, "exhausted", True),
        ("ready", {"exhausted": True}, "exhausted", False),
    ],
)
def test_an_effect_changes_the_one_character_whom_it_finds(game, verb, before, mark, after):
    game.join(1, "spy", **before)
    game.enact(on("rivals", verb, 2, "clandestine"))
    assert getattr(game["spy"], mark) == after


def test_stealing_moves_what_there_is_to_the_coteries_leader(game):
    game.join(0, "spy")
    game.enact(on("rivals", "steal", 5), by="spy")
    assert (game["birch"].power, game["spy"].power) == (0, 3)


def test_a_clan_leader_never_falls_into_torpor(game):
    game.enact(on("all", "torpor", each=True))
    assert not game.said("torpor")


def test_later_effects_mean_the_character_chosen_and_her_player():
    game = Game(3)
    game.enact(on("rivals", "pick"), on("self", "infamy"), on("that", "drain"), Effect("forbid"))
    game.choose("cedar")
    assert [seat.power for seat in game.state.seats] == [3, 3, 2]
    assert [seat.forbidden for seat in game.state.seats] == [False, False, True]


def test_an_effect_that_finds_nobody_leaves_nobody_for_the_next(game):
    game.enact(on("mine", "pick"), on("rivals", "pick", 1, "infamous"), on("that", "drain"))
    assert not game.said("drain")


def test_an_amount_is_counted_and_capped_and_nothing_happens_for_none(game):
    game.join(0, "spy", "sage")
    none = Count("infamy")
    game.enact(on("self", "distribute", 2, per=Count(), most=5), Effect("envoy", per=none))
    assert (game["ash"].power, game.state.pending) == (8, [])


@pytest.mark.parametrize(
    ("what", "n"),
    [
        (Count(), 5),
        (Count(who=Who("mine", ("plain", "awake"))), 2),
        (Count(who=Who("childer")), 2),
        (Count(who=Who("mine", ("childless",))), 3),
        (Count("power", Who("all")), 10),
        (Count("most_power"), 4),
        (Count("infamy"), 2),
        (Count("brood"), 2),
        (Count("generations"), 3),
        (Count("types"), 2),
        (Count("origins"), 1),
        (Count("courts", colour="east"), 1),
        (Count("marker", colour="low"), 3),
        (Count("marker", colour="high"), 0),
        (Count("round"), 1),
    ],
)
def test_what_a_card_counts(game, what, n):
    game.join(0, "east", "many", infamy=1)
    game.join(0, "red0", under="east", power=4, torpid=True)
    game.join(0, "spy", ally=True)
    game.state.ancillae["spy"], game.state.marker = Ancilla("Odo", "birch"), -3
    assert count(game.box, game.state, viewpoint(0, "ash"), what) == n


@pytest.mark.parametrize(
    "costs",
    [
        [Effect("pay", 4)],
        [Effect("pay", 2), Effect("pay", 2)],
        [on("self", "drain", 4, cost=True)],
        [on("coterie", "torpor", cost=True)],
    ],
)
def test_a_scheme_whose_costs_cannot_be_met_in_full_is_refused(game, costs):
    game.hold(0, "plot", *costs)
    assert game.why("scheme", "plot", "ash") == "You cannot pay what Plot costs."


@pytest.mark.parametrize(("option", "after"), [("skip", (3, 0)), ("ash", (1, 1))])
def test_declining_a_cost_gives_up_the_rest_of_the_card(game, option, after):
    game.enact(Effect("pay", 2, may=True), Effect("draw"))
    game.choose(option)
    assert (game["ash"].power, len(game.seat(0).hand)) == after


def test_activating_repeats_her_attributes_on_the_battlegrounds(game):
    game.join(0, "red0")
    game.enact(Effect("activate"))
    assert (game.state.marker, game.seat(0).step) == (1, 1)


def test_status_is_only_for_her_own_bloodline(game):
    game.join(0, "sage")
    game.join(1, "spy")
    game.enact(on("all", "status"))
    assert game.options == ["sage"]


@pytest.mark.parametrize(
    ("effect", "options", "row", "bottom"),
    [
        (Effect("bury"), ["p2"], ["p5", "p0", "p1", "p3", "p4"], "p2"),
        (Effect("hasten"), ["p1"], ["p0", "p2", "p3", "p4", "p1"], "many"),
        (Effect("summon", 2), ["p6"], ["p0", "p2", "p3", "p4", "p6"], "p1"),
        (Effect("shuffle"), [], ["p8", "p7", "p6", "p5", "p0"], "p4"),
    ],
)
def test_bending_the_row_spares_a_reserved_card(game, effect, options, row, bottom):
    game.state.reserved["p0"] = 1
    game.enact(effect)
    assert effect.do == "hasten" or "p0" not in game.options
    game.choose(*options)
    assert (game.state.row, game.state.deck[-1]) == (row, bottom)


def test_foreseeing_shows_the_top_of_the_deck(game):
    game.state.deck.insert(1, DECISIVE)
    game.enact(Effect("foresee", 3))
    assert game.said("foresee")[0].seen == ("p5", DECISIVE, "p6")


def test_an_extra_recruit_is_free_and_leaves_her_own_to_make(game):
    game.enact(Effect("recruit"))
    game.choose("p0:ash")
    assert (game["ash"].power, game["p0"].under) == (3, "ash")
    assert "Recruit a character" in game.why("end")


def test_an_empty_scheme_deck_is_made_again_from_her_discards(game):
    game.seat(0).deck, game.seat(0).discards = ["ash0"], ["ash1"]
    game.enact(Effect("draw", 5))
    assert game.seat(0).hand == ["ash0", "ash1", "plot"]


def test_spotting_finds_the_rival_with_the_highest_score():
    game = Game(3)
    game["cedar"].power, game.seat(2).hand = 4, ["cedar1", "cedar0"]
    game.enact(Effect("spot"), Effect("look"))
    assert game.said("look")[0].seen == ("cedar0", "cedar1")


def test_a_discard_is_chosen_and_a_forgetting_is_rolled(game):
    game.seat(1).hand = ["birch0", "birch1", "birch2"]
    game.enact(Effect("name"), Effect("discard"), Effect("forget"))
    game.do("choose", "birch0", dice=lambda n: 1)
    assert (game.seat(1).hand, game.seat(1).discards) == (["birch1"], ["birch0", "birch2"])


def compelled_to(game, card):
    game.enact(Effect("name"), Effect("compel"))
    game.choose(card)


def test_a_compelled_rival_must_recruit_that_card_and_pay_for_it(game):
    compelled_to(game, "p0")
    game.pass_turn()
    assert "compelled to recruit P0" in game.why("recruit", "p3", "birch")
    game.recruit("p0")
    assert (game["birch"].power, game.seat(1).compelled) == (2, "")


def test_a_compulsion_does_not_bind_one_who_cannot_pay(game):
    game["birch"].power = 0
    compelled_to(game, "p0")
    game.pass_turn()
    assert not game.why("recruit", "p3", "birch")


def test_a_compulsion_ends_when_its_card_leaves_the_row(game):
    compelled_to(game, "p4")
    game.recruit("p4")
    assert game.seat(1).compelled == ""


def test_a_forbidden_rival_starts_no_scheme_for_one_turn(game):
    game.hold(1, "other")
    game.enact(Effect("name"), Effect("forbid"))
    game.pass_turn()
    assert "forbidden" in game.why("scheme", "other", "birch")
    game.pass_turn()
    game.pass_turn()
    assert not game.why("scheme", "other", "birch")


def test_pushing_the_marker_can_strike_on_the_way(game):
    game.state.marker = -6
    game.enact(Effect("marker", 2))
    game.choose("low")
    assert (game.state.marker, len(game.said("strike"))) == (-1, 1)


def test_two_envoys_move_one_at_a_time(game):
    game.enact(Effect("envoy", 2))
    game.choose("east:east:prague", "west:west:venice")
    assert (game.state.courts["prague"], game.state.courts["venice"]) == (
        (1, 0, 0, 0),
        (0, 0, 0, 1),
    )


def test_resisting_tempting_and_flipping_move_tokens_and_draw_nothing(game):
    game.enact(Effect("resist", 2), Effect("flip"), Effect("name"), Effect("tempt", 2))
    tokens = [(seat.step, seat.light, seat.temper, seat.hand) for seat in game.state.seats]
    assert tokens == [(2, True, "cruel", []), (-1, False, "calm", [])]
