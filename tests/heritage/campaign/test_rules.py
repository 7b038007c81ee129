from dataclasses import replace
from random import Random

import pytest

from chronicle.figures import Part
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from heritage.campaign.book import the_story
from heritage.campaign.rules import chapters, games, sheets
from heritage.campaign.rules.record import Record
from heritage.cards.box import the_box
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.state import Move, Seat, State
from heritage.engine.rules.turns import start, step

STORY, BOOK = the_story(), rulebook("table")
ADA, BEA, CY, DEE = 1, 2, 3, 4
CLANS = ("ventrue", "tremere", "nosferatu", "malkavian")
TREASURE = ("c-the-templar-silver", "c-the-medici-ledger", "c-the-relic-market")


def finished(scores, missions=()):
    missions = [*missions, (), (), (), ()]
    seats = [Seat(clan=CLANS[n], fulfilled=tuple(missions[n])) for n in range(len(scores))]
    final = tuple((Part("All", score),) for score in scores)
    return State(BOOK.heritage, seats, phase="over", final=final)


def after(record, scores, *missions):
    """`scores` by player, in seat order. A decision that is waiting takes its first option."""
    if chapter := chapters.undecided(STORY, record):
        record = chapters.decide(STORY, record, next(iter(STORY.chapters[chapter - 1].options)))
    state = finished(list(scores.values()), missions)
    return games.after_game(STORY, BOOK.campaign, record, list(scores), state)


def played(*results):
    record = Record()
    for scores in results:
        record = after(record, scores)
    return record


def sheet(record, player):
    return sheets.sheet_of(STORY, record, player)


def setup(record, *players, book=BOOK):
    return games.next_setup(STORY, book, record, players or (ADA, BEA), {})


def dealt(record, *players):
    return start(the_box(), setup(record, *players), Random(1).randrange)[0]


WIN, LOSS = {ADA: 20, BEA: 10}, {ADA: 10, BEA: 20}


def test_the_winner_gains_arrogance_and_affinity_and_loses_all_determination():
    assert sheet(played(LOSS, LOSS), ADA).determination == 2
    hers = sheet(played(LOSS, LOSS, WIN), ADA)
    assert (hers.arrogance, hers.determination, hers.affinity) == (1, 0, {"ventrue": 1})


def test_the_lowest_gains_determination_and_loses_arrogance_but_never_below_none():
    hers = sheet(played(WIN, WIN, LOSS), ADA)
    assert (hers.arrogance, hers.determination) == (1, 1)
    assert sheet(played(LOSS, WIN), ADA).arrogance == 1


def test_a_player_in_the_middle_keeps_her_sheet():
    hers = sheet(played(WIN, {ADA: 15, BEA: 20, CY: 10}), ADA)
    assert (hers.arrogance, hers.determination) == (1, 0)


@pytest.mark.parametrize(
    ("scores", "points", "arrogance", "determination"),
    [
        ((9, 7, 5, -3), [3, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1]),
        ((9, 9, 5, 3), [3, 3, 0, 0], [1, 1, 0, 0], [0, 0, 0, 1]),
        ((9, 5, 5, 5), [3, 1, 1, 1], [1, 0, 0, 0], [0, 1, 1, 1]),
        ((5, 5, 5, 5), [3, 3, 3, 3], [1, 1, 1, 1], [0, 0, 0, 0]),
    ],
)
def test_tied_players_share_the_better_place(scores, points, arrogance, determination):
    players = (ADA, BEA, CY, DEE)
    record = played(dict(zip(players, scores, strict=True)))
    assert [record.points_of(each) for each in players] == points
    assert [sheet(record, each).arrogance for each in players] == arrogance
    assert [sheet(record, each).determination for each in players] == determination


def test_fulfilled_missions_give_their_points_and_tags_and_the_rest_are_gone():
    record = after(Record(), WIN, [], ["c-a-cardinals-ear", "c-pilgrims-to-feed-on"])
    assert record.points_of(BEA) == 1 + 1 + 1
    assert sheet(record, BEA).tags == {"faith": 2, "intrigue": 1}
    assert sheets.epithet_of(STORY, sheet(record, BEA)) == "the False Saint"
    gone = {"c-the-moneychangers-tables", "c-a-first-brood", "c-the-catacomb-map"}
    assert set(chapters.gone(STORY, record)) == gone
    assert gone.isdisjoint(setup(record).missions)


def test_a_whole_chain_pays_its_bonus_once_and_only_in_one_envelope():
    record = after(after(Record(), WIN, TREASURE[:2]), WIN, TREASURE[2:])
    assert [each.points for each in record.placings(ADA)] == [3 + 2 + 2, 3 + 1 + 3]
    assert Part("her envelope", 1) in sheets.power_of(STORY, BOOK.campaign, record, ADA, 3)
    assert after(record, WIN).games[-1][0].points == 3
    split = after(after(Record(), WIN, TREASURE[:2]), WIN, [], TREASURE[2:])
    assert [each.points for each in split.games[-1]] == [3, 1 + 1]


def test_unlocks_are_filed_in_the_deck_a_clans_envelope_and_her_own():
    won = ["c-knights-without-a-master", "c-the-templar-silver", "c-the-caffa-galleys"]
    record = after(Record(), WIN, won)
    before, state = dealt(Record()), dealt(record)
    assert "c-templar" not in before.row + before.deck
    assert "c-templar" in state.row + state.deck
    assert set(state.envelopes["ventrue"]) - set(before.envelopes["ventrue"]) == {
        "c-letter-of-credit"
    }
    assert [each.schemes for each in setup(record).entrants] == [("c-black-sail",), ()]


def test_the_lowest_total_chooses_a_clan_first_and_a_newcomer_has_none():
    state = dealt(played(WIN), ADA, BEA, CY)
    order = []
    while state.phase == "clans":
        order.append(state.to_act)
        move = legal_moves(the_box(), state, state.to_act)[0]
        state, _ = step(the_box(), state, state.to_act, move, Random(1).randrange)
    assert order == [2, 1, 0]


def test_players_who_are_level_bid_power_for_the_first_choice():
    state, bids = dealt(Record()), ["0", "2"]
    for _ in bids:
        move = Move("choose", bids[state.to_act])
        state, _ = step(the_box(), state, state.to_act, move, Random(1).randrange)
    assert (state.to_act, state.pending[-1].effect.do) == (1, "clan")


def test_determination_adds_power_arrogance_takes_it_and_affinity_earns_a_favour():
    ada, bea = setup(played(WIN)).entrants
    assert (ada.power, ada.schemes, bea.power) == (0, (), 1)
    ada, bea = setup(played(WIN, WIN)).entrants
    assert (ada.power, ada.schemes, bea.power) == (-1, ("c-ventrue-favour",), 2)


def test_a_long_run_gives_three_power_at_most_and_leaves_no_leader_in_debt():
    ada, bea = setup(played(*[WIN] * 20)).entrants
    assert (ada.power, bea.power) == (-3, 3)


def test_house_rules_can_switch_off_what_the_sheet_does():
    off = {"most_determination": 0, "arrogance_step": 0, "favour_at": 0}
    book = BOOK.model_copy(update={"campaign": BOOK.campaign.model_copy(update=off)})
    entrants = setup(played(WIN, WIN), book=book).entrants
    assert [(each.power, each.schemes) for each in entrants] == [(0, ()), (0, ())]


def test_a_chapter_goes_to_the_most_points_in_that_chapter_alone():
    record = played(WIN, WIN, WIN, LOSS, LOSS, WIN)
    assert chapters.chapter_points(STORY, record, 2) == {ADA: 5, BEA: 7}
    assert [chapters.chapter_winner(STORY, record, n) for n in (1, 2)] == [ADA, BEA]


def test_a_tied_chapter_goes_to_games_won_then_to_scores_then_to_the_first_seated():
    on_wins = after(played(LOSS, LOSS), {ADA: 99, BEA: 0}, ["c-the-caffa-galleys"])
    assert chapters.chapter_points(STORY, on_wins, 1) == {ADA: 7, BEA: 7}
    assert chapters.chapter_winner(STORY, on_wins, 1) == BEA
    level = {ADA: 5, BEA: 5}
    assert chapters.chapter_winner(STORY, played(WIN, {ADA: 0, BEA: 11}, level), 1) == BEA
    assert chapters.chapter_winner(STORY, played(level, level, level), 1) == ADA


def test_no_game_begins_until_the_chapters_decision_is_made():
    record = played(WIN, WIN, WIN)
    with pytest.raises(Refusal, match="chapter 1 must make its decision"):
        setup(record)
    with pytest.raises(Refusal, match="between “Cull the young” and “Send the old to sleep”"):
        chapters.decide(STORY, record, "burn")
    decided = chapters.decide(STORY, record, "cull")
    assert chapters.next_game(STORY, decided) == 4
    with pytest.raises(Refusal, match="No decision is waiting"):
        chapters.decide(STORY, decided, "sleep")


def test_a_decision_changes_the_deck_the_missions_and_the_winners_envelope():
    cull, sleep = (chapters.decide(STORY, played(LOSS, LOSS, WIN), k) for k in ("cull", "sleep"))
    one, other = dealt(cull), dealt(sleep)
    ours, theirs = {*one.row, *one.deck}, {*other.row, *other.deck}
    assert ours - theirs == {"c-scourge", "shield-thane", "boyar-widow"}
    assert theirs - ours == {"c-plague-doctor", "harbour-cutpurse", "goliard-poet"}
    assert set(one.missions) - set(other.missions) == {"c-the-uncounted-childe"}
    assert set(other.boons) - set(one.boons) == {"c-grave-patience"}
    assert ["c-hard-winter" in each.schemes for each in setup(cull).entrants] == [False, True]


def test_the_campaign_ends_after_twenty_one_games_and_the_most_points_wins():
    assert chapters.champions(STORY, played(*[WIN] * 20)) == []
    record = played(*[WIN] * 10, *[LOSS] * 11)
    assert chapters.champions(STORY, record) == [BEA]
    with pytest.raises(Refusal, match="campaign is over"):
        setup(chapters.decide(STORY, record, "vanish"))


def test_a_tied_campaign_goes_to_chapters_won_and_is_otherwise_shared():
    level = {ADA: 5, BEA: 5}
    assert chapters.champions(STORY, played(*[level] * 21)) == [ADA]
    record = played(*[WIN] * 9, *[LOSS] * 9, *[{CY: 9, DEE: 0}] * 3)
    assert chapters.champions(STORY, record) == [ADA, BEA]


def test_playing_through_takes_different_decisions_on_different_seeds():
    def through(seed):
        def play(setup):
            assert len(set(setup.missions)) == 5
            return replace(finished([3, 2, 1]), ancillae=dict(setup.ancillae))

        return games.play_through(STORY, BOOK, 3, play, Random(seed).randrange)

    records = [through(seed) for seed in range(8)]
    assert {(len(each.games), len(each.decisions)) for each in records} == {(21, 7)}
    assert {made.option for each in records for made in each.decisions} == set(STORY.options)
