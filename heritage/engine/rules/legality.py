"""Which moves are open to a player, and why another is not."""

from chronicle.figures import listed
from heritage.cards.rules.kinds import Box
from heritage.engine.rules import effects, row
from heritage.engine.rules.bloodline import (
    cannot_sire,
    coterie,
    joins_as_ally,
    name_of,
    serves,
    sires_for,
)
from heritage.engine.rules.counting import meets
from heritage.engine.rules.schemes import affordable, leaders_for
from heritage.engine.rules.scoring import viewpoint
from heritage.engine.rules.state import Move, State

LONGEST_NAME = 40
ARMING = ("arm", "ask", "disarm")


def legal_moves(box: Box, state: State, place: int) -> list[Move]:
    """All but arming a reaction, which she may do at any time."""
    if state.to_act != place:
        return []
    if state.pending:
        return [Move("choose", option) for option in effects.options(box, state)]
    seat, moves = state.seats[place], []
    for card in [] if state.recruited else row.recruitable(state, place):
        moves += [Move("recruit", card, sire.card) for sire in sires_for(state, seat, card)]
    if not moves:
        moves.append(Move("end"))
    schemes = [] if state.schemed or seat.forbidden else [*seat.hand, *box.open_schemes]
    for scheme in dict.fromkeys(schemes):
        if not box.schemes[scheme].reacts_to:
            moves += [Move("scheme", scheme, by) for by in leaders_for(box, state, place, scheme)]
    missions = [Move("fulfil", seat.claimed)] if seat.claimed else []
    for key in state.missions:
        missions.append(Move("fulfil" if box.missions[key].claim is None else "claim", key))
    return moves + [move for move in missions if not _of_mission(box, state, place, move)]


def obstacle(box: Box, state: State, place: int, move: Move) -> str:
    if state.phase == "over":
        return "The game is over."
    if not 0 <= place < len(state.seats):
        return "You have no seat in this game."
    if move.do in ARMING:
        return _of_arming(box, state, place, move)
    if state.to_act != place:
        return "It is not your turn."
    if move.do == "choose":
        return _of_choice(box, state, move)
    if state.pending:
        return "Make the choice in front of you first."
    if move.do == "recruit":
        return _of_recruit(box, state, place, move)
    if move.do == "scheme":
        return _of_scheme(box, state, place, move)
    if move.do == "end":
        owed = not state.recruited and row.recruitable(state, place)
        return "Recruit a character before you end your turn." if owed else ""
    if move.do in ("claim", "fulfil"):
        return _of_mission(box, state, place, move)
    return "That is not a move in this game."


def _of_choice(box: Box, state: State, move: Move) -> str:
    if not state.pending or move.what not in effects.options(box, state):
        return "That is not one of the choices."
    if len(move.name.strip()) > LONGEST_NAME or not move.name.isprintable():
        return f"A name is one line of at most {LONGEST_NAME} characters."
    return ""


def _of_recruit(box: Box, state: State, place: int, move: Move) -> str:
    seat, card = state.seats[place], move.what
    sire = next((kin for kin in seat.line if kin.card == move.by), None)
    if state.recruited:
        return "You have recruited this turn already."
    if card not in state.row:
        return "That character is not in the row."
    if card not in row.open_to(state, place):
        return f"{name_of(box, state, card)} is reserved for another player."
    if (cost := row.cost_of(state, card)) > seat.power:
        return f"{name_of(box, state, card)} costs {cost} Power there; you have {seat.power}."
    if not sire:
        return "Choose one of your own bloodline to put her under."
    if why := cannot_sire(state, seat, sire, ally=joins_as_ally(state, seat, card)):
        return f"{name_of(box, state, sire.card)} {why}."
    if seat.compelled and card not in row.recruitable(state, place):
        return f"You are compelled to recruit {name_of(box, state, seat.compelled)}."
    return ""


def _of_scheme(box: Box, state: State, place: int, move: Move) -> str:
    seat = state.seats[place]
    leader = next((kin for kin in seat.line if kin.card == move.by), None)
    if move.what not in (*seat.hand, *box.open_schemes):
        return "That scheme is neither open nor in your hand."
    scheme = box.schemes[move.what]
    if scheme.reacts_to:
        return f"{scheme.name} is a reaction. Arm it, and it will answer when its moment comes."
    if state.schemed:
        return "You have started a scheme this turn already."
    if seat.forbidden:
        return "A rival has forbidden you to scheme this turn."
    if not leader or not (members := coterie(seat, leader)):
        return "A coterie is led by one of your own who is neither exhausted nor in torpor."
    if not serves(box, members, scheme.needs):
        needs = listed(scheme.needs)
        return f"{scheme.name} needs {needs}. Two of another type may stand in for one."
    if not affordable(box, state, place, move.what, members):
        return f"You cannot pay what {scheme.name} costs."
    return ""


def _of_mission(box: Box, state: State, place: int, move: Move) -> str:
    seat = state.seats[place]
    hers = bool(seat.claimed) and move.what == seat.claimed
    if move.what not in state.missions and not hers:
        return "That mission is not on the board."
    mission = box.missions[move.what]
    if state.took_mission and not hers:
        return "You have taken a mission from the board this turn already."
    if move.do == "claim":
        if mission.claim is None:
            return "A generic mission is fulfilled without being claimed."
        if seat.claimed:
            return f"Fulfil {box.missions[seat.claimed].name} before you claim another."
        met = meets(box, state, viewpoint(place), mission.claim)
        return "" if met else f"You do not yet have what it takes to claim {mission.name}."
    if mission.claim is not None and not hers:
        return f"Claim {mission.name} first."
    if not meets(box, state, viewpoint(place), mission.fulfil):
        return f"You do not yet have what it takes to fulfil {mission.name}."
    if mission.pay > seat.power:
        return f"{mission.name} costs {mission.pay} Power; you have {seat.power}."
    return ""


def _of_arming(box: Box, state: State, place: int, move: Move) -> str:
    seat = state.seats[place]
    if move.what not in seat.hand or not box.schemes[move.what].reacts_to:
        return "That is not a reaction in your hand."
    if move.do == "ask" and not state.live:
        return "Only a live game stops to ask. Arm it, and it will answer by itself."
    if move.by and all(kin.card != move.by for kin in seat.line):
        return "Choose one of your own bloodline to lead it."
    return ""
