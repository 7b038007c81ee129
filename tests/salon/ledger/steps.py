"""Short ways to hold, earn and lose Influence."""

from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from salon.ledger import staff
from sheets.characters.services import Version, edit_character, version_of
from sheets.models import Trait
from sheets.purchases.services import approve, ask
from sheets.states.services import set_state
from tests.support.game import fresh


def holder(game, name, *, player=None, xp=99, traits=None, **held):
    """Capitalised keywords are spheres, and the rest are her details."""
    levels = {("influence", key): held.pop(key) for key in list(held) if key.istitle()}
    return game.character(name, player=player, xp=xp, traits=levels | (traits or {}), **held)


def level(character, sphere):
    """Paid, and earned above that."""
    rows = Trait.objects.filter(character=character, group="influence", name=sphere)
    return rows.values_list("rating", "earned").first() or (0, 0)


def earns(game, character, sphere, **terms):
    staff.grant(game.storyteller, character, sphere, reason="In play", **terms)
    return game.last_entry()


def pays(game, character, sphere):
    asked = ask(character.player or game.storyteller, character, ("influence", sphere))
    approve(game.storyteller, asked, price=asked.price)
    return game.last_entry()


def falls(game, character, sphere, **terms):
    staff.take(game.storyteller, character, sphere, reason="In play", **terms)
    return game.last_entry()


def edits(game, character, traits, **terms):
    seen = version_of(fresh(character))
    wanted = Version(seen.details, {**seen.traits, **traits})
    edit_character(game.storyteller, character, wanted, seen=seen, reason="Agreed", **terms)
    return game.last_entry()


def set_details(game, character, **details):
    seen = version_of(fresh(character))
    if (wanted := Version({**seen.details, **details}, seen.traits)) != seen:
        edit_character(game.storyteller, character, wanted, seen=seen, reason="Agreed")


def becomes(game, character, state):
    set_state(game.storyteller, character, state, seen=fresh(character).state, reason="In play")
    return game.last_entry()


def undo(game, entry):
    return reverse(game.storyteller, entry, reason="A mistake")


def house_rule(game, path, value):
    change_rule(game.storyteller, tuple(path.split(".")), value, reason="Agreed")
    game.storyteller.chronicle = game.chronicle
