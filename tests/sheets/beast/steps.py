import pytest

from chronicle.dice.throws import Sign
from chronicle.journal.reversal import reverse
from chronicle.refusal import Refusal
from sheets.characters.reading import traits_of
from sheets.conditions.services import conditions_of
from sheets.rolls.casting import Hand

WIN, TIE, LOSS = (
    Hand(sign=sign, opponent=lambda: Sign.ROCK) for sign in (Sign.PAPER, Sign.ROCK, Sign.SCISSORS)
)
VIRTUES = {"Conscience": 3, "Self-Control": 3, "Courage": 4}


def falls(*faces):
    def dice(count):
        assert count == len(faces)
        return faces

    return Hand(dice=dice)


def vampire(game, name="Ada", traits=None, **details):
    """Her Humanity is 7, or 5 on the live rulebook's shorter scale."""
    humanity = min(7, game.chronicle.book.group["morality"].cap)
    return game.character(
        name, traits={"Humanity": humanity, **VIRTUES, **(traits or {})}, **details
    )


def held(character, name):
    return sum(dots for (_, each), dots in traits_of(character).items() if each == name)


def afflictions(game, character):
    return [each.label for each in conditions_of(game.chronicle, character)]


def undo(game, entry=None):
    reverse(game.storyteller, entry or game.last_entry(), reason="A slip")


def refused(words):
    return pytest.raises(Refusal, match=words)
