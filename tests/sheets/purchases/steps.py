"""Short ways to buy things, and to change the rules of buying."""

from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.models import Chronicle
from sheets.characters.reading import traits_of
from sheets.purchases.services import approve, ask
from tests.support.game import fresh

OBFUSCATE, PROTEAN = ("disciplines", "Obfuscate"), ("disciplines", "Protean")
BRAWL, ALLIES, STATUS = ("talents", "Brawl"), ("backgrounds", "Allies"), ("status", "Status")


def asks(game, character, key, **terms):
    return ask(character.player or game.storyteller, character, key, **terms)


def approves(game, purchase, **terms):
    approve(game.storyteller, purchase, **{"price": purchase.price, **terms})
    return game.last_entry()


def buys(game, character, key, **terms):
    return approves(game, asks(game, character, key, **terms))


def dots(character, key):
    return traits_of(character).get(key, 0)


def unspent(character):
    return fresh(character).xp_unspent


def undo(game, entry):
    return reverse(game.storyteller, entry, reason="A mistake")


def house_rule(game, setting, value):
    chronicle = Chronicle.objects.get(slug=game.slug)
    game.storyteller.chronicle = chronicle
    change_rule(game.storyteller, ("advancement", *setting.split(".")), value, reason="Agreed")
