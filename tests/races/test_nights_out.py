import pytest

from chronicle.house_rules.services import change_rule
from chronicle.refusal import Refusal
from downtime.rounds.nights_out import begin_night_out
from downtime.rounds.reading import outing_of
from downtime.theft.services import Haul, settle, steal
from tests.races.racing import race
from tests.support.game import fresh

pytestmark = pytest.mark.needs("postgres")


def refusals(outcomes):
    return sum(isinstance(each, Refusal) for each in outcomes)


def two_taps_for_her_last_night_out(game):
    change_rule(game.storyteller, ("rounds", "pace"), "nights out", reason="We meet monthly")
    ada, site = game.character(), game.town()[0]
    for used in (1, 2):
        game.roll(ada, site, [10])
        begin_night_out(game.player, ada, after=used)
    game.roll(ada, site, [10])
    return ada, race(*[lambda: begin_night_out(game.player, ada, after=3)] * 2)


def test_her_last_night_out_is_begun_once(game):
    ada, outcomes = two_taps_for_her_last_night_out(game)

    assert (refusals(outcomes), outing_of(game.chronicle, ada).used) == (1, 4)
    assert game.differences() == []


def test_without_the_lock_it_is_begun_twice(game, without_the_lock):
    _, outcomes = two_taps_for_her_last_night_out(game)

    assert refusals(outcomes) == 0


def test_a_theft_settled_twice_at_once_pays_once(game):
    ada = game.character()
    theft = steal(game.player, ada, game.town()[0], "The till")

    outcomes = race(*[lambda: settle(game.storyteller, theft, Haul(cents=64_00))] * 2)

    assert (refusals(outcomes), fresh(ada).purse) == (1, 64_00)
