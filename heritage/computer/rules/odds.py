"""How the two shared battlegrounds are likely to end."""

from functools import lru_cache
from math import exp, sqrt

from heritage.cards.rules.vocabulary import FACTIONS
from heritage.engine.rules.scoring import MULTICOLOUR, WINNER
from heritage.engine.rules.state import State

Envoys = tuple[int, ...]
# A court that one more envoy would take, and one that is held with an envoy to spare.
WITHIN_REACH, SAFE = 0.2, 1.1


def turns_left(state: State, place: int) -> int:
    """Those that she has yet to begin."""
    return state.rules.rounds - state.round + (place > state.turn)


def colour_points(state: State) -> dict[str, float]:
    """What a waking character can expect at the end, for each rank and origin."""
    seats = len(state.seats)
    to_come = (state.rules.rounds - state.round + 1) * seats - state.turn - 1
    return _colour_points(state.marker, tuple(state.courts.values()), to_come)


@lru_cache(maxsize=512)
def _colour_points(marker: int, courts: tuple[Envoys, ...], to_come: int) -> dict[str, float]:
    if to_come:
        high = 1 / (1 + exp(-1.4 * marker / sqrt(to_come)))
        ranks = {"high": high, "low": 1 - high}
        strengths = [sum(each) for each in zip(*map(hold, courts), strict=True)]
        best, doubt = max(strengths), 0.2 + 0.2 * sqrt(to_come)
        shares = [exp((each - best) / doubt) for each in strengths]
        # Ties profit all who are tied, so the chances add up to more than one.
        whole = sum(shares) ** 0.7
        chances = [share / whole for share in shares]
    else:
        ranks = {"high": marker > 0, "low": marker < 0}
        held = [sum(n >= 1 for n in each) for each in zip(*map(hold, courts), strict=True)]
        chances = [each == max(held) for each in held]
    odds = ranks | dict(zip(FACTIONS, chances, strict=True))
    return {"": 0, "many": MULTICOLOUR} | {colour: WINNER * p for colour, p in odds.items()}


@lru_cache(maxsize=4096)
def hold(envoys: Envoys) -> tuple[float, ...]:
    """Each faction's grip on one court, where 1 is control."""
    second, most = sorted(envoys)[-2:]
    grips = {most - 1: WITHIN_REACH, most: SAFE if most > max(second, 1) else 1.0, 0: 0.0}
    return tuple(grips.get(n, 0.0) for n in envoys)


@lru_cache(maxsize=4096)
def swing(envoys: Envoys, faction: str, by: int) -> tuple[float, ...]:
    """What an envoy's coming or going does to each faction's grip."""
    after = tuple(n + by * (each == faction) for each, n in zip(FACTIONS, envoys, strict=True))
    return tuple(new - old for new, old in zip(hold(after), hold(envoys), strict=True))
