"""A period's actions, resolved together. Nothing here depends on the order of filing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

from chronicle.figures import Part, total
from chronicle.rulebooks.schema import Rulebook
from salon.actions import rules
from salon.actions.rules import Deed, Funded, Place, Stake, Verb
from sheets.seats import rules as seats
from sheets.seats.rules import Holding, Seat

RULED = "Set by the storytellers"


class Move(IntEnum):
    FALLS = -1
    HOLDS = 0
    RISES = 1


@dataclass(frozen=True)
class Rulings:
    """What staff have decided. `points` goes by a deed's key."""

    points: Mapping[int, int] = field(default_factory=dict)
    moves: Mapping[Place, Move] = field(default_factory=dict)
    grown: Mapping[Place, int] = field(default_factory=dict)
    attacked: Mapping[Place, int] = field(default_factory=dict)
    chosen: Mapping[Place, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Standing:
    """What became of one holder in one sphere. Each bank ends as the sum of its parts."""

    stake: Stake
    purse: tuple[Part, ...]
    deeds: tuple[Funded, ...]
    attacks: tuple[Funded, ...]
    attack_bank: tuple[Part, ...] = ()
    grow_bank: tuple[Part, ...] = ()
    quiet: int = 0
    fell_to: int | None = None
    rose_to: int | None = None
    # Why a full Grow bank earned nothing.
    waits: str = ""

    def put_into(self, verb: Verb) -> int:
        return sum(each.points for each in self.deeds if each.deed.verb == verb)

    @property
    def conceal(self) -> int:
        return self.put_into(Verb.CONCEAL)

    @property
    def passed(self) -> int:
        return max(sum(each.points for each in self.attacks) - self.put_into(Verb.DEFEND), 0)

    @property
    def attacked(self) -> int:
        return total(self.attack_bank)

    @property
    def grown(self) -> int:
        return total(self.grow_bank)

    @property
    def holding(self) -> Holding:
        """Her seats so far."""
        paid, earned = self.stake.paid, self.stake.earned
        if self.fell_to is not None:
            paid, earned = self.fell_to, 0
        return Holding(*self.stake.place, paid, earned + (self.rose_to is not None))


@dataclass(frozen=True)
class Sighting:
    watcher: int
    seen: Funded
    conceal: int


@dataclass(frozen=True)
class Contest:
    """More holders have earned a level than it has free seats."""

    sphere: str
    level: int
    free: int
    rivals: tuple[int, ...]
    # Empty until staff have filled every free seat.
    chosen: tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    standings: Mapping[Place, Standing]
    # In the order in which they land.
    falls: tuple[Place, ...]
    rises: tuple[Place, ...]
    contests: tuple[Contest, ...]
    sightings: tuple[Sighting, ...]
    # The keys of the Traces that name someone.
    found: frozenset[int]

    @property
    def deeds(self) -> list[Funded]:
        return [each for standing in self.standings.values() for each in standing.deeds]


Board = dict[Place, Standing]


def resolve(
    book: Rulebook,
    stakes: Iterable[Stake],
    deeds: Iterable[Deed],
    rulings: Rulings | None = None,
    most_levels: Mapping[int, int] | None = None,
) -> Outcome:
    """`most_levels` limits each character's levels in all spheres, where the rulebook does."""
    rulings = rulings or Rulings()
    board = _lay_out(book, stakes, list(deeds), rulings)
    for place, standing in board.items():
        board[place] = _bank(book, standing)
    falls = _fall(book, board, rulings)
    rises, contests = _rise(book, board, rulings, most_levels)
    for place, standing in board.items():
        board[place] = _close_banks(standing, rulings)
    by_hand = book.influence.by_hand
    sightings, found = ((), frozenset[int]()) if by_hand else _look(book, board)
    return Outcome(board, falls, rises, contests, sightings, found)


def _lay_out(book: Rulebook, stakes: Iterable[Stake], deeds: list[Deed], rulings: Rulings) -> Board:
    held = {deed.place: Stake(*deed.place, 0) for deed in deeds}
    held |= {stake.place: stake for stake in stakes}
    funding = rules.fund(book, held, deeds, rulings.points)
    own, suffered = defaultdict(list), defaultdict(list)
    for each in funding.deeds:
        own[each.deed.place].append(each)
        if each.deed.verb == Verb.ATTACK and each.points and not book.influence.by_hand:
            suffered[each.deed.target, each.deed.sphere].append(each)
    return {
        place: Standing(
            stake,
            funding.purses[place],
            tuple(own[place]),
            # Strongest first, so that their order says nothing of who made them.
            tuple(sorted(suffered[place], key=lambda each: -each.points)) if stake.reach else (),
        )
        for place, stake in sorted(held.items(), key=lambda item: item[0][::-1])
    }


def _bank(book: Rulebook, standing: Standing) -> Standing:
    stake, law = standing.stake, book.influence
    grow, attack = _parts("Banked before", stake.grown), _parts("Banked before", stake.attacked)
    if law.by_hand:
        return replace(standing, grow_bank=grow, attack_bank=attack, quiet=stake.quiet)
    grow += _parts("Grow", standing.put_into(Verb.GROW))
    quiet = 0
    if standing.attacks:
        struck = tuple(Part("An attack", each.points) for each in standing.attacks)
        attack += struck + _parts("Defend", standing.passed - total(struck))
    elif stake.attacked:
        quiet = stake.quiet + 1
        if quiet >= law.quiet_periods:
            attack = _emptied(attack, "Cleared, with no attack")
    return replace(standing, grow_bank=grow, attack_bank=attack, quiet=quiet)


def _fall(book: Rulebook, board: Board, rulings: Rulings) -> tuple[Place, ...]:
    def falls(standing: Standing) -> bool:
        if (move := rulings.moves.get(standing.stake.place)) is not None:
            return move == Move.FALLS
        struck = bool(standing.attacks)
        return struck and standing.attacked >= rules.to_fall(book, standing.stake.paid)

    fallers = [each for each in board.values() if each.stake.reach and falls(each)]
    # The lowest first, so that the seats they leave are free for those above. Of two at one
    # level, the less battered has first call on a seat.
    fallers.sort(key=lambda each: (each.stake.paid, each.attacked))
    for each in fallers:
        level = seats.landing(book, _holdings(board, each.stake.sphere), each.stake)
        cleared = _emptied(each.attack_bank, "Cleared by her fall")
        board[each.stake.place] = replace(each, fell_to=level, attack_bank=cleared)
    return tuple(each.stake.place for each in fallers)


def _rise(
    book: Rulebook, board: Board, rulings: Rulings, most_levels: Mapping[int, int] | None
) -> tuple[tuple[Place, ...], tuple[Contest, ...]]:
    risen: list[Place] = []
    levels: Counter[int] = Counter()
    for standing in board.values():
        levels[standing.stake.character_id] += standing.holding.reach

    def lift(place: Place) -> None:
        board[place] = _risen(book, board[place])
        levels[place[0]] += 1
        risen.append(place)

    ready: dict[Seat, list[Place]] = defaultdict(list)
    for place, standing in list(board.items()):
        now, move = standing.holding, rulings.moves.get(place)
        if move == Move.RISES and now.reach:
            lift(place)
        elif now.paid and standing.grown >= rules.to_rise(book, now.paid):
            if why := _cannot_rise(book, now, move):
                board[place] = replace(standing, waits=why)
            elif not book.influence.by_hand:
                ready[now.sphere, now.paid + 1].append(place)

    contests = []
    for (sphere, level), places in sorted(ready.items()):
        able = [p for p in places if most_levels is None or levels[p[0]] < most_levels.get(p[0], 0)]
        free = seats.free_seats(book, _holdings(board, sphere), sphere, level)
        winners = able if free is None or len(able) <= free else []
        if free and len(able) > free:
            chosen = [place for place in able if rulings.chosen.get(place) == level]
            winners = chosen if len(chosen) == free else []
            rivals, named = (tuple(pk for pk, _ in each) for each in (able, winners))
            contests.append(Contest(sphere, level, free, rivals, named))
        for place in places:
            if place in winners:
                lift(place)
            else:
                why = f"no seat is free at {level}"
                why = f"staff have yet to choose who earns {level}" if free and not winners else why
                why = why if place in able else "her Traits allow no more levels of Influence"
                board[place] = replace(board[place], waits=why)
    return tuple(risen), tuple(contests)


def _cannot_rise(book: Rulebook, now: Holding, move: Move | None) -> str:
    if move is not None:
        return "the storytellers ruled so"
    if now.earned:
        return f"she has yet to pay for level {now.paid + 1}"
    if now.paid >= seats.top_level(book):
        return f"there is no level above {now.paid}"
    return ""


def _risen(book: Rulebook, standing: Standing) -> Standing:
    now, used = standing.holding, standing.grown
    if book.influence.surplus_carries:
        used = min(used, rules.to_rise(book, now.reach))
    bank = standing.grow_bank + _parts(f"Spent on level {now.reach + 1}", -used)
    return replace(standing, rose_to=now.reach + 1, grow_bank=bank)


def _close_banks(standing: Standing, rulings: Rulings) -> Standing:
    place, grow, attack = standing.stake.place, standing.grow_bank, standing.attack_bank
    if standing.holding.reach:
        grow += _parts(RULED, rulings.grown.get(place, total(grow)) - total(grow))
        attack += _parts(RULED, rulings.attacked.get(place, total(attack)) - total(attack))
    else:
        grow, attack = (_emptied(bank, "Lost with the sphere") for bank in (grow, attack))
    quiet = standing.quiet if total(attack) else 0
    return replace(standing, grow_bank=grow, attack_bank=attack, quiet=quiet)


def _look(book: Rulebook, board: Board) -> tuple[tuple[Sighting, ...], frozenset[int]]:
    watchers = [(each, n) for each in board.values() if (n := each.put_into(Verb.WATCH))]
    sightings = tuple(
        Sighting(watcher.stake.character_id, seen, other.conceal)
        for watcher, points in watchers
        for other in board.values()
        if other.stake.sphere == watcher.stake.sphere and other is not watcher
        if rules.beats(book, points, other.conceal)
        for seen in other.deeds
        if seen.points and seen.deed.verb != Verb.CONCEAL
    )
    found = frozenset(
        each.deed.key
        for standing in board.values()
        for each in standing.deeds
        if each.deed.trail and rules.beats(book, each.points, each.deed.trail.conceal)
    )
    return sightings, found


def _holdings(board: Board, sphere: str) -> list[Holding]:
    return [each.holding for each in board.values() if each.stake.sphere == sphere]


def _parts(label: str, amount: int) -> tuple[Part, ...]:
    return (Part(label, amount),) if amount else ()


def _emptied(bank: tuple[Part, ...], label: str) -> tuple[Part, ...]:
    return bank + _parts(label, -total(bank))
