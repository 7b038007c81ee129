"""A night's queries do not grow with the cast."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.writing import open_entry
from downtime.holdings.rules import Tier
from downtime.models import Holding
from sheets.models import Character, State, Trait, Upkeep
from tests.support.game import Game


def crowd(size):
    """Everyone has income, upkeep and a holding. Some are hungry, and some will fall."""
    game = Game(f"cast-{size}")
    site = game.town()[0]
    with open_entry(game.storyteller, "sheet.create", "Made a crowd") as entry:
        cast = entry.create_all(
            [
                Character(
                    name=f"No. {n}", player=game.player, blood=n % 10, lethal=7 * (n % 20 < 1)
                )
                for n in range(size)
            ]
        )
        resources = {"group": "backgrounds", "name": "Resources", "rating": 2}
        entry.create_all(
            [Trait(chronicle=entry.chronicle, character=each, **resources) for each in cast]
        )
        entry.create_all([Upkeep(character=each, name="Haven", monthly=900_00) for each in cast])
        entry.create_all([Holding(character=each, site=site, tier=Tier.FIXTURE) for each in cast])
    return game


def statements_of_a_night(game):
    with CaptureQueriesContext(connection) as captured:
        game.turn()
    return [query["sql"] for query in captured]


def test_a_night_for_2000_makes_no_more_queries_than_for_20(db):
    small, large = crowd(20), crowd(2000)
    few, many = statements_of_a_night(small), statements_of_a_night(large)

    assert len(many) == len(few)
    cast = Character.rows_of(large.chronicle.pk)
    assert cast.filter(purse=3_33 + 38_70 - 29_03).count() == 2000
    assert cast.filter(state=State.TORPOR).count() == 100
    assert large.differences() == []


@pytest.mark.parametrize("route", ["turn", "hunting_pressure"])
def test_hungry_storyteller_characters_are_not_read_one_by_one(game, route):
    game.town()
    client = game.client(game.storyteller)

    def queries_with(*names):
        with open_entry(game.storyteller, "sheet.create", "Made extras") as entry:
            entry.create_all([Character(name=name, settles=True, blood=2) for name in names])
        with CaptureQueriesContext(connection) as captured:
            assert names[-1] in client.get(game.url(route)).text
        return len(captured)

    assert queries_with("Ada") == queries_with("Bea", "Cy")
