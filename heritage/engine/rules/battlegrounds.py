"""Of Clans High and Low, The Beast Within and The War of the Princes."""

from collections.abc import Sequence
from functools import lru_cache

from heritage.cards.rules.vocabulary import FACTIONS, Effect
from heritage.engine.rules.hands import draw
from heritage.engine.rules.play import Play
from heritage.engine.rules.state import State, Task

LEAN = {"high": 1, "low": -1}
STRIKE_AT, ENVOYS = 7, 7
# A faction's home court goes by the faction's own key.
NEUTRAL_COURTS = ("prague", "venice", "geneva")


def opening_courts(neutral: int) -> dict[str, tuple[int, ...]]:
    courts = sorted((*FACTIONS, *NEUTRAL_COURTS[:neutral]))
    return {court: tuple(ENVOYS * (court == each) for each in FACTIONS) for court in courts}


def activate(play: Play, task: Task, card: str) -> None:
    """What a character's attributes do on all three, as she is played or activated."""
    person = play.box.people[card]
    if person.rank:
        push_marker(play, person.rank)
    face_the_beast(play, task.seat, person.temper)
    if person.origin:
        faction = "" if person.origin == "many" else person.origin
        play.follow(task, [Effect("envoy", may=True)], about=faction, cause=card)


def push_marker(play: Play, rank: str) -> None:
    play.state.marker += LEAN[rank]
    play.say("marker", other=rank, n=play.state.marker)
    if abs(play.state.marker) == STRIKE_AT:
        play.state.marker = 0
        _reward(play, "strike", [rank], 1)


def winning_rank(state: State) -> str:
    return "high" if state.marker > 0 else "low" if state.marker else ""


def face_the_beast(play: Play, place: int, temper: str) -> None:
    seat = play.state.seats[place]
    if temper == seat.temper:
        resist(play, place)
    else:
        seat.temper = temper
        slip(play, place)
        draw(play, place, 1)


def resist(play: Play, place: int) -> None:
    seat = play.state.seats[place]
    how = "end" if seat.step == play.state.rules.highest_step else "step"
    seat.step += seat.light and how == "step"
    play.say("resist", place, other=how if seat.light else "side", n=seat.step)
    seat.light = True


def slip(play: Play, place: int) -> None:
    seat = play.state.seats[place]
    how = "end" if seat.step == play.state.rules.lowest_step else "step"
    seat.step -= not seat.light and how == "step"
    play.say("slip", place, other="side" if seat.light else how, n=seat.step)
    seat.light = False


@lru_cache(maxsize=4096)
def in_control(envoys: tuple[int, ...]) -> tuple[str, ...]:
    """A sole or a shared majority. Nobody controls an empty court."""
    most = max(envoys)
    return tuple(each for each, n in zip(FACTIONS, envoys, strict=True) if n and n == most)


def controlled(state: State) -> dict[str, int]:
    courts: dict[str, int] = dict.fromkeys(FACTIONS, 0)
    for envoys in state.courts.values():
        for faction in in_control(envoys):
            courts[faction] += 1
    return courts


def leading_factions(state: State) -> tuple[str, ...]:
    return in_control(tuple(controlled(state).values()))


def envoys_at(state: State, court: str, faction: str) -> int:
    return state.courts[court][list[str](FACTIONS).index(faction)]


def add_envoy(state: State, court: str, faction: str, by: int) -> None:
    now = zip(FACTIONS, state.courts[court], strict=True)
    state.courts[court] = tuple(n + by * (each == faction) for each, n in now)


def decisive_moment(play: Play) -> None:
    _reward(play, "decisive", leading_factions(play.state), play.state.rules.decisive_power)


def _reward(play: Play, why: str, colours: Sequence[str], power: int) -> None:
    for kin in play.state.everyone():
        if not play.box.people[kin.card].traits.isdisjoint(colours):
            kin.power += power
    play.say(why, other=" ".join(colours), n=power)
