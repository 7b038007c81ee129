"""The computer's move: it tries the likeliest few through the engine and keeps the best."""

from collections import Counter
from collections.abc import Iterable

from heritage.cards.rules.kinds import Box, Scheme
from heritage.computer.rules import ambitions
from heritage.computer.rules.coteries import best_sires
from heritage.computer.rules.imagining import imagined
from heritage.computer.rules.instincts import ranked
from heritage.computer.rules.judging import Judge
from heritage.computer.rules.odds import colour_points
from heritage.engine.rules import effects
from heritage.engine.rules.bloodline import childer, generation
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.play import Dice, Play
from heritage.engine.rules.state import SKIP, Move, State
from heritage.engine.rules.turns import step

# Choices made at a glance: too frequent to try, or among cards that only the choice shows her.
AT_A_GLANCE = ("pay", "envoy", "oust", "summon", "discard", "react")
# What can better her own recruit, and so is worth doing before it.
PREPARING = ("hasten", "summon", "bury", "shuffle", "flip")
OPTIONS_TRIED = 3
# A card in the row that looks this many points worse than another.
NOT_WORTH_TRYING = 3
# In points: each card that she gets to see, and the most that whim adds to a move.
GLIMPSE, WHIM = 0.25, 0.2
# A clan with this many more vampires than the average is worth 1 Power to choose first.
WORTH_A_BID = 3


def choose(box: Box, state: State, place: int, dice: Dice) -> Move:
    """For the seat that is to act. It may arm a reaction first, and then wants asking again."""
    if arming := _arming(box, state, place):
        return arming
    moves = legal_moves(box, state, place)
    if len(moves) == 1:
        return moves[0]
    if (owed := Move("fulfil", state.seats[place].claimed)) in moves:
        return owed
    # From here on the true state is out of reach.
    state = imagined(box, state, place, dice)
    judge = Judge(box, state, place)
    if state.phase == "clans":
        return _opening(state, moves, dice)
    if state.pending:
        return _choice(judge, moves, dice)
    if Move("end") in moves:
        return _best(judge, _sensible(judge, moves), dice, or_else=Move("end"))
    return _before_recruiting(judge, moves, dice) or _recruit(judge, moves, dice)


def at_random(box: Box, state: State, place: int, dice: Dice) -> Move:
    """Any legal move, each as likely as the next. It arms its reactions as `choose` does."""
    if arming := _arming(box, state, place):
        return arming
    moves = legal_moves(box, state, place)
    return moves[dice(len(moves))]


def _arming(box: Box, state: State, place: int) -> Move | None:
    seat = state.seats[place]
    if state.phase == "play" and not state.pending:
        for key in seat.hand:
            if box.schemes[key].reacts_to and key not in seat.armed:
                return Move("arm", key)
    return None


def _opening(state: State, moves: list[Move], dice: Dice) -> Move:
    """A clan's own vampires join it as childer, so the clan with most is the one to have."""
    vampires = Counter(ancilla.clan for ancilla in state.ancillae.values())
    if state.pending[-1].effect.do == "bid":
        lead = max(vampires.values(), default=0) - vampires.total() / len(state.envelopes)
        return moves[lead >= WORTH_A_BID]
    return max(moves, key=lambda move: vampires[move.what] + dice(100) / 25)


def _choice(judge: Judge, moves: list[Move], dice: Dice) -> Move:
    state = judge.before
    effect = state.pending[-1].effect
    options = ranked(judge, state, [move.what for move in moves])
    if state.phase != "play" or (effect.do in AT_A_GLANCE and not _optional_price(state)):
        return Move("choose", options[0])
    tried = options[:OPTIONS_TRIED]
    if SKIP in options and SKIP not in tried:
        tried.append(SKIP)
    return _best(judge, [Move("choose", option) for option in tried], dice)


def _optional_price(state: State) -> bool:
    effect = state.pending[-1].effect
    return effect.do == "pay" and effect.may


def _before_recruiting(judge: Judge, moves: list[Move], dice: Dice) -> Move | None:
    """A mission that is within her grasp, or a scheme that prepares the row."""
    box, state, wait = judge.box, judge.before, Move("end")
    missions = [
        move
        for move in moves
        if move.do in ("fulfil", "claim")
        and not ambitions.effort_to_fulfil(box, state, judge.place, box.missions[move.what])
    ]
    if (best := _best(judge, missions, dice, or_else=wait)) != wait:
        return best
    schemes = [move for move in moves if move.do == "scheme"]
    early = [move for move in schemes if _prepares(box.schemes[move.what])]
    if early and (best := _best(judge, _sensible(judge, schemes), dice, or_else=wait)) in early:
        return best
    return None


def _prepares(scheme: Scheme) -> bool:
    return any(effect.do in PREPARING for effect in scheme.effects)


def _recruit(judge: Judge, moves: list[Move], dice: Dice) -> Move:
    box, state = judge.box, judge.before
    seat = state.seats[judge.place]
    sires: dict[str, list[str]] = {}
    for move in moves:
        if move.do == "recruit":
            sires.setdefault(move.what, []).append(move.by)
    # A glance does not see what her claim asks for, so then she tries them all.
    if not seat.claimed:
        picks = judge.picks(state, judge.place, colour_points(state))
        enough = max(picks[card] for card in sires) - NOT_WORTH_TRYING
        sires = {card: by for card, by in sires.items() if picks[card] >= enough}
    placed = [
        Move("recruit", card, best_sires(box, seat, card, by)[0]) for card, by in sires.items()
    ]
    best = _best(judge, placed, dice)
    # A mission may want a long line or a large brood more than she wants a coterie.
    shapes = {need.count.of for need, _ in ambitions.wanted(box, state, judge.place)}
    able = [kin for kin in seat.line if kin.card in sires[best.what]]
    others = [best.by]
    if "generations" in shapes:
        others.append(max(able, key=lambda kin: generation(seat, kin)).card)
    if "brood" in shapes:
        others.append(max(able, key=lambda kin: len(childer(seat, kin))).card)
    return _best(judge, [Move("recruit", best.what, by) for by in dict.fromkeys(others)], dice)


def _sensible(judge: Judge, moves: list[Move]) -> list[Move]:
    """Each scheme with its smallest coterie, and with its largest if the members matter."""
    leaders: dict[str, list[Move]] = {}
    kept = []
    for move in moves:
        if move.do == "scheme":
            leaders.setdefault(move.what, []).append(move)
        elif move.do != "end":
            kept.append(move)
    for key, led in leaders.items():
        kept.append(led[0])
        if len(led) > 1 and _uses_its_members(judge.box.schemes[key]):
            kept.append(led[-1])
    return kept


def _uses_its_members(scheme: Scheme) -> bool:
    whom = [effect.who for effect in scheme.effects]
    whom += [effect.per.who for effect in scheme.effects if effect.per]
    return any(who.side in ("coterie", "childer") for who in whom)


def _best(judge: Judge, moves: Iterable[Move], dice: Dice, or_else: Move | None = None) -> Move:
    """`or_else` stands for leaving things as they are."""
    moves = list(moves)
    if not or_else and len(moves) == 1:
        return moves[0]
    if or_else and not moves:
        return or_else
    worth = {move: _tried(judge, move) + WHIM * dice(100) / 100 for move in moves}
    if or_else:
        worth[or_else] = judge.worth(judge.before)
    return max(worth, key=worth.__getitem__)


def _tried(judge: Judge, move: Move) -> float:
    """Its worth, once she has made each choice that it leads to by instinct."""
    box, place = judge.box, judge.place
    state, events = step(box, judge.before, place, move, _no_luck)
    # That state is already a copy, so the rest is worked out in place.
    play = Play(box, state, _no_luck, events)
    while state.pending and state.to_act == place:
        effects.choose(play, ranked(judge, state, effects.options(box, state))[0])
        effects.resolve(play)
    seen = sum(each.n for each in events if each.kind in ("look", "foresee") and each.seat == place)
    return judge.worth(state) + GLIMPSE * seen


def _no_luck(sides: int) -> int:
    return 0
