"""The central row, and recruiting from it."""

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import Effect
from heritage.engine.rules import battlegrounds
from heritage.engine.rules.bloodline import joins_as_ally, sires_for
from heritage.engine.rules.play import Play
from heritage.engine.rules.state import DECISIVE, Kin, State, Task

ROW = 5


def cost_of(state: State, card: str) -> int:
    # A row that the deck can no longer fill lies against the right.
    slot = state.row.index(card) + ROW - len(state.row)
    return state.rules.row_costs[slot] if slot < len(state.rules.row_costs) else 0


def open_to(state: State, place: int) -> list[str]:
    return [card for card in state.row if state.reserved.get(card, place) == place]


def recruitable(state: State, place: int) -> list[str]:
    """For her turn's one recruit. A compulsion binds only while she can obey it."""
    seat = state.seats[place]
    power = seat.power
    cards = [card for card in open_to(state, place) if cost_of(state, card) <= power]
    cards = [card for card in cards if sires_for(state, seat, card)]
    return [seat.compelled] if seat.compelled in cards else cards


def take(state: State, card: str) -> None:
    state.row.remove(card)
    state.reserved.pop(card, None)
    for seat in state.seats:
        if seat.compelled == card:
            seat.compelled = ""


def refill(play: Play) -> None:
    state = play.state
    while len(state.row) < ROW and state.deck:
        if (card := state.deck.pop(0)) == DECISIVE:
            battlegrounds.decisive_moment(play)
        else:
            state.row.insert(0, card)


def abilities(box: Box, state: State, card: str) -> list[Effect]:
    if card not in state.ancillae:
        return []
    boons = (box.boons[key] for key in state.ancillae[card].boons)
    return [*box.people[card].effects, *(effect for boon in boons for effect in boon.effects)]


def recruit(play: Play, task: Task, card: str, under: str) -> None:
    """She joins, acts on the battlegrounds and uses her abilities. Then rivals may react."""
    state, seat = play.state, play.state.seats[task.seat]
    kin = Kin(card, under, ally=joins_as_ally(state, seat, card))
    take(state, card)
    seat.line.append(kin)
    play.say("ally" if kin.ally else "recruit", task.seat, card, other=under)
    refill(play)
    if not task.reacting:
        play.invite_reactions(task.seat, "recruit", card)
    play.follow(task, abilities(play.box, state, card), source=card, cause=card)
    battlegrounds.activate(play, task, card)
