"""The engine's two doors: `start` a game, and `step` it by one move."""

from chronicle.refusal import Refusal
from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import Effect
from heritage.engine.rules import effects, schemes
from heritage.engine.rules.legality import obstacle
from heritage.engine.rules.play import Dice, Play
from heritage.engine.rules.row import cost_of, refill
from heritage.engine.rules.scoring import score
from heritage.engine.rules.setup import Setup, lay_out, next_to_choose
from heritage.engine.rules.state import Arming, Event, Move, State


def start(box: Box, setup: Setup, dice: Dice) -> tuple[State, list[Event]]:
    return _settled(lay_out(box, setup, dice))


def step(box: Box, state: State, place: int, move: Move, dice: Dice) -> tuple[State, list[Event]]:
    """The state given is left as it was."""
    if why := obstacle(box, state, place, move):
        raise Refusal(why)
    play = Play(box, state.copy(), dice, name=move.name.strip())
    match move.do:
        case "choose":
            effects.choose(play, move.what)
            play.name = ""
        case "recruit":
            _recruit(play, place, move)
        case "scheme":
            play.state.schemed = True
            play.invite_reactions(place, "scheme", move.by)
            schemes.enact(play, place, move.what, move.by)
        case "claim":
            _take_mission(play.state, move.what)
            play.state.seats[place].claimed = move.what
            play.say("claim", place, move.what)
        case "fulfil":
            _fulfil(play, place, move.what)
        case "end":
            _end_turn(play)
        case _:
            _arm(play, place, move)
    return _settled(play)


def _settled(play: Play) -> tuple[State, list[Event]]:
    state = play.state
    effects.resolve(play)
    while state.phase == "clans" and not state.pending:
        if (place := next_to_choose(state)) is None:
            state.phase = "play"
            play.say("turn", state.turn, n=state.round)
        else:
            play.begin(place, [Effect("clan")])
            effects.resolve(play)
    if state.phase == "legacy" and not state.pending:
        state.phase = "over"
        play.say("over")
    return state, play.events


def _recruit(play: Play, place: int, move: Move) -> None:
    play.state.recruited, play.state.seats[place].compelled = True, ""
    price = Effect("pay", cost_of(play.state, move.what))
    play.begin(place, [price, Effect("recruit")], about=f"{move.what}:{move.by}", cause=move.what)


def _take_mission(state: State, key: str) -> None:
    state.missions.remove(key)
    state.took_mission = True


def _fulfil(play: Play, place: int, key: str) -> None:
    seat, mission = play.state.seats[place], play.box.missions[key]
    if key == seat.claimed:
        seat.claimed = ""
    else:
        _take_mission(play.state, key)
    seat.fulfilled += (key,)
    play.say("fulfil", place, key)
    play.invite_reactions(place, "mission")
    play.begin(place, [Effect("pay", mission.pay), *mission.reward], cause=key)


def _end_turn(play: Play) -> None:
    state = play.state
    seat = state.seats[state.turn]
    if not state.recruited:
        play.say("no_recruit", state.turn)
        if power := state.rules.skipped_power:
            seat.line[0].power += power
            play.say("distribute", state.turn, seat.clan, n=power, rival=state.turn)
        seat.compelled = ""
    # For an opening row that began short.
    refill(play)
    seat.forbidden, seat.forbidden_next = seat.forbidden_next, False
    state.recruited = state.schemed = state.took_mission = False
    if state.turn == len(state.seats) - 1 and state.round == state.rules.rounds:
        return _finish(play)
    state.turn = (state.turn + 1) % len(state.seats)
    state.round += state.turn == 0
    state.reserved = {card: by for card, by in state.reserved.items() if by != state.turn}
    return play.say("turn", state.turn, n=state.round)


def _finish(play: Play) -> None:
    state = play.state
    places = range(len(state.seats))
    state.final = tuple(score(play.box, state, place) for place in places)
    state.phase, state.reserved = "legacy", {}
    play.say("scored")
    for place in reversed(places):
        play.begin(place, [Effect("status", may=True)])


def _arm(play: Play, place: int, move: Move) -> None:
    armed = play.state.seats[place].armed
    if move.do == "disarm":
        armed.pop(move.what, None)
    else:
        armed[move.what] = Arming(move.by, ask=move.do == "ask")
    play.say(move.do, place, move.what, other=move.by, private=True)
