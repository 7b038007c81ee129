"""The options of a pending choice, best first, at a glance and without trying them."""

from collections.abc import Callable
from operator import mul

from heritage.cards.rules.kinds import Boon, Person
from heritage.cards.rules.vocabulary import FACTIONS
from heritage.computer.rules.coteries import best_sires, ready_coteries, size_worth
from heritage.computer.rules.judging import Judge
from heritage.computer.rules.odds import colour_points, swing
from heritage.engine.rules import row
from heritage.engine.rules.counting import amount
from heritage.engine.rules.state import ONLY, SKIP, State, Task

# What an option is worth. Declining, where she may, is worth 0.
Rating = Callable[[str], float]
Instinct = Callable[[Judge, State, Task], Rating]
# The sign of each effect on a character, for that character's player.
ON_CHARACTERS = {
    **dict.fromkeys(("distribute", "absolve", "wake", "ready", "activate"), 1),
    **dict.fromkeys(("steal", "drain", "infamy", "torpor", "exhaust"), -1),
}


def ranked(judge: Judge, state: State, options: list[str]) -> list[str]:
    task = state.pending[-1]
    instinct = INSTINCTS.get(task.effect.do)
    # The engine lists declining last.
    if not instinct or len(options) == 1 or options[0] == ONLY:
        return options
    # What a cost buys is not in sight here, so she is ready to pay it.
    declining = float("-inf") if task.effect.cost else 0.0
    rate = instinct(judge, state, task)
    if task.effect.do == "envoy":
        options = _from_where_least_missed(judge, state, options)
    return sorted(options, key=lambda each: -(declining if each == SKIP else rate(each)))


def _on_character(judge: Judge, state: State, task: Task) -> Rating:
    box, verb, n = judge.box, task.effect.do, amount(judge.box, state, task)

    def rate(card: str) -> float:
        owner, kin = state.find(card)
        person, seat = box.people[card], state.seats[owner]
        size: float = n
        if verb in ("steal", "drain"):
            size = min(n, kin.power)
        elif verb == "absolve":
            size = min(n, kin.infamy)
        elif verb in ("torpor", "wake"):
            colours = colour_points(state)
            size = 0.3 + colours[person.rank] + colours[person.origin]
        elif verb == "exhaust":
            size = size_worth(ready_coteries(box, seat).get(card, ()))
        elif verb == "ready":
            size = 1 + sum(each.under == card for each in seat.line)
        elif verb == "activate":
            size = 2 * (person.temper == seat.temper) + 0.2 * judge.stakes[person.rank]
        return ON_CHARACTERS[verb] * judge.weights[owner] * size

    return rate


def _pick(judge: Judge, state: State, task: Task) -> Rating:
    """By the first thing that the card goes on to do to her."""
    for later in reversed(state.pending[:-1]):
        effect = later.effect
        if later.chain == task.chain and effect.who.side == "that" and effect.do in ON_CHARACTERS:
            return _on_character(judge, state, later)
    return lambda card: 1 + state.find(card)[1].power


def _payer(judge: Judge, state: State, task: Task) -> Rating:
    """The poorest pays, which keeps a hoard whole for the cards that count one."""
    return lambda card: 1 / state.find(card)[1].power


def _court_swing(judge: Judge, state: State) -> Callable[[str, str, int], float]:
    stakes, courts = judge.faction_stakes, state.courts
    return lambda faction, court, by: sum(map(mul, stakes, swing(courts[court], faction, by)))


def _from_where_least_missed(judge: Judge, state: State, journeys: list[str]) -> list[str]:
    """Journeys run to dozens, so each faction's leave from one court only."""
    gain, starts = _court_swing(judge, state), [SKIP]
    for index, faction in enumerate(FACTIONS):
        if state.pending[-1].about in ("", faction):
            held = [court for court, envoys in state.courts.items() if envoys[index]]
            if leaving := [(gain(faction, court, -1), court) for court in held]:
                starts.append(f"{faction}:{max(leaving)[1]}:")
    prefixes = tuple(starts)
    return [journey for journey in journeys if journey.startswith(prefixes)] or journeys


def _journey(judge: Judge, state: State, task: Task) -> Rating:
    gain = _court_swing(judge, state)

    def rate(journey: str) -> float:
        faction, start, end = journey.split(":")
        return gain(faction, start, -1) + gain(faction, end, 1)

    return rate


def _ousting(judge: Judge, state: State, task: Task) -> Rating:
    gain = _court_swing(judge, state)
    return lambda faction: gain(faction, task.about, -1) - 0.01 * judge.stakes[faction]


def _for_herself(judge: Judge, state: State, task: Task) -> Rating:
    seat, colours = state.seats[task.seat], colour_points(state)
    return lambda card: judge.appeal(state, seat, card, colours)


def _hastened(judge: Judge, state: State, task: Task) -> Rating:
    appeal = _for_herself(judge, state, task)
    return lambda card: appeal(card) + 0.1 * row.cost_of(state, card)


def _buried(judge: Judge, state: State, task: Task) -> Rating:
    """Whoever would serve the next player best, unless she wants that card herself."""
    seat, colours = state.seats[state.rivals_of(task.seat)[0]], colour_points(state)
    hers = _for_herself(judge, state, task)
    return lambda card: (
        judge.appeal(state, seat, card, colours) - (0 if state.recruited else hers(card))
    )


def _compelled(judge: Judge, state: State, task: Task) -> Rating:
    seat, colours = state.seats[task.rival or 0], colour_points(state)

    def rate(card: str) -> float:
        cost = row.cost_of(state, card)
        return 10 + cost - judge.appeal(state, seat, card, colours) if cost <= seat.power else 0

    return rate


def _placing(judge: Judge, state: State, task: Task) -> Rating:
    seat, appeal = state.seats[task.seat], _for_herself(judge, state, task)
    line = [kin.card for kin in seat.line]
    sires = {card: best_sires(judge.box, seat, card, line) for card in state.row}

    def rate(placing: str) -> float:
        card, sire = placing.split(":")
        return 2 + appeal(card) - 0.5 * sires[card].index(sire)

    return rate


def _gifts(card: Person | Boon) -> float:
    return 1 + len(card.effects) + sum(min(star.most or star.points, 4) for star in card.stars) / 2


def _status(judge: Judge, state: State, task: Task) -> Rating:
    """A new vampire of her clan, or else a boon for one who is not another clan's."""

    def rate(card: str) -> float:
        if card not in state.ancillae:
            return _gifts(judge.box.people[card])
        return 1 if state.find(card)[1].ally else 2.2

    return rate


INSTINCTS: dict[str, Instinct] = {
    **dict.fromkeys(ON_CHARACTERS, _on_character),
    **dict.fromkeys(("reserve", "summon"), _for_herself),
    **dict.fromkeys(("name", "spot"), lambda judge, *_: lambda n: -judge.weights[int(n)]),
    "pick": _pick,
    "pay": _payer,
    "envoy": _journey,
    "oust": _ousting,
    "marker": lambda judge, *_: lambda rank: judge.stakes[rank],
    "hasten": _hastened,
    "bury": _buried,
    "compel": _compelled,
    "recruit": _placing,
    "status": _status,
    "boon": lambda judge, *_: lambda key: _gifts(judge.box.boons[key]),
    # A dearer scheme is a stronger one.
    "discard": lambda judge, *_: lambda key: len(judge.box.schemes[key].needs) if key else 1,
}
