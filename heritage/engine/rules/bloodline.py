"""The tree: who may sire, and who makes a coterie."""

from collections import Counter
from collections.abc import Sequence

from heritage.cards.rules.kinds import Box
from heritage.engine.rules.state import Kin, Seat, State


def name_of(box: Box, state: State, card: str) -> str:
    return state.ancillae[card].name if card in state.ancillae else box.people[card].name


def joins_as_ally(state: State, seat: Seat, card: str) -> bool:
    return card in state.ancillae and state.ancillae[card].clan != seat.clan


def childer(seat: Seat, sire: Kin) -> list[Kin]:
    return [kin for kin in seat.line if kin.under == sire.card and not kin.ally]


def generation(seat: Seat, kin: Kin) -> int:
    """The leader's is 1."""
    above = {each.card: each.under for each in seat.line}
    depth, card = 1, kin.under
    while card:
        depth, card = depth + 1, above[card]
    return depth


def cannot_sire(state: State, seat: Seat, sire: Kin, *, ally: bool) -> str:
    """The end of a sentence that begins with the sire's name."""
    if sire.ally:
        return "is an ally, and an ally sires nobody"
    if sire.torpid:
        return "is in torpor, and sires nobody"
    if ally and not state.rules.allies_count:
        return ""
    counted = (kin for kin in seat.line if state.rules.allies_count or not kin.ally)
    if sum(kin.under == sire.card for kin in counted) >= state.rules.most_childer:
        return f"has {state.rules.most_childer} childer already"
    return ""


def sires_for(state: State, seat: Seat, card: str) -> list[Kin]:
    ally = joins_as_ally(state, seat, card)
    return [kin for kin in seat.line if not cannot_sire(state, seat, kin, ally=ally)]


def coterie(seat: Seat, leader: Kin) -> list[Kin]:
    """Empty if she cannot lead one."""
    if leader.exhausted or leader.torpid:
        return []
    return [leader, *(kin for kin in childer(seat, leader) if not kin.torpid)]


def serves(box: Box, members: Sequence[Kin], needs: Sequence[str]) -> bool:
    """Two who share another type stand in for one that is missing."""
    if not members or len(members) < len(needs):
        return False
    spare: list[str] = [box.people[kin.card].type for kin in members]
    missing = 0
    for need in needs:
        if need in spare:
            spare.remove(need)
        else:
            missing += 1
    return not missing or sum(n // 2 for n in Counter(spare).values()) >= missing
