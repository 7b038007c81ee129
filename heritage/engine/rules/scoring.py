"""The score, with its parts."""

from functools import lru_cache

from chronicle.figures import Part, total
from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import Effect, Star
from heritage.engine.rules.battlegrounds import LEAN, leading_factions, winning_rank
from heritage.engine.rules.bloodline import name_of
from heritage.engine.rules.counting import count, meets
from heritage.engine.rules.state import State, Task

WINNER, MULTICOLOUR = 2, 1
_NOTHING = Effect("pick")


@lru_cache(maxsize=1024)
def viewpoint(place: int, source: str = "") -> Task:
    """For counting on a player's behalf, outside any effect."""
    return Task(place, _NOTHING, source=source)


def score(box: Box, state: State, place: int) -> tuple[Part, ...]:
    """As it would stand if the game ended now; once it has, as it stood."""
    if state.final:
        return state.final[place]
    seat = state.seats[place]
    awake = [box.people[kin.card] for kin in seat.line if not kin.torpid]
    rank, factions = winning_rank(state), leading_factions(state)
    ranks = [rank] if rank else list(LEAN) if state.rules.neutral_scores else []
    sided = sum(each.rank in ranks for each in awake)
    courts = WINNER * sum(each.origin in factions for each in awake)
    courts += MULTICOLOUR * sum(each.origin == "many" for each in awake)
    parts = [
        Part("Of Clans High and Low", WINNER * sided, "clans"),
        Part("The Beast Within", seat.step * state.rules.step_points, "beast"),
        Part("The War of the Princes", courts, "princes"),
        Part("Power", seat.power, "power"),
        Part("Infamy", -seat.infamy, "infamy"),
    ]
    for kin in seat.line:
        if stars := stars_of(box, state, kin.card):
            points = sum(_points(box, state, viewpoint(place, kin.card), star) for star in stars)
            parts.append(Part(name_of(box, state, kin.card), points, "star"))
    missions = (box.missions[key] for key in seat.fulfilled)
    parts += [Part(each.name, each.points, "mission") for each in missions if each.points]
    if seat.claimed:
        unfulfilled = f"{box.missions[seat.claimed].name}, unfulfilled"
        parts.append(Part(unfulfilled, -state.rules.unfulfilled, "claim"))
    return tuple(parts)


def totals(box: Box, state: State) -> list[int]:
    return [total(score(box, state, place)) for place in range(len(state.seats))]


def stars_of(box: Box, state: State, card: str) -> list[Star]:
    if card not in state.ancillae:
        return []
    boons = (box.boons[key] for key in state.ancillae[card].boons)
    return [*box.people[card].stars, *(star for boon in boons for star in boon.stars)]


def _points(box: Box, state: State, whose: Task, star: Star) -> int:
    if not meets(box, state, whose, star.needs):
        return 0
    times = max(count(box, state, whose, star.per), 0) // star.every if star.per else 1
    return star.points * times if star.most is None else min(star.points * times, star.most)
