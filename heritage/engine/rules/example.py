"""A table a few rounds in, to illustrate the rules by."""

from chronicle.rulebooks.chapters.heritage import Heritage
from heritage.cards.rules.kinds import Box
from heritage.engine.rules.battlegrounds import add_envoy
from heritage.engine.rules.setup import Entrant, Setup, lay_out
from heritage.engine.rules.state import DECISIVE, Ancilla, Kin, State

JOURNEYS = (("east", "prague"), ("east", "prague"), ("north", "prague"), ("west", "south"))


def example(box: Box, rules: Heritage) -> State:
    """Always the same, with two players whatever the chronicle seats."""
    entrants = [Entrant(clan) for clan in list(box.clans)[:2]]
    setup = Setup(rules.model_copy(update={"fewest_players": 2}), entrants, {})
    state = lay_out(box, setup, lambda n: 1300 % n).state
    hers, theirs = state.seats
    risen, *others = (card for card in state.deck if card != DECISIVE)
    state.ancillae[risen] = Ancilla(box.people[risen].given_name, hers.clan)
    hers.line += [Kin(card, hers.clan) for card in others[: min(rules.most_childer, 3)]]
    state.marker = 2
    hers.step, theirs.step, theirs.light = (
        min(2, rules.highest_step),
        max(-1, rules.lowest_step),
        False,
    )
    for faction, court in JOURNEYS:
        add_envoy(state, faction, faction, -1)
        add_envoy(state, court, faction, 1)
    return state
