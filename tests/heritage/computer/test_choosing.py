"""The computer's play, with cards that are in no box, so that it cannot have been taught them."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from chronicle.rulebooks.shelf import rulebook
from heritage.cards.rules.kinds import Box, Clan, Mission, Person, Scheme
from heritage.cards.rules.vocabulary import Count, Effect, Need, Star, Who
from heritage.computer.rules.choosing import at_random, choose
from heritage.engine.rules.battlegrounds import leading_factions
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.state import Ancilla, Kin, Move
from heritage.engine.rules.turns import start, step

RULES = rulebook("table").heritage
EXTRA = Person("Extra", "wealthy", "calm", "low", "many")
SCHOLARS = Count(who=Who(being=("scholarly",)))
RIVALS = Who("rivals")
BOX = Box(
    clans={key: Clan(key, "", Person(key, "warlike", "calm")) for key in ("owls", "rats", "bats")},
    characters={
        **{f"extra{n}": EXTRA for n in range(40)},
        "brute": replace(EXTRA, temper="cruel"),
        "duke": replace(EXTRA, rank="high"),
        "scribe": replace(EXTRA, type="scholarly"),
        "turk": replace(EXTRA, origin="east"),
        "hero": replace(EXTRA, stars=(Star(5),)),
    },
    schemes={
        "tithe": Scheme("Tithe", ("warlike",), (Effect("distribute", 3),), "owls"),
        "folly": Scheme("Folly", ("warlike",), (Effect("pay", 3), Effect("distribute")), "owls"),
        "theft": Scheme("Theft", ("warlike",), (Effect("steal", 3, RIVALS),), "owls"),
        "slur": Scheme("Slur", ("warlike",), (Effect("infamy", 2, Who("all")),), "owls"),
        "study": Scheme("Study", ("scholarly", "wealthy"), (Effect("distribute", 4),), "owls"),
        "ward": Scheme("Ward", ("warlike",), (Effect("cancel"),), "owls", ("steal",)),
        "beckon": Scheme("Beckon", ("warlike",), (Effect("hasten"),), "owls"),
    },
    missions={
        "thrift": Mission("Thrift", (Need(Count("power"), 3),)),
        "school": Mission("School", (Need(SCHOLARS, 1),), claim=()),
        "college": Mission("College", (Need(SCHOLARS, 9),), claim=()),
        "dynasty": Mission("Dynasty", (Need(Count("generations"), 3),), claim=()),
    },
)
ROW = [f"extra{n}" for n in range(5)]


def table(*, row=ROW, hand=(), missions=(), seats=2, **fields):
    entrants = [Entrant(clan) for clan in list(BOX.clans)[:seats]]
    state, _ = start(BOX, Setup(RULES, entrants, {}, missions), Random(1).randrange)
    state.seats[0].hand, state.seats[0].deck = list(hand), []
    return replace(state, row=list(row), deck=[f"extra{n}" for n in range(20, 40)], **fields)


def play_on(state, until):
    moves, dice = [], Random(1).randrange
    while not until(state):
        moves.append(choose(BOX, state, state.to_act, dice))
        state, _ = step(BOX, state, state.to_act, moves[-1], dice)
    return state, moves


def her_turn(state):
    return play_on(state, lambda now: now.turn != state.turn or now.phase != "play")


def done(moves, kind):
    return [move.what for move in moves if move.do == kind]


def test_it_recruits_the_temper_that_lifts_it_on_the_beast_within():
    state, _ = her_turn(table(row=[*ROW[:3], "brute", ROW[3]]))

    assert state.seats[0].step == 1


def test_it_recruits_for_the_side_that_is_going_to_win():
    _, moves = her_turn(table(row=[*ROW[:3], "duke", ROW[3]], marker=5, round=10))

    assert done(moves, "recruit") == ["duke"]


def test_it_pays_for_a_card_only_when_the_card_is_worth_it():
    row = ["hero", *ROW[:4]]

    plain, _ = her_turn(table(row=row))
    _, moves = her_turn(table(row=row, ancillae={"hero": Ancilla("Hero", "owls")}))

    assert plain.seats[0].power == 3
    assert done(moves, "recruit") == ["hero"]


def test_it_sends_an_envoy_to_put_its_own_faction_ahead():
    state = table(row=[*ROW[:4], "turk"])
    state.seats[0].compelled = "turk"

    assert leading_factions(her_turn(state)[0]) == ("east",)


def test_it_places_a_recruit_to_make_the_coterie_that_a_scheme_needs():
    state = table(row=[*ROW[:4], "scribe"], hand=["study"])
    state.seats[0].compelled = "scribe"
    state.seats[0].line[0].exhausted = True
    state.seats[0].line += [Kin("extra9", "owls")]

    _, moves = her_turn(state)

    assert moves[0] == Move("recruit", "scribe", "extra9")
    assert done(moves, "scheme") == ["study"]


@pytest.mark.parametrize(("hand", "played"), [(["folly", "tithe"], ["tithe"]), (["folly"], [])])
def test_it_starts_a_scheme_only_if_it_gains_by_it(hand, played):
    assert done(her_turn(table(hand=hand))[1], "scheme") == played


def test_it_steals_from_whoever_has_most_to_lose():
    state = table(hand=["theft"], seats=3)
    state.seats[1].line[0].power = 1

    assert [seat.power for seat in her_turn(state)[0].seats] == [6, 1, 0]


def test_it_harms_the_rival_who_leads_and_never_itself():
    state = table(hand=["slur"], seats=3)
    state.seats[2].step = 4

    assert [seat.infamy for seat in her_turn(state)[0].seats] == [0, 0, 2]


def test_it_makes_a_card_free_before_recruiting_it():
    worn = {"hero": Ancilla("Hero", "owls")}

    state, moves = her_turn(table(row=["hero", *ROW[:4]], hand=["beckon"], ancillae=worn))

    assert done(moves, "recruit") == ["hero"]
    assert state.seats[0].power == 3


def test_it_arms_a_reaction_before_anything_else():
    assert her_turn(table(hand=["ward"]))[1][0] == Move("arm", "ward")


def test_it_fulfils_a_mission_and_elevates_the_vampire_who_scores_most():
    state = table(missions=["thrift"])
    state.seats[0].line += [Kin("extra9", "owls"), Kin("hero", "owls")]

    state, _ = her_turn(state)

    assert state.seats[0].fulfilled == ("thrift",)
    assert list(state.ancillae) == ["hero"]


def test_it_claims_a_mission_within_reach_and_not_one_beyond_it():
    assert done(her_turn(table(missions=["college", "school"]))[1], "claim") == ["school"]
    assert done(her_turn(table(missions=["college"]))[1], "claim") == []


def test_it_claims_nothing_that_it_has_no_turn_left_to_fulfil():
    assert done(her_turn(table(missions=["school"], round=10))[1], "claim") == []


def test_it_pays_for_the_character_whom_its_claim_needs():
    state = table(row=["scribe", *ROW[:4]], round=9)
    state.seats[0].claimed = "school"

    assert her_turn(state)[0].seats[0].fulfilled == ("school",)


def test_it_lengthens_its_line_for_a_claim_that_counts_generations():
    state = table(round=8)
    state.seats[0].claimed = "dynasty"
    state.seats[0].line += [Kin("extra9", "owls")]

    assert her_turn(state)[0].seats[0].fulfilled == ("dynasty",)


def test_every_computer_takes_status_when_the_game_ends():
    state, _ = play_on(table(round=10), lambda now: now.phase == "over")

    assert sorted(each.clan for each in state.ancillae.values()) == ["owls", "rats"]


@pytest.mark.parametrize(("vampires", "bid"), [(0, 0), (9, 1)])
def test_it_bids_only_when_one_clan_has_far_more_vampires(vampires, bid):
    worn = {f"extra{n}": Ancilla("Rat", "rats") for n in range(vampires)}
    state, _ = start(BOX, Setup(RULES, [Entrant()] * 2, worn), Random(1).randrange)

    state, moves = play_on(state, lambda now: now.phase == "play")

    assert moves[0] == Move("choose", str(bid))
    assert not vampires or "rats" in [seat.clan for seat in state.seats]


def test_the_random_player_takes_each_legal_move_on_one_face_of_its_die():
    state = table(hand=["tithe"])
    moves = legal_moves(BOX, state, 0)

    taken = [at_random(BOX, state, 0, lambda sides, n=n: n % sides) for n in range(len(moves))]

    assert Counter(taken) == Counter(moves)
