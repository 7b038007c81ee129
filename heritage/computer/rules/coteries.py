"""What her coteries and the schemes in her hand promise, and where a recruit adds most."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from heritage.cards.rules.kinds import Box
from heritage.engine.rules.state import Seat

Types = tuple[str, ...]
# A ready coterie, by its size. Each is well under what a scheme gains, or she would hoard them.
BY_SIZE = (0.0, 0.15, 0.5, 0.75, 0.85)
IN_HAND, PLAYABLE = 0.35, 0.35


def ready_coteries(box: Box, seat: Seat) -> dict[str, Types]:
    """The types in each, by its leader."""
    people = box.people
    found: dict[str, Types] = {
        kin.card: (people[kin.card].type,) for kin in seat.line if not (kin.exhausted or kin.torpid)
    }
    for kin in seat.line:
        if kin.under in found and not (kin.ally or kin.torpid):
            found[kin.under] += (people[kin.card].type,)
    return found


@lru_cache(maxsize=16384)
def suits(types: Types, needs: Types) -> bool:
    """The engine's rule for a coterie, on types alone so that the answer can be kept."""
    have, asked = Counter(types), Counter(needs)
    return sum(n // 2 for n in (have - asked).values()) >= (asked - have).total()


def size_worth(types: Types) -> float:
    return BY_SIZE[min(len(types), len(BY_SIZE) - 1)]


def scheming_worth(box: Box, seat: Seat, turns: int) -> float:
    """She starts one scheme a turn, so only so many cards and coteries can matter."""
    if not turns:
        return 0.0
    coteries = ready_coteries(box, seat).values()
    cards = []
    for key in seat.hand:
        # A face-down card is no key in the box.
        scheme = box.schemes.get(key)
        playable = any(suits(types, scheme.needs) for types in coteries) if scheme else 0.5
        cards.append(IN_HAND + PLAYABLE * playable)
    best = sorted(cards)[-turns:] + sorted(map(size_worth, coteries))[-turns:]
    return sum(best) * min(turns / 3, 1)


def best_sires(box: Box, seat: Seat, card: str, sires: Sequence[str]) -> list[str]:
    """First the one whose coterie she would fit for the most schemes."""
    coteries, joining = ready_coteries(box, seat), box.people[card].type
    asked = [box.schemes[key].needs for key in (*seat.hand, *box.open_schemes) if key]
    unmet = [needs for needs in asked if not any(suits(each, needs) for each in coteries.values())]

    def gain(sire: str) -> float:
        if (types := coteries.get(sire)) is None:
            return 0.0
        grown = (*types, joining)
        opened = sum(suits(grown, needs) for needs in unmet)
        return size_worth(grown) - size_worth(types) + PLAYABLE * opened

    return sorted(sires, key=gain, reverse=True)
