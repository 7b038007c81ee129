"""Laying out a game, bidding for the order of choice, and taking up a clan."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.heritage import Heritage
from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import Effect
from heritage.engine.rules import hands
from heritage.engine.rules.battlegrounds import opening_courts
from heritage.engine.rules.play import Dice, Play, Verb
from heritage.engine.rules.row import ROW
from heritage.engine.rules.state import DECISIVE, Ancilla, Kin, Seat, State, Task

MISSIONS = 5


@dataclass(frozen=True)
class Entrant:
    # Left empty, she chooses at the table.
    clan: str = ""
    standing: int = 0
    # From her own envelope.
    schemes: tuple[str, ...] = ()
    power: int = 0


@dataclass(frozen=True)
class Setup:
    rules: Heritage
    entrants: Sequence[Entrant]
    ancillae: Mapping[str, Ancilla]
    # Without these it is a custom game, with generic missions drawn at random.
    missions: Sequence[str] | None = None
    unlocked: Collection[str] = ()
    # Characters whom the campaign has taken out of the deck.
    removed: Collection[str] = ()
    live: bool = False


def lay_out(box: Box, setup: Setup, dice: Dice) -> Play:
    rules, entrants = setup.rules, setup.entrants
    if not rules.fewest_players <= len(entrants) <= rules.most_players:
        raise Refusal(f"A game seats {rules.fewest_players} to {rules.most_players} players.")
    named = [each.clan for each in entrants if each.clan]
    if len(set(named)) < len(named) or not box.clans.keys() >= set(named):
        raise Refusal("Each player takes a different one of the clans.")
    if len(entrants) > len(box.clans):
        raise Refusal(f"There are clans for only {len(box.clans)} players.")
    seats = [
        Seat(standing=each.standing, extra_power=each.power, deck=list(each.schemes))
        for each in entrants
    ]
    state = State(rules, seats, live=setup.live, ancillae=dict(setup.ancillae))
    play = Play(box, state, dice)
    state.courts = opening_courts(rules.neutral_courts)
    state.boons = tuple(
        k for k, boon in box.boons.items() if not boon.locked or k in setup.unlocked
    )
    schemes = {k: s.clan for k, s in box.schemes.items() if not s.locked or k in setup.unlocked}
    state.envelopes = {
        clan: tuple(key for key, whose in schemes.items() if whose == clan)
        for clan in sorted(box.clans)
    }
    drawn = play.shuffled(box.generic_missions) if setup.missions is None else setup.missions
    state.missions = list(drawn[:MISSIONS])
    _deal(play, setup)
    choosing = [place for place, each in enumerate(entrants) if not each.clan]
    for place, entrant in enumerate(entrants):
        if entrant.clan:
            _take_up(play, place, entrant.clan)
    standings = [seats[place].standing for place in choosing]
    for place in reversed(choosing):
        if standings.count(seats[place].standing) > 1:
            play.begin(place, [Effect("bid")])
    return play


def _deal(play: Play, setup: Setup) -> None:
    state = play.state
    cards = play.shuffled(
        key
        for key, person in play.box.characters.items()
        if (not person.locked or key in setup.unlocked) and key not in setup.removed
    )
    plain = [card for card in cards if card not in state.ancillae]
    elevated = [card for card in cards if card in state.ancillae]
    state.row = (plain + elevated if state.rules.elevated_open else plain)[:ROW]
    state.deck = play.shuffled(card for card in cards if card not in state.row)
    state.dealt = len(cards)
    if state.deck:
        half = len(state.deck) // 2
        state.deck.insert(half + play.dice(len(state.deck) - half + 1), DECISIVE)
        state.deck.insert(play.dice(half + 1), DECISIVE)


def next_to_choose(state: State) -> int | None:
    """The lowest campaign total, then the highest bid, then the earlier seat."""
    waiting = [(s.standing, -(s.bid or 0), n) for n, s in enumerate(state.seats) if not s.clan]
    return min(waiting)[2] if waiting else None


def _starting_power(state: State, seat: Seat) -> int:
    return max(state.rules.leader_power + seat.extra_power, 0)


def _take_up(play: Play, place: int, clan: str) -> None:
    state, seat = play.state, play.state.seats[place]
    seat.clan, seat.temper = clan, play.box.people[clan].temper
    # The last of those who were tied has gone ahead of nobody, and keeps what she bid.
    ahead = any(not each.clan and each.standing == seat.standing for each in state.seats)
    paid = (seat.bid or 0) if ahead else 0
    seat.line = [Kin(clan, power=_starting_power(state, seat) - paid)]
    seat.deck = play.shuffled([*state.envelopes[clan], *seat.deck])
    seat.dealt = len(seat.deck)
    play.say("clan", place, clan)
    hands.draw(play, place, state.rules.opening_schemes)


def _bids(box: Box, state: State, task: Task) -> list[str]:
    most = min(state.rules.leader_power, _starting_power(state, state.seats[task.seat]))
    return [str(n) for n in range(most + 1)]


def _bid(play: Play, task: Task, power: str) -> None:
    play.state.seats[task.seat].bid = int(power)
    play.say("bid", task.seat, n=int(power))


def _clans(box: Box, state: State, task: Task) -> list[str]:
    return [clan for clan in state.envelopes if all(seat.clan != clan for seat in state.seats)]


VERBS = {
    "bid": Verb(_bids, _bid),
    "clan": Verb(_clans, lambda play, task, clan: _take_up(play, task.seat, clan)),
}
