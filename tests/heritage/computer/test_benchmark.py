"""A small run of the Heritage benchmark is sound, and the benchmark notices what it should."""

from collections import Counter

import pytest

from benchmarks import heritage, heritage_games
from benchmarks.heritage_games import Tally, against_random, among_computers, campaign
from benchmarks.heritage_report import Run, lines, misses
from chronicle.rulebooks.shelf import rulebook
from heritage.campaign.book import the_story
from heritage.cards.box import the_box
from heritage.engine.rules.state import Move, Seat, State

BOX, RULES = the_box(), rulebook("table").heritage
EVERYTHING = Counter(
    [*(("scheme", key) for key in BOX.schemes), *(("fulfil", key) for key in BOX.missions)]
)


def test_games_of_every_size_and_a_whole_campaign_are_never_stuck_or_illegal():
    run = Run({seats: among_computers(BOX, RULES, seats, 1, seed=1) for seats in (2, 3, 4)})
    run.duels, run.duels_won = against_random(BOX, RULES, 2, seed=1)
    # The third campaign has two players, and is the quickest.
    run.campaigns = [campaign(BOX, the_story(), rulebook("table"), number=3, seed=1)]

    assert run.faults == []
    assert run.campaigns[0].games == 21
    assert list(lines(BOX, run))[-1].startswith("26 games")


def test_a_seed_gives_the_same_games_again():
    assert among_computers(BOX, RULES, 2, 1, seed=7) == among_computers(BOX, RULES, 2, 1, seed=7)


@pytest.mark.parametrize(
    ("name", "stand_in", "said"),
    [
        ("choose", lambda *_: Move("end"), "a move was refused"),
        ("faults", lambda *_: ["The row has 6 cards"], "The row has 6 cards"),
        ("load", lambda stored: None, "on being stored and loaded"),
        ("MOST_MOVES", 3, "after 3 moves"),
    ],
)
def test_an_unsound_game_is_named_and_fails_the_run(name, stand_in, said, monkeypatch, capsys):
    monkeypatch.setattr(heritage_games, name, stand_in)
    monkeypatch.setattr("sys.argv", ["heritage", "--four-only", "--games", "1"])

    assert heritage.main() == 1
    printed = capsys.readouterr().out
    assert "Seed 1, 4 players, game 1." in printed
    assert said in printed


def run_with(wins=(25, 25, 25, 25), duels_won=80, uses=EVERYTHING):
    shares = dict(zip(BOX.clans, wins, strict=False))
    four = Tally(games=100, clan_wins=shares, scores=dict.fromkeys(shares, (0,) * 100))
    return Run({4: four}, [Tally(uses=uses)], Tally(games=100), duels_won)


def test_a_run_on_the_very_limits_meets_every_target():
    assert list(misses(BOX, run_with(wins=(15, 35, 25, 25), duels_won=80))) == []


@pytest.mark.parametrize(
    ("run", "said"),
    [
        (run_with(wins=(14, 30, 28, 28)), "won 14.0%"),
        (run_with(wins=(36, 20, 22, 22)), "won 36.0%"),
        (run_with(duels_won=79), "random player in 79.0%"),
        (run_with(uses=EVERYTHING - Counter([("scheme", max(BOX.schemes))])), "Never used"),
        (run_with(uses=EVERYTHING - Counter([("fulfil", max(BOX.missions))])), "Never fulfilled"),
    ],
)
def test_each_target_is_missed_by_one_step_past_it(run, said):
    [miss] = misses(BOX, run)

    assert said in miss


def test_tied_winners_share_the_win():
    tally = Tally()

    tally.finish(State(RULES, [Seat(clan=clan) for clan in "abc"]), [30, 12, 30])

    assert tally.clan_wins == {"a": 0.5, "b": 0, "c": 0.5}
