"""Whom a card's words find, and what they count."""

from collections.abc import Callable, Iterable

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import Count, Need, Who
from heritage.engine.rules import battlegrounds
from heritage.engine.rules.bloodline import childer, generation
from heritage.engine.rules.state import Kin, Seat, State, Task

CONDITIONS: dict[str, Callable[[State, Seat, Kin], bool]] = {
    "powerful": lambda state, seat, kin: kin.power > 0,
    "infamous": lambda state, seat, kin: kin.infamy > 0,
    "blameless": lambda state, seat, kin: not kin.infamy,
    "torpid": lambda state, seat, kin: kin.torpid,
    "awake": lambda state, seat, kin: not kin.torpid,
    "exhausted": lambda state, seat, kin: kin.exhausted,
    "ready": lambda state, seat, kin: not kin.exhausted,
    "elevated": lambda state, seat, kin: kin.card in state.ancillae,
    "plain": lambda state, seat, kin: bool(kin.under) and kin.card not in state.ancillae,
    "ally": lambda state, seat, kin: kin.ally,
    "leader": lambda state, seat, kin: not kin.under,
    "follower": lambda state, seat, kin: bool(kin.under),
    "childless": lambda state, seat, kin: not childer(seat, kin),
}


def found(
    box: Box, state: State, task: Task, who: Who, also: Iterable[str] = ()
) -> list[tuple[Seat, Kin]]:
    pairs = _side(state, task, who.side)
    for quality in (*who.being, *also):
        if holds := CONDITIONS.get(quality):
            pairs = [(seat, kin) for seat, kin in pairs if holds(state, seat, kin)]
        else:
            pairs = [(seat, kin) for seat, kin in pairs if quality in box.people[kin.card].traits]
    return pairs


def _side(state: State, task: Task, side: str) -> list[tuple[Seat, Kin]]:
    hers = state.seats[task.seat]
    match side:
        case "mine":
            return [(hers, kin) for kin in hers.line]
        case "self":
            return [(hers, kin) for kin in hers.line if kin.card == task.source]
        case "coterie":
            return [(hers, kin) for kin in hers.line if kin.card in task.coterie]
        case "childer":
            below = (kin for kin in hers.line if task.source and kin.under == task.source)
            return [(hers, kin) for kin in below if not kin.ally]
        case "rival":
            seats = [] if task.rival is None else [state.seats[task.rival]]
        case "rivals":
            seats = [state.seats[place] for place in state.rivals_of(task.seat)]
        case _:
            seats = state.seats
    pairs = [(seat, kin) for seat in seats for kin in seat.line]
    return [pair for pair in pairs if pair[1].card == task.that] if side == "that" else pairs


def count(box: Box, state: State, task: Task, what: Count) -> int:
    place = task.rival if what.who.side == "rival" else task.seat
    if place is None:
        return 0
    seat, own = state.seats[place], box.people.get(task.source)
    match what.of:
        case "beast":
            return seat.step
        case "hand":
            return len(seat.hand)
        case "missions":
            return len(seat.fulfilled)
        case "round":
            return state.round
        case "courts":
            return battlegrounds.controlled(state).get(
                what.colour or (own.origin if own else ""), 0
            )
        case "marker":
            lean = battlegrounds.LEAN.get(what.colour or (own.rank if own else ""), 0)
            return max(state.marker * lean, 0)
    return _among(box, found(box, state, task, what.who), what.of)


def _among(box: Box, pairs: list[tuple[Seat, Kin]], of: str) -> int:
    match of:
        case "power":
            return sum(kin.power for _, kin in pairs)
        case "infamy":
            return sum(kin.infamy for _, kin in pairs)
        case "most_power":
            return max((kin.power for _, kin in pairs), default=0)
        case "brood":
            return max((len(childer(*pair)) for pair in pairs), default=0)
        case "generations":
            return max((generation(*pair) for pair in pairs), default=0)
        case "types":
            return len({box.people[kin.card].type for _, kin in pairs})
        case "origins":
            return len({box.people[kin.card].origin for _, kin in pairs} - {"", "many"})
    return len(pairs)


def amount(box: Box, state: State, task: Task) -> int:
    effect = task.effect
    n = effect.n * (max(count(box, state, task, effect.per), 0) if effect.per else 1)
    return n if effect.most is None else min(n, effect.most)


def meets(box: Box, state: State, task: Task, needs: Iterable[Need]) -> bool:
    for need in needs:
        n = count(box, state, task, need.count)
        if (need.least is not None and n < need.least) or (need.most is not None and n > need.most):
            return False
    return True
