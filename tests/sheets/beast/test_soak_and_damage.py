from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from chronicle.dice.rules import odds, read
from chronicle.rulebooks.shelf import rulebook
from sheets.characters.rules import Sheet
from sheets.rolls.reading import rolls_of
from sheets.rolls.rules import NO_RATING, Ask, Standing, plan_roll
from sheets.rolls.services import make_roll
from sheets.vitals.rules import Wounds
from sheets.vitals.services import change_pool
from tests.sheets.beast.steps import falls, refused, undo, vampire
from tests.support.filling import fill, words
from tests.support.game import fresh

TABLE = rulebook("table")
BODY = {"Strength": 3, "Dexterity": 2, "Stamina": 2}
POWERS = {"Potence": 2, "Celerity": 1, "Fortitude": 3}


def plan(ask, lethal=0, book=TABLE):
    traits = {("physical", name): dots for name, dots in BODY.items()}
    traits |= {("disciplines", name): dots for name, dots in POWERS.items()}
    return plan_roll(book, Standing(Sheet(traits, wounds=Wounds(lethal=lethal)), blood=1), ask)


@pytest.mark.parametrize(
    ("ask", "lethal", "dice", "certain"),
    [
        (Ask("Strength"), 0, 5, 0),
        (Ask("Strength", "Potence"), 0, 5, 0),
        (Ask("Dexterity", "Celerity"), 0, 3, 0),
        (Ask("Stamina"), 0, 2, 0),
        (Ask("Stamina", kind="soak", extra=2), 7, 7, 0),
        (Ask("Stamina", "Fortitude", kind="soak"), 4, 5, 0),
        (Ask("Fortitude", kind="soak"), 4, 3, 0),
        (Ask("Strength", kind="damage", extra=1), 4, 4, 0),
        (Ask(NO_RATING, kind="damage", extra=5), 4, 5, 0),
        (Ask("Strength", blood="spend"), 0, 3, 2),
        (Ask("Strength", "Potence", blood="paid"), 0, 3, 2),
        (Ask("Stamina", kind="soak", blood="spend"), 0, 2, 3),
        (Ask("Fortitude", kind="soak", blood="spend"), 0, 0, 3),
    ],
)
def test_the_pool(ask, lethal, dice, certain):
    got = plan(ask, lethal)
    assert (got.count, got.certain, got.obstacle) == (dice, certain, "")


def test_blood_buys_nothing_for_celerity_and_only_one_soak():
    assert "buys no successes" in plan(Ask("Dexterity", blood="spend")).obstacle
    assert "one soak" in plan(Ask("Stamina", kind="soak", blood="paid")).obstacle


def test_when_ones_do_not_count_the_odds_match_every_throw():
    throws = list(product(range(1, 11), repeat=3))
    results = [read(faces, 6, ones_count=False) for faces in throws]
    assert [each.successes for each in results] == [sum(f >= 6 for f in fs) for fs in throws]
    assert not any(each.botch for each in results)
    tally, got = Counter(each.successes for each in results), odds(3, 6, ones_count=False)
    assert [got.failure, *got.exactly] == [Fraction(tally[n], 1000) for n in range(4)]
    assert got.botch == 0


def test_a_house_rule_makes_ones_count_on_damage():
    rolls = TABLE.rolls.model_copy(update={"ones_count_on_damage": True})
    ask = Ask("Strength", kind="damage")
    assert plan(ask).odds.botch == 0
    assert plan(ask, book=TABLE.model_copy(update={"rolls": rolls})).odds.botch > 0


def test_blood_is_spent_in_the_entry_of_the_roll(game):
    ada, ask = vampire(game, traits=BODY | POWERS), Ask("Stamina", kind="soak", blood="spend")
    roll = make_roll(game.player, ada, ask, falls(1, 6))
    assert (roll.purpose, roll.outcome, fresh(ada).blood) == ("Soak: Stamina", "4 successes", 9)
    undo(game)
    assert (fresh(ada).blood, game.differences()) == (10, [])
    change_pool(game.player, ada, "blood", -10)
    with refused("takes 1 blood"):
        make_roll(game.player, ada, ask, falls(1, 6))


def test_the_tab_offers_blood_only_where_it_buys_something(game):
    ada, client = vampire(game, traits=BODY | POWERS), game.client(game.player)
    url = game.url("roll", ada.pk)
    assert "Blood for Potence" in words(client.get(f"{url}?first=Strength"))
    assert "Blood for" not in words(client.get(f"{url}?first=Stamina&blood=spend"))
    page = words(fill(client, f"{url}?first=Stamina&kind=soak&extra=2&blood=spend"))
    assert "3 successes from Fortitude. Ones cancel nothing" in page
    assert (len(rolls_of(ada).get().faces), fresh(ada).blood) == (4, 9)
