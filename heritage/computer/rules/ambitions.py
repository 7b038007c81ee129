"""How far she is from each mission, and what that is worth in points."""

from collections.abc import Iterable

from heritage.cards.rules.kinds import Box, Mission
from heritage.cards.rules.vocabulary import Need
from heritage.computer.rules.odds import turns_left
from heritage.engine.rules.counting import count
from heritage.engine.rules.scoring import viewpoint
from heritage.engine.rules.state import State

# What outlasts the game: a vampire's status, and a step along the campaign's chains.
STATUS, CAMPAIGN = 3.0, 5.0
# The turns that it takes to raise a count by one, where that is not about one and a half.
PACE = {"power": 0.8, "most_power": 1.0, "round": 1.0, "courts": 3.0, "missions": 4.0}
USUAL_PACE = 1.5
# Little in the game takes a count back down.
UNDOING = 3.0
# A rival may reach a mission on the board before she does.
UNCLAIMED = 0.6


def effort(box: Box, state: State, place: int, needs: Iterable[Need]) -> float:
    """Roughly, in turns."""
    whose, turns = viewpoint(place), 0.0
    for need in needs:
        n = count(box, state, whose, need.count)
        if need.least is not None and n < need.least:
            turns += (need.least - n) * PACE.get(need.count.of, USUAL_PACE)
        elif need.most is not None and n > need.most:
            turns += (n - need.most) * UNDOING
    return turns


def effort_to_fulfil(box: Box, state: State, place: int, mission: Mission) -> float:
    unpaid = max(mission.pay - state.seats[place].power, 0) if mission.pay else 0
    return effort(box, state, place, mission.fulfil) + unpaid * PACE["power"]


def chance(turns_needed: float, turns: int) -> float:
    if not turns_needed:
        return 1.0
    return 1 / (1 + (1.6 * turns_needed / turns) ** 2) if turns else 0.0


def prize(mission: Mission) -> float:
    lasting = STATUS if mission.claim is None else STATUS + CAMPAIGN
    return max(mission.points + lasting + 1 - mission.pay, 1)


def claim_worth(box: Box, state: State, place: int) -> float:
    """The prize that she hopes for, against the points that she would lose."""
    if not (key := state.seats[place].claimed):
        return 0.0
    mission = box.missions[key]
    likely = chance(effort_to_fulfil(box, state, place, mission), _turns(state, place))
    # Short of the whole prize, so that fulfilling it is always better than being able to.
    return likely * 0.75 * prize(mission) - (1 - likely) * state.rules.unfulfilled


def board_worth(box: Box, state: State, place: int) -> float:
    """Mostly that of her best hope, so that she works toward one mission and not all five."""
    turns, hopes = _turns(state, place), [0.0]
    for key in state.missions:
        mission = box.missions[key]
        needed = effort_to_fulfil(box, state, place, mission)
        if mission.claim:
            needed = max(needed, effort(box, state, place, mission.claim))
        hopes.append(prize(mission) * chance(needed, turns) * 0.87**needed)
    return UNCLAIMED * (0.7 * max(hopes) + 0.3 * sum(hopes))


def wanted(box: Box, state: State, place: int) -> list[tuple[Need, float]]:
    """What the missions ask for, each with how much she cares."""
    cares = dict.fromkeys(state.missions, 0.6)
    if claimed := state.seats[place].claimed:
        cares[claimed] = 4.0
    return [
        (need, care)
        for key, care in cares.items()
        for need in (*box.missions[key].fulfil, *(box.missions[key].claim or ()))
    ]


def _turns(state: State, place: int) -> int:
    return turns_left(state, place) + (state.turn == place and not state.recruited)
