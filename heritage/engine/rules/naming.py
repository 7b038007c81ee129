"""What to call a card, a faction or a court."""

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.phrases import COURT_NAMES, FACTION_NAMES
from heritage.engine.rules.bloodline import name_of
from heritage.engine.rules.state import DECISIVE, State


def title_of(box: Box, state: State, key: str) -> str:
    """Of a card of any kind. Empty for what is no card."""
    if key in box.people:
        return name_of(box, state, key)
    card = box.schemes.get(key) or box.missions.get(key) or box.boons.get(key)
    return card.name if card else "a decisive moment" if key == DECISIVE else ""


def faction_name(faction: str) -> str:
    """For the middle of a sentence."""
    return FACTION_NAMES[faction].replace("The ", "the ", 1)


def court_name(court: str) -> str:
    return COURT_NAMES[court]
