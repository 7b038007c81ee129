"""Seeded games of Heritage between computers, checked after every move and tallied."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from random import Random

from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.heritage import Heritage
from chronicle.rulebooks.schema import Rulebook
from heritage.campaign.rules.games import play_through
from heritage.campaign.rules.story import Story
from heritage.cards.rules.kinds import Box
from heritage.computer.rules.choosing import at_random, choose
from heritage.engine.rules.play import Dice
from heritage.engine.rules.scoring import totals
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.soundness import faults
from heritage.engine.rules.state import Ancilla, Event, Move, State, load, store
from heritage.engine.rules.turns import start, step

Player = Callable[[Box, State, int, Dice], Move]
# A four-player game takes about 300.
MOST_MOVES = 3000
STORED_EVERY = 97
# A box is played this many times from new, by when most of its characters are elevated.
GAMES_TO_A_BOX = 10
# One box in so many has been through the campaign, and has every locked card.
UNLOCKED_EVERY = 5


class Unsound(Exception):
    """A game was stuck, or reached a state that the rules forbid."""


@dataclass
class Tally:
    games: int = 0
    moves: int = 0
    faults: list[str] = field(default_factory=list)
    # By the kind of event and its card.
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Tied winners share the win.
    clan_wins: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    seat_wins: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    scores: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def note(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.kind in ("scheme", "react", "claim", "fulfil"):
                self.uses["scheme" if event.kind == "react" else event.kind, event.card] += 1

    def finish(self, state: State, scores: Sequence[int]) -> None:
        self.games += 1
        for place, (seat, score) in enumerate(zip(state.seats, scores, strict=True)):
            share = (score == max(scores)) / scores.count(max(scores))
            self.clan_wins[seat.clan] += share
            self.seat_wins[place] += share
            self.scores[seat.clan].append(score)


def dice_for(*name: object) -> Dice:
    """Each game has its own, so that one part of a run comes out the same without the rest."""
    return Random(" ".join(map(str, name))).randrange


def play(box: Box, setup: Setup, dice: Dice, tally: Tally, players: Sequence[Player] = ()) -> State:
    state, _ = start(box, setup, dice)
    for _number in range(MOST_MOVES):
        if found := faults(box, state):
            raise Unsound(f"In round {state.round}: {'; '.join(found)}")
        if (place := state.to_act) is None:
            tally.finish(state, totals(box, state))
            return state
        tally.moves += 1
        if tally.moves % STORED_EVERY == 0:
            _round_trip(state)
        try:
            move = (players[place] if players else choose)(box, state, place, dice)
            state, events = step(box, state, place, move, dice)
        except Refusal as refusal:
            raise Unsound(f"In round {state.round}, a move was refused: {refusal}") from refusal
        tally.note(events)
    raise Unsound(f"Still in round {state.round} after {MOST_MOVES:,} moves")


def _round_trip(state: State) -> None:
    if load(json.loads(json.dumps(store(state)))) != state:
        raise Unsound(f"In round {state.round}, the state changed on being stored and loaded")


def _series(
    box: Box,
    rules: Heritage,
    name: str,
    seatings: Sequence[Sequence[Player]],
    games: int,
    tally: Tally,
) -> Iterator[tuple[Sequence[Player], State]]:
    """Custom games. The clans go through every order of seats while each box wears."""
    orders = list(permutations(box.clans, len(seatings[0])))
    kinds = (box.characters, box.schemes, box.boons)
    locked = [key for cards in kinds for key, card in cards.items() if card.locked]
    ancillae: Mapping[str, Ancilla] = {}
    for game in range(games):
        boxes, worn = divmod(game, GAMES_TO_A_BOX)
        laps, order = divmod(game, len(orders))
        if not order:
            Random(f"{name} {laps}").shuffle(orders)
        setup = Setup(
            rules,
            [Entrant(clan) for clan in orders[order]],
            ancillae if worn else {},
            unlocked=locked if (boxes + 1) % UNLOCKED_EVERY == 0 else (),
        )
        players = seatings[game % len(seatings)]
        try:
            state = play(box, setup, dice_for(name, game), tally, players)
        except Unsound as fault:
            tally.faults.append(f"{name}, game {game + 1}. {fault}")
        else:
            ancillae = state.ancillae
            yield players, state


def among_computers(box: Box, rules: Heritage, seats: int, games: int, seed: int) -> Tally:
    tally = Tally()
    for _ in _series(box, rules, f"Seed {seed}, {seats} players", [[choose] * seats], games, tally):
        pass
    return tally


def against_random(box: Box, rules: Heritage, games: int, seed: int) -> tuple[Tally, int]:
    """With how many the computer won outright, going first and second by turns."""
    tally, won = Tally(), 0
    seatings = [[choose, at_random], [at_random, choose]]
    for players, state in _series(box, rules, f"Seed {seed}, at random", seatings, games, tally):
        scores, hers = totals(box, state), players.index(choose)
        won += scores[hers] > scores[1 - hers]
    return tally, won


def campaign(box: Box, story: Story, book: Rulebook, number: int, seed: int) -> Tally:
    """The first has four players, the second three, the third two, and so on round."""
    tally, dice = Tally(), dice_for("campaign", seed, number)
    seats = 4 - (number - 1) % 3
    try:
        play_through(story, book, seats, lambda setup: play(box, setup, dice, tally), dice)
    except Unsound as fault:
        tally.faults.append(f"Seed {seed}, campaign {number}, game {tally.games + 1}. {fault}")
    return tally
