"""The eight actions, what they cost, and how many of the points filed count."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from chronicle.figures import Part, counted, total
from chronicle.rulebooks.schema import Rulebook
from sheets.seats.rules import Holding

Place = tuple[int, str]  # a character and a sphere


class Verb(StrEnum):
    LEND = "lend"
    FAVOUR = "favour"
    GROW = "grow"
    CONCEAL = "conceal"
    DEFEND = "defend"
    ATTACK = "attack"
    WATCH = "watch"
    TRACE = "trace"


LOAN = "loan"
AIMED = (Verb.LEND, Verb.ATTACK)
# When she has filed more than she turns out to have, the last of these are cut first.
FUNDING = (
    *(Verb.LEND, Verb.DEFEND, Verb.CONCEAL, Verb.FAVOUR),
    *(Verb.TRACE, Verb.WATCH, Verb.ATTACK, Verb.GROW),
)


@dataclass(frozen=True)
class Trail:
    """A line of an earlier report, and the truth behind it."""

    key: int
    actor: int
    conceal: int
    text: str = ""
    whom: int | None = None


@dataclass(frozen=True)
class Deed:
    key: int
    actor: int
    sphere: str
    verb: Verb
    # For a Favour, its level.
    points: int
    target: int | None = None
    trail: Trail | None = None
    words: str = ""

    @property
    def place(self) -> Place:
        return self.actor, self.sphere


@dataclass(frozen=True)
class Stake(Holding):
    """A holding with its banks. `level` is what she had paid for when the period closed."""

    level: int = 0
    grown: int = 0
    attacked: int = 0
    quiet: int = 0

    @property
    def place(self) -> Place:
        return self.character_id, self.sphere


@dataclass(frozen=True)
class Funded:
    deed: Deed
    points: int
    # Why that is not what she filed.
    why: str = ""


@dataclass(frozen=True)
class Funding:
    deeds: tuple[Funded, ...]
    purses: Mapping[Place, tuple[Part, ...]] = field(default_factory=dict)


def effect(book: Rulebook, verb: Verb) -> str:
    law = book.influence
    beats = {0: "matches or beats", 1: "beats"}.get(law.beat_by, f"beats by {law.beat_by}")
    if verb == Verb.LEND:
        return (
            f"Give another holder 1 point this period for every {law.lend_cost} of her own. "
            "What is lent to her cannot be lent on."
        )
    if verb == Verb.FAVOUR:
        return (
            f"Ask something of the sphere, up to her own level, for "
            f"{counted(law.favour_cost, 'point')} a level. Staff answer in words."
        )
    if law.by_hand:
        return f"{BY_HAND[verb]} Staff judge what comes of it."
    return {
        Verb.GROW: f"Bank points. At {law.grow_times} × her level she earns the next, "
        "if a seat is free.",
        Verb.CONCEAL: "Set the number that Watch and Trace must beat."
        + (" The ledger then leaves out her name." if book.seats.hides_concealed else ""),
        Verb.DEFEND: "Take this off the total of all attacks on her this period.",
        Verb.ATTACK: "Strike a holder whom she can name. What passes Defend banks against that "
        f"holder, who falls at {law.fall_times} × her level.",
        Verb.WATCH: f"See what others do here, but not who, wherever this {beats} their Conceal.",
        Verb.TRACE: "Name whoever was behind something in an earlier report, "
        f"if this {beats} their Conceal at the time.",
    }[verb]


BY_HAND = {
    Verb.GROW: "Work towards her next level.",
    Verb.CONCEAL: "Hide what she does here.",
    Verb.DEFEND: "Guard against attacks.",
    Verb.ATTACK: "Strike a holder whom she can name.",
    Verb.WATCH: "Look out for what others do here.",
    Verb.TRACE: "Find out who was behind something.",
}


def cost(book: Rulebook, verb: Verb, points: int) -> int:
    return points * book.influence.favour_cost if verb == Verb.FAVOUR else points


def step(book: Rulebook, verb: Verb) -> int:
    """The fewest points that do anything."""
    return book.influence.lend_cost if verb == Verb.LEND else 1


def own_points(book: Rulebook, stake: Stake) -> int:
    return stake.level * book.influence.points_per_level


def loan(book: Rulebook, points: int) -> int:
    return points // book.influence.lend_cost


def on_loan(purse: Iterable[Part]) -> int:
    return total(part for part in purse if part.kind == LOAN)


def to_rise(book: Rulebook, level: int) -> int:
    return book.influence.grow_times * level


def to_fall(book: Rulebook, level: int) -> int:
    # A first level that is earned and unpaid can be lost too.
    return book.influence.fall_times * max(level, 1)


def beats(book: Rulebook, points: int, conceal: int) -> bool:
    return points > 0 and points >= conceal + book.influence.beat_by


def needs_answer(book: Rulebook, funded: Funded) -> bool:
    return funded.points > 0 and (book.influence.by_hand or funded.deed.verb == Verb.FAVOUR)


def fund(
    book: Rulebook,
    stakes: Mapping[Place, Stake],
    deeds: Iterable[Deed],
    ruled: Mapping[int, int] | None = None,
) -> Funding:
    """Pay for each deed. `ruled` is what staff have said that some count as, by key.

    Loans come first and only from her own points, so no loan depends on another.
    """
    left = {place: own_points(book, stake) for place, stake in stakes.items()}
    lent: Counter[Place] = Counter()
    done = []
    for deed in sorted(deeds, key=_funding_order):
        purse = left[deed.place] + (0 if deed.verb == Verb.LEND else lent[deed.place])
        funded = _afford(book, stakes[deed.place], deed, purse)
        left[deed.place] -= cost(book, deed.verb, funded.points)
        if ruled and deed.key in ruled:
            funded = Funded(deed, ruled[deed.key], "The storytellers ruled so.")
        borrower = stakes.get((deed.target or 0, deed.sphere))
        if deed.verb == Verb.LEND and borrower and (borrower.reach or borrower.level):
            lent[borrower.place] += loan(book, funded.points)
        done.append(funded)
    purses = {
        place: (
            Part(f"{stake.sphere} {stake.level}", own_points(book, stake)),
            *([Part("Lent to her", lent[place], LOAN)] if lent[place] else []),
        )
        for place, stake in stakes.items()
    }
    return Funding(tuple(done), purses)


def _funding_order(deed: Deed) -> tuple[int, str, int, int, int, int, str, int]:
    """By what was filed. The key parts only deeds that are alike in every way."""
    trail = deed.trail.key if deed.trail else 0
    what = deed.sphere, deed.actor, -deed.points, deed.target or 0, trail, deed.words
    return FUNDING.index(deed.verb), *what, deed.key


def _afford(book: Rulebook, stake: Stake, deed: Deed, purse: int) -> Funded:
    if not (stake.level or stake.reach):
        return Funded(deed, 0, f"She no longer holds {deed.sphere}.")
    if deed.verb == Verb.FAVOUR and deed.points > stake.level:
        return Funded(deed, 0, f"It is above her level of {stake.level}.")
    if cost(book, deed.verb, deed.points) <= purse:
        return Funded(deed, deed.points)
    points = 0 if deed.verb == Verb.FAVOUR else purse
    if deed.verb == Verb.LEND:
        points = loan(book, purse) * book.influence.lend_cost
    return Funded(deed, points, "She has too few points for all that she filed.")


def spent(book: Rulebook, deeds: Iterable[Deed]) -> int:
    return sum(cost(book, deed.verb, deed.points) for deed in deeds)


def objection(
    book: Rulebook, stake: Stake, purse: Iterable[Part], others: list[Deed], deed: Deed
) -> str:
    """Why she cannot file this beside her other deeds in the sphere."""
    law, name = book.influence, deed.verb.title()
    if deed.points < 1:
        return "An action takes at least 1 point."
    if deed.target == deed.actor:
        return f"She cannot {deed.verb} {'to ' if deed.verb == Verb.LEND else ''}herself."
    if deed.verb in AIMED and not deed.target:
        return f"{name} needs a holder. Choose a name from the list."
    if deed.verb == Verb.TRACE and not (deed.trail or law.by_hand):
        return "Trace needs something that she saw or suffered in an earlier report."
    if not deed.words.strip() and deed.verb in (Verb.FAVOUR, Verb.TRACE) and not deed.trail:
        return "Say what she asks for." if deed.verb == Verb.FAVOUR else "Say what she traces."
    if deed.verb == Verb.FAVOUR and deed.points > stake.level:
        return f"A favour is no higher than her own level, and she has {deed.sphere} {stake.level}."
    if any(is_twin(deed, other) for other in others):
        return f"She has filed that {name} already. Edit it instead."
    if deed.verb == Verb.LEND:
        if deed.points % law.lend_cost:
            return f"Each point lent costs {law.lend_cost}, so spend a multiple of {law.lend_cost}."
        own = own_points(book, stake) - spent(book, (d for d in others if d.verb == Verb.LEND))
        if deed.points > own:
            return f"She lends only her own points, and has {max(own, 0)} of those to lend."
    price, left = cost(book, deed.verb, deed.points), total(purse) - spent(book, others)
    if price > left:
        return (
            f"That costs {counted(price, 'point')}; she has {max(left, 0)} left in {deed.sphere}. "
            "Spend fewer, or withdraw another action."
        )
    return ""


def is_twin(deed: Deed, other: Deed) -> bool:
    """Whether the two should be one action. She may ask for several favours."""
    if deed.verb == Verb.FAVOUR or (deed.verb == Verb.TRACE and not deed.trail):
        return (deed.place, deed.verb, deed.words) == (other.place, other.verb, other.words)
    mine, theirs = ((d.place, d.verb, d.target, d.trail) for d in (deed, other))
    return mine == theirs
