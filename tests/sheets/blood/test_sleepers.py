"""What torpor ends and forbids, and what frenzy does for her until then."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.figures import total
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from sheets.beast.models import FRENZY
from sheets.blood import rules, spending, torpor
from sheets.blood.reading import body_of
from sheets.conditions.services import begin, conditions_of
from sheets.items import passing
from sheets.models import Condition, State
from sheets.states.services import set_state
from tests.sheets.items.steps import Shop, give
from tests.support.filling import words
from tests.support.game import Game, fresh


def enrage(game, character):
    with open_entry(game.storyteller, "test", "Enraged") as entry:
        begin(entry, character, FRENZY, "Frenzy, prolonged")


def mark(game, character, state):
    set_state(game.storyteller, character, state, seen=fresh(character).state, reason="The story")


def held(game, character):
    return [each.kind for each in conditions_of(game.chronicle, character)]


def test_torpor_ends_frenzy_and_the_scene(game):
    ada = game.character()
    enrage(game, ada)
    spending.raise_trait(game.player, ada, "Strength")
    mark(game, ada, State.TORPOR)
    assert held(game, ada) == []
    reverse(game.storyteller, game.last_entry(), reason="Slip")
    assert (held(game, ada), game.differences()) == (["frenzy", "boost"], [])


def test_a_night_ends_many_sleepers_frenzies_in_as_many_queries_as_one(db):
    def queries(count):
        game = Game(f"cast-{count}")
        for n in range(count):
            her = game.character(f"V{n}")
            enrage(game, her)
            with open_entry(game.storyteller, "test", "Starved") as entry:
                entry.set(her, "blood", 0)
                entry.set(her, "lethal", 7)
        with CaptureQueriesContext(connection) as made:
            game.turn()
        assert not Condition.objects.filter(active=True).exists()
        return len(made)

    assert queries(1) == queries(6)


def test_a_sleeper_neither_buys_nor_passes_nor_accepts(game):
    shop, ada, bea = Shop(game), game.character(purse=100_00), game.character("Bea")
    key, client = give(game, ada), game.client(game.player)
    hers = passing.offer(game.player, give(game, ada, "A map"), bea)
    offered = passing.offer(game.player, give(game, bea, "A ring"), ada)
    mark(game, ada, State.TORPOR)
    with pytest.raises(Refusal, match="in torpor"):
        shop.buy(ada, "Stake")
    with pytest.raises(Refusal, match="in torpor"):
        passing.offer(game.player, key, bea)
    with pytest.raises(Refusal, match="in torpor"):
        passing.accept(game.player, offered)
    with pytest.raises(Refusal, match="cannot hand it over"):
        passing.accept(game.player, hers)
    tab = words(client.get(game.url("items", ada.pk)))
    assert not any(button in tab for button in ("Buy something", "Pass it on", "Accept"))
    assert "/items/buy/" not in client.get(game.url("equipment"), {"for": ada.pk}).text


@pytest.mark.parametrize(("lethal", "said"), [(0, "unhurt"), (2, "at Hurt")])
def test_rising_adds_no_wound_and_takes_no_blood(game, lethal, said):
    ada, client = game.character(), game.client(game.storyteller)
    if lethal:
        torpor.take_damage(game.player, ada, "lethal", lethal)
    mark(game, ada, State.TORPOR)
    for page in ("blood", "character_state"):
        assert f"{said}, with 10 blood".lower() in words(client.get(game.url(page, ada.pk))).lower()
    mark(game, ada, State.IN_PLAY)
    assert (fresh(ada).wounds.total, fresh(ada).blood) == (lethal, 10)


def test_frenzy_ignores_wounds_when_she_heals_while_acting(game):
    ada = game.character(traits={"Stamina": 3, "Survival": 2})
    torpor.take_damage(game.player, ada, "lethal", 5)

    def dice():
        body = body_of(fresh(ada), conditions_of(game.chronicle, ada))
        return total(rules.healing_pool(game.chronicle.book, body, "lethal").dice)

    assert dice() == 3
    enrage(game, ada)
    assert dice() == 5
