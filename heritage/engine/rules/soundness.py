"""What holds of every true state between two moves. A fault is a bug in the engine."""

from collections import Counter
from collections.abc import Iterator

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import FACTIONS
from heritage.engine.rules.battlegrounds import ENVOYS, STRIKE_AT
from heritage.engine.rules.effects import options
from heritage.engine.rules.row import ROW
from heritage.engine.rules.state import DECISIVE, Seat, State


def faults(box: Box, state: State) -> list[str]:
    found = [*_of_the_cards(box, state), *_of_the_boards(state), *_of_the_turn(box, state)]
    for place, seat in enumerate(state.seats):
        hers = (*_of_a_bloodline(state, seat), *_of_a_seat(box, state, seat))
        found += [f"Seat {place}: {fault}" for fault in hers]
    return found


def _of_the_cards(box: Box, state: State) -> Iterator[str]:
    cards = [*state.row, *(card for card in state.deck if card != DECISIVE)]
    cards += [kin.card for kin in state.everyone() if kin.under]
    yield from (f"{card} is in {n} places" for card, n in Counter(cards).items() if n > 1)
    yield from (f"{card} is no character" for card in cards if card not in box.characters)
    if len(cards) != state.dealt:
        yield f"{state.dealt} characters were dealt, and {len(cards)} are in the game"
    opening = state.round == 1 and state.turn == 0 and not state.rules.elevated_open
    if len(state.row) > ROW or (len(state.row) < ROW and state.deck and not opening):
        yield f"The row has {len(state.row)} cards"
    yield from (f"{c} is reserved, but not in the row" for c in state.reserved.keys() - state.row)
    missions = [*state.missions]
    for seat in state.seats:
        missions += [*seat.fulfilled, *filter(None, [seat.claimed])]
    yield from (f"{key} is in {n} places" for key, n in Counter(missions).items() if n > 1)
    for card, ancilla in state.ancillae.items():
        if len(set(ancilla.boons)) < len(ancilla.boons):
            yield f"{card} has one boon twice"


def _of_the_boards(state: State) -> Iterator[str]:
    if abs(state.marker) >= STRIKE_AT:
        yield f"The marker rests on {state.marker}"
    for faction, envoys in zip(FACTIONS, zip(*state.courts.values(), strict=True), strict=True):
        if min(envoys) < 0 or sum(envoys) > ENVOYS:
            yield f"The envoys of the {faction} number {envoys}"


def _of_the_turn(box: Box, state: State) -> Iterator[str]:
    if not 1 <= state.round <= state.rules.rounds:
        yield f"It is round {state.round}"
    if (state.to_act is None) != (state.phase == "over"):
        yield f"Seat {state.to_act} is to act in the phase {state.phase}"
    if state.pending and not options(box, state):
        yield f"The pending {state.pending[-1].effect.do} has no options"
    if bool(state.final) != (state.phase in ("legacy", "over")):
        yield f"The final score does not suit the phase {state.phase}"


def _of_a_bloodline(state: State, seat: Seat) -> Iterator[str]:
    if [kin.card for kin in seat.line if not kin.under] != ([seat.clan] if seat.clan else []):
        yield "her clan's leader is not alone at the head of her bloodline"
    sires = {""}
    for kin in seat.line:
        if kin.under not in sires:
            yield f"{kin.card} is under {kin.under}, who could not have sired her"
        if kin.power < 0 or kin.infamy < 0:
            yield f"{kin.card} has {kin.power} Power and {kin.infamy} Infamy"
        ancilla = state.ancillae.get(kin.card)
        if kin.ally != (ancilla is not None and ancilla.clan != seat.clan):
            yield f"{kin.card} is {'' if kin.ally else 'not '}an ally, against her clan"
        if not kin.ally:
            sires.add(kin.card)
    broods = Counter(kin.under for kin in seat.line if state.rules.allies_count or not kin.ally)
    yield from (f"{s} has {n} childer" for s, n in broods.items() if n > state.rules.most_childer)


def _of_a_seat(box: Box, state: State, seat: Seat) -> Iterator[str]:
    schemes = Counter((*seat.hand, *seat.deck, *seat.discards))
    if seat.clan and (
        schemes.total() != seat.dealt or set(state.envelopes[seat.clan]) - {*schemes}
    ):
        yield f"she was dealt {seat.dealt} schemes, and has {sorted(schemes.elements())}"
    for key in seat.armed:
        if key not in seat.hand or not box.schemes[key].reacts_to:
            yield f"{key} is armed, but is no reaction in her hand"
    if not state.rules.lowest_step <= seat.step <= state.rules.highest_step:
        yield f"her token is on step {seat.step}"
    if seat.claimed and box.missions[seat.claimed].claim is None:
        yield f"she has claimed the generic {seat.claimed}"
