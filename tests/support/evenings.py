"""A game on the calendar, and an evening in progress."""

from datetime import timedelta
from decimal import Decimal

from chronicle import clock
from chronicle.journal.writing import open_entry
from desk.closing.services import Terms, end_session
from desk.games import door
from desk.games.planning import Plan, open_doors, plan_game
from tests.support.game import fresh


def planned(game, title="Winter Court", *, days=0, **more):
    starts = clock.now().replace(microsecond=0) + timedelta(days=days)
    return plan_game(game.storyteller, Plan(title, starts, starts + timedelta(hours=4), **more))


def opened(game, *characters, **plan):
    """With these characters' players checked in."""
    evening = planned(game, **plan)
    open_doors(game.narrator, evening)
    for her in characters:
        door.check_in(game.narrator, evening, her.player, her.pk)
    return fresh(evening)


def ended(game, evening, *, xp=1, hand=None, **terms):
    terms = Terms(fresh(evening).closings, Decimal(xp), **terms)
    return end_session(game.storyteller, evening, terms, hand=hand)


def set_sheet(game, character, **values):
    with open_entry(game.storyteller, "test.set", "Play") as entry:
        for name, value in values.items():
            entry.set(entry.load(character), name, value)
