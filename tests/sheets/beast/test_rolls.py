from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from chronicle.dice.rules import odds, read
from chronicle.figures import Part
from chronicle.rulebooks.shelf import rulebook
from sheets.characters.rules import Sheet
from sheets.rolls.casting import Hand
from sheets.rolls.reading import rolls_of
from sheets.rolls.rules import Ask, Standing, plan_roll
from sheets.rolls.services import make_roll
from sheets.vitals.rules import Wounds
from tests.sheets.beast.steps import falls, refused, undo, vampire
from tests.support.filling import fill, words
from tests.support.game import fresh

TABLE, LIVE = rulebook("table"), rulebook("live")
TRAITS = {
    ("physical", "Strength"): 3,
    ("talents", "Brawl"): 4,
    ("talents", "Empathy"): 3,
    ("virtues", "Courage"): 5,
    ("morality", "Humanity"): 4,
    ("willpower", "Willpower"): 6,
    ("backgrounds", "Contacts"): 2,
    ("specialties", "Brawl: Grappling"): 1,
    ("specialties", "Empathy: Lies"): 1,
}
KIT = Part("Lockpicks", -1)


def plan(ask, lethal=0, **tonight):
    her = Standing(Sheet(TRAITS, wounds=Wounds(lethal=lethal)), **{"willpower": 1, **tonight})
    return plan_roll(TABLE, her, ask, (KIT,))


@pytest.mark.parametrize(("specialty", "certain"), list(product((False, True), (0, 1))))
@pytest.mark.parametrize("difficulty", [2, 6, 10])
def test_the_odds_match_every_possible_throw(difficulty, specialty, certain):
    for dice in range(5):
        tally = Counter()
        for faces in product(range(1, 11), repeat=dice):
            hits = sum(1 + (specialty and face == 10) for face in faces if face >= difficulty)
            botch = not hits and 1 in faces and not certain
            successes = max(hits - faces.count(1), 0) + certain
            result = read(faces, difficulty, specialty=specialty, certain=certain)
            assert (result.successes, result.botch) == (successes, botch)
            tally["botch" if botch else successes] += 1
        got = odds(dice, difficulty, specialty=specialty, certain=certain)
        chances = {"botch": got.botch, 0: got.failure, **dict(enumerate(got.exactly, 1))}
        assert {k: v for k, v in chances.items() if v} == {
            k: Fraction(n, 10**dice) for k, n in tally.items()
        }


@pytest.mark.parametrize(
    ("ask", "tonight", "dice", "difficulty"),
    [
        (Ask("Strength", "Brawl"), {}, 7, 6),
        (Ask("Strength", "Athletics"), {}, 3, 6),
        (Ask("Strength", "Larceny"), {}, 3, 7),
        (Ask("Strength", "Larceny", difficulty=10), {}, 3, 10),
        (Ask("Strength", "Larceny", tool="Lockpicks"), {}, 3, 6),
        (Ask("Strength", difficulty=2, tool="Lockpicks"), {}, 3, 2),
        (Ask("Strength", "Brawl"), {"lethal": 4}, 5, 6),
        (Ask("Strength", "Brawl", willpower="pain"), {"lethal": 4}, 7, 6),
        (Ask("Strength", "Brawl"), {"lethal": 4, "frenzied": True}, 7, 6),
        (Ask("Strength", "Brawl", by_day=True), {}, 4, 6),
        (Ask("Strength"), {"changes": (Part("Raised", 2, "Strength"),)}, 5, 6),
        (Ask("Courage"), {"lethal": 4}, 4, 6),
        (Ask("Willpower"), {"lethal": 4}, 6, 6),
        (Ask("Contacts"), {}, 2, 6),
    ],
)
def test_the_pool_and_difficulty(ask, tonight, dice, difficulty):
    made = plan(ask, **tonight)
    assert (made.count, made.target, made.obstacle) == (dice, difficulty, "")


@pytest.mark.parametrize(
    ("ask", "tonight", "why"),
    [
        (Ask("Strength", "Occult"), {}, "untrained"),
        (Ask("Strength"), {"lethal": 7}, "Incapacitated"),
        (Ask("Strength"), {"lethal": 6}, "no dice"),
        (Ask("Strength", "Empathy", specialty="Empathy: Lies"), {}, "from Empathy 4"),
        (Ask("Strength", specialty="Brawl: Grappling"), {}, "only when she rolls Brawl"),
        (Ask("Strength", willpower="success"), {"willpower": 0}, "no Willpower"),
        (Ask("Strength", willpower="pain"), {}, "Keep the Willpower"),
        (Ask("Strength", tool="A forge"), {}, "no longer has"),
    ],
)
def test_a_roll_that_cannot_be_made_says_why(ask, tonight, why):
    assert why in plan(ask, **tonight).obstacle


def test_raised_live_traits_join_their_category_before_it_becomes_dice():
    her = Standing(Sheet({("physical", "Brawny"): 6}), changes=(Part("Raised", 1, "Physical"),))
    assert plan_roll(LIVE, her, Ask("Dexterity")).count == 3


def test_a_specialty_doubles_tens_and_willpower_survives_the_ones(game):
    ada = game.character(traits=TRAITS)
    ask = Ask("Strength", "Brawl", specialty="Brawl: Grappling")
    assert make_roll(game.player, ada, ask, falls(10, 10, 6, 1, 2, 2, 2)).outcome == "4 successes"
    willed = make_roll(game.player, ada, Ask("Strength", willpower="success"), falls(1, 1, 1))
    assert (willed.outcome, fresh(ada).willpower) == ("1 success", 5)
    undo(game)
    assert (rolls_of(ada).count(), fresh(ada).willpower, game.differences()) == (1, 6, [])


def test_real_dice_are_for_staff_and_must_match_the_pool(game):
    ada, ask = vampire(game), Ask("Charisma")
    with refused("Only a storyteller or narrator"):
        make_roll(game.player, ada, ask, Hand(real_faces=[9, 9, 9]))
    with refused("The pool is 3 dice"):
        make_roll(game.narrator, ada, ask, Hand(real_faces=[9]))
    with refused("have changed"):
        make_roll(game.player, ada, ask, Hand(), shown="4/6/0/0")
    assert make_roll(game.narrator, ada, ask, Hand(real_faces=[1, 2, 3])).outcome == "Botch"


def test_she_rolls_from_the_page_in_either_rulebook(either):
    ada = vampire(either)
    url = either.url("roll", ada.pk) + "?first=Willpower&difficulty=8"
    page = fill(either.client(either.player), url, purpose="Nerve")
    assert "Nerve (Willpower) · difficulty 8" in words(page)
    assert len(rolls_of(ada).get().faces) == 5
