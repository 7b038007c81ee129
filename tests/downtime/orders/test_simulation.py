"""Sixty hunters crowd Penance for ninety nights on standing orders."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks import hunger
from chronicle.journal.writing import open_entry
from chronicle.rulebooks.shelf import rulebook
from downtime.hunting.reading import standing_hunts
from downtime.models import Fief
from downtime.orders.rules import usual
from downtime.town.plan import penance
from downtime.town.services import lay_out_town
from sheets.models import Character, State, Trait

TABLE = rulebook("table")


def test_the_cast_has_every_predator_type_with_three_to_six_dice():
    cast = list(hunger.hunters(TABLE))
    assert len(cast) == 60
    assert {each.type for each in cast} == set(TABLE.characters.predator_types)
    assert {sum(each.sheet.traits.values()) - each.willpower for each in cast} == {3, 4, 5, 6}


@pytest.mark.parametrize("seed", range(8))
def test_none_reaches_torpor_and_under_a_tenth_are_ever_wounded(seed):
    season = hunger.simulate(TABLE, seed)
    assert season.torpid == 0
    assert season.wounded < 6


def test_without_the_second_try_they_starve():
    hunting = TABLE.hunting.model_copy(update={"second_try": False})
    assert hunger.simulate(TABLE.model_copy(update={"hunting": hunting}), 0).torpid > 6


def test_the_real_night_agrees_with_the_simulation_hunt_for_hunt(game):
    lay_out_town(game.storyteller, penance())
    hunters, chronicle_id = list(hunger.hunters(TABLE)), game.chronicle.pk
    with open_entry(game.storyteller, "sheet.create", "Made a crowd") as entry:
        cast = entry.create_all(
            [
                Character(
                    name=f"No. {n}",
                    player=game.player,
                    predator_type=each.type,
                    generation=each.sheet.generation,
                    blood=each.blood,
                )
                for n, each in enumerate(hunters)
            ]
        )
        entry.create_all(
            [
                Trait(character=character, group=group, name=name, rating=dots)
                for character, each in zip(cast, hunters, strict=True)
                for (group, name), dots in each.sheet.traits.items()
            ]
        )
    ids = dict(Fief.standing(chronicle_id).values_list("name", "pk"))
    season = hunger.live(
        TABLE,
        {row.pk: hunger.Vampire(her, usual(TABLE)) for row, her in zip(cast, hunters, strict=True)},
        [replace(fief, fief_id=ids[fief.name]) for fief in hunger.fiefs_of_penance()],
        hunger.dice_of(Random(1)),
    )

    dice = hunger.dice_of(Random(1))
    for _ in range(hunger.NIGHTS):
        game.turn(dice=dice)

    hunts = standing_hunts(chronicle_id).order_by("pk")
    assert [hunt.target for hunt in hunts] == season.difficulties
    assert {
        row.pk: (row.blood, row.wounds, row.state == State.TORPOR)
        for row in Character.rows_of(chronicle_id)
    } == {
        pk: (her.hunter.blood, her.hunter.sheet.wounds, her.torpid)
        for pk, her in season.cast.items()
    }
    assert game.differences() == []
