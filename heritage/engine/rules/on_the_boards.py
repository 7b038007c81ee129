"""Effects on the battlegrounds. An envoy's journey, as an option, is "faction:from:to"."""

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import FACTIONS, Effect
from heritage.engine.rules import battlegrounds as boards
from heritage.engine.rules.counting import amount
from heritage.engine.rules.on_rivals import if_named
from heritage.engine.rules.play import Play, Verb
from heritage.engine.rules.state import ONLY, State, Task


def _sides(box: Box, state: State, task: Task) -> list[str]:
    """The side that she has more of comes first, for an armed reaction to take."""
    ranks = [box.people[kin.card].rank for kin in state.seats[task.seat].line if not kin.torpid]
    return sorted(boards.LEAN, key=lambda rank: -sum(each == rank for each in ranks))


def _marker(play: Play, task: Task, rank: str) -> None:
    for _ in range(amount(play.box, play.state, task)):
        boards.push_marker(play, rank)


def _journeys(box: Box, state: State, task: Task) -> list[str]:
    return [
        f"{faction}:{start}:{end}"
        for index, faction in enumerate(FACTIONS)
        if task.about in ("", faction)
        for start, envoys in state.courts.items()
        if envoys[index]
        for end in state.courts
        if end not in (start, faction)
    ]


def _send(play: Play, task: Task, journey: str) -> None:
    faction, start, end = journey.split(":")
    boards.add_envoy(play.state, start, faction, -1)
    boards.add_envoy(play.state, end, faction, 1)
    play.say("envoy", task.seat, other=journey)
    play.again(task, amount(play.box, play.state, task) - 1)
    if faction in boards.in_control(play.state.courts[end]):
        play.follow(task, [Effect("oust", may=True)], about=end, cause=task.cause)


def _minorities(box: Box, state: State, task: Task) -> list[str]:
    ruling = boards.in_control(state.courts[task.about])
    present = (each for each in FACTIONS if boards.envoys_at(state, task.about, each))
    return [faction for faction in present if faction not in ruling]


def _oust(play: Play, task: Task, faction: str) -> None:
    boards.add_envoy(play.state, task.about, faction, -1)
    play.say("oust", task.seat, other=f"{faction}:{task.about}")


def _resist(play: Play, task: Task, option: str) -> None:
    for _ in range(amount(play.box, play.state, task)):
        boards.resist(play, task.seat)


def _tempt(play: Play, task: Task, option: str) -> None:
    assert task.rival is not None
    for _ in range(amount(play.box, play.state, task)):
        boards.slip(play, task.rival)


def _flip(play: Play, task: Task, option: str) -> None:
    seat = play.state.seats[task.seat]
    seat.temper = "calm" if seat.temper == "cruel" else "cruel"
    play.say("flip", task.seat, other=seat.temper)


VERBS = {
    "marker": Verb(_sides, _marker),
    "envoy": Verb(_journeys, _send),
    "oust": Verb(_minorities, _oust),
    "resist": Verb(lambda box, state, task: [ONLY], _resist),
    "tempt": Verb(if_named, _tempt),
    "flip": Verb(lambda box, state, task: [ONLY], _flip),
}
