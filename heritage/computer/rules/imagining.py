"""The game as one seat can picture it. The computer thinks about this and nothing else."""

from heritage.cards.rules.kinds import Box
from heritage.engine.rules.play import Dice
from heritage.engine.rules.sight import seen_by
from heritage.engine.rules.state import State

# More of the deck than one move is likely to turn over.
GUESSED = 8


def imagined(box: Box, state: State, place: int, dice: Dice) -> State:
    """Schemes that she cannot see stay face down. The deck is a guess among unseen characters."""
    pictured = seen_by(state, place)
    shown = {*pictured.row, *(kin.card for kin in pictured.everyone())}
    unseen = [key for key, card in box.characters.items() if not (card.locked or key in shown)]
    cut = dice(len(unseen)) if unseen else 0
    pictured.deck = (unseen[cut:] + unseen[:cut])[: min(GUESSED, len(pictured.deck))]
    return pictured
