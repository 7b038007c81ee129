from datetime import UTC, datetime
from decimal import Decimal

from chronicle import clock
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp
from tests.support.game import fresh


def on(day, hour=12):
    """A real day in January 2020."""
    return clock.stopped_at(datetime(2020, 1, day, hour, tzinfo=UTC))


def award(game, amount, *characters):
    award_xp(game.storyteller, characters, Decimal(amount), category="Story", reason="Well played")
    return game.last_entry()


def buy(game, character, price, discipline, dots=1, **details):
    seen = version_of(fresh(character))
    wanted = Version(seen.details | details, {**seen.traits, ("disciplines", discipline): dots})
    terms = {"seen": seen, "xp_price": Decimal(price), "reason": "Bought"}
    edit_character(game.storyteller, character, wanted, **terms)
    return game.last_entry()


def xp(character):
    character = fresh(character)
    return character.xp_earned, character.xp_unspent
