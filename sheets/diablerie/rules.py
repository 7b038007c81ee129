"""Diablerie as a state machine: a state and a command give the next state and its events."""

from dataclasses import dataclass, replace
from enum import StrEnum

from chronicle.dice.throws import Throw
from chronicle.figures import Part, counted, total
from chronicle.rulebooks.schema import Rulebook


class Step(StrEnum):
    BLOOD = "blood"
    HEALTH = "health"
    SOUL = "soul"
    PRIZE_TEST = "prize_test"
    PRIZE = "prize"
    PRICE_TEST = "price_test"
    PRICE = "price"
    DONE = "done"
    STOPPED = "stopped"


DRAINING = (Step.BLOOD, Step.HEALTH, Step.SOUL)
UNDER_WAY = (*DRAINING, Step.PRIZE_TEST, Step.PRIZE, Step.PRICE_TEST, Step.PRICE)


class Effect(StrEnum):
    DRINK = "drink"
    WOUND = "wound"
    DESTROY = "destroy"
    TAINT = "taint"
    GENERATION = "generation"


@dataclass(frozen=True)
class Event:
    text: str
    effect: Effect | None = None
    amount: int = 0


@dataclass(frozen=True)
class Facts:
    """What the two sheets say at this moment."""

    attacker_traits: int
    attacker_generation: int
    victim_traits: int
    victim_stamina: int
    victim_generation: int
    victim_blood: int
    # Levels between her and torpor.
    victim_health: int


@dataclass(frozen=True)
class Progress:
    step: Step = Step.BLOOD
    attacker_lost: int = 0
    victim_lost: int = 0
    successes: int = 0
    # The simple test whose prize or price is yet to be named.
    result: str = ""


@dataclass(frozen=True)
class Drain:
    points: int = 1


@dataclass(frozen=True)
class Rolled:
    successes: int
    botch: bool = False


@dataclass(frozen=True)
class Named:
    what: str


@dataclass(frozen=True)
class Stop:
    # Torn apart from her victim, she has not failed at the soul, and so destroys nobody.
    interrupted: bool = False


Command = Drain | Throw | Rolled | Named | Stop
Turn = tuple[Progress, list[Event]]


class OutOfTurn(ValueError):
    """The command does not belong to the present step."""


def bids(state: Progress, facts: Facts) -> tuple[Part, ...]:
    lost = [Part("Lost in this struggle", -state.attacker_lost)] if state.attacker_lost else []
    return (Part("Physical Traits", facts.attacker_traits), *lost)


def defence(book: Rulebook, state: Progress, facts: Facts) -> tuple[Part, ...]:
    lost = [Part("Lost in this struggle", -state.victim_lost)] if state.victim_lost else []
    if state.step == Step.HEALTH:
        return (Part("Stamina Traits", facts.victim_stamina), *lost)
    soul = Part("Her soul", book.diablerie.soul_traits)
    return (Part("Physical Traits", facts.victim_traits), *lost, soul)


def undefended(book: Rulebook, state: Progress, facts: Facts) -> bool:
    """With no stamina Trait to bid, the victim gives up her health without a throw."""
    if state.step != Step.HEALTH:
        return False
    return not facts.victim_health or total(defence(book, state, facts)) < 1


def may_destroy(book: Rulebook, state: Progress, facts: Facts) -> bool:
    """With nothing to bid she fails at the soul in the same move that reaches it."""
    own = book.diablerie
    doomed = own.contest == "challenges" and own.failure_destroys and total(bids(state, facts)) < 1
    return state.step == Step.SOUL or (state.step in DRAINING and doomed)


def advance(book: Rulebook, state: Progress, facts: Facts, command: Command) -> Turn:
    challenges = book.diablerie.contest == "challenges"
    match state.step, command:
        case Step.BLOOD, Drain(points):
            return _drain(book, state, facts, min(points, facts.victim_blood))
        case Step.HEALTH, Drain() if undefended(book, state, facts):
            events = [Event("The victim has nothing to defend her health with.")]
            return _wound(book, state, facts, facts.victim_health, events)
        case Step.HEALTH, Throw() if not undefended(book, state, facts):
            return _challenge(book, state, facts, command)
        case Step.SOUL, Throw() if challenges:
            return _challenge(book, state, facts, command)
        case Step.SOUL, Rolled() if not challenges:
            return _wrestle(book, state, facts, command)
        case Step.PRIZE_TEST, Throw():
            tested = replace(state, step=Step.PRIZE, result=command)
            return tested, [Event(f"The test for the prize is a {command}.")]
        case Step.PRIZE, Named(what):
            return replace(state, step=Step.PRICE_TEST, result=""), [Event(f"The prize: {what}.")]
        case Step.PRICE_TEST, Throw():
            tested = replace(state, step=Step.PRICE, result=command)
            return tested, [Event(f"The test for the price is a {command}.")]
        case Step.PRICE, Named(what):
            return replace(state, step=Step.DONE, result=""), [Event(f"The price: {what}.")]
        case step, Stop(interrupted=True) if step in DRAINING:
            return replace(state, step=Step.STOPPED), [
                Event("It is cut short. The victim survives.")
            ]
        case step, Stop() if step in DRAINING:
            return _fail(book, state, [Event("The attacker breaks off.")])
    raise OutOfTurn


def _drain(book: Rulebook, state: Progress, facts: Facts, points: int) -> Turn:
    said = f"{points} blood is drained, in {counted(points, 'action')}."
    events = [Event(said, Effect.DRINK, points) if points else Event("There is no blood to drain.")]
    if points < facts.victim_blood:
        return state, events
    fights = book.diablerie.contest == "challenges" and facts.victim_health
    return _while_she_can_bid(
        book, replace(state, step=Step.HEALTH if fights else Step.SOUL), facts, events
    )


def _challenge(book: Rulebook, state: Progress, facts: Facts, throw: Throw) -> Turn:
    hers, theirs = total(bids(state, facts)), total(defence(book, state, facts))
    compared = f"A tie, {hers} Traits against {theirs}. " if throw == Throw.TIE else ""
    if hers > 0 and (throw == Throw.WIN or (throw == Throw.TIE and hers > theirs)):
        events = [Event(f"{compared}The attacker wins the challenge.")]
        if state.step == Step.SOUL:
            return _devour(book, state, facts, events)
        return _wound(book, replace(state, victim_lost=state.victim_lost + 1), facts, 1, events)
    events = [Event(f"{compared}The attacker loses the challenge, and her bid.")]
    state = replace(state, attacker_lost=state.attacker_lost + 1)
    if compared and hers == theirs:
        state = replace(state, victim_lost=state.victim_lost + 1)
        events.append(Event("Holding an equal tie costs the victim a Trait."))
    return _while_she_can_bid(book, state, facts, events)


def _wound(book: Rulebook, state: Progress, facts: Facts, levels: int, events: list[Event]) -> Turn:
    events.append(Event(f"She loses {counted(levels, 'health level')}.", Effect.WOUND, levels))
    if levels >= facts.victim_health:
        state = replace(state, step=Step.SOUL)
    return _while_she_can_bid(book, state, facts, events)


def _while_she_can_bid(book: Rulebook, state: Progress, facts: Facts, events: list[Event]) -> Turn:
    if book.diablerie.contest == "dice" or total(bids(state, facts)) > 0:
        return state, events
    return _fail(book, state, [*events, Event("The attacker has no Physical Trait left to bid.")])


def _wrestle(book: Rulebook, state: Progress, facts: Facts, rolled: Rolled) -> Turn:
    if rolled.botch:
        return _fail(book, state, [Event("A botch: the attacker loses her hold.")])
    state = replace(state, successes=state.successes + rolled.successes)
    events = [Event(f"She has {state.successes} of {book.diablerie.successes} successes.")]
    if state.successes < book.diablerie.successes:
        return state, events
    return _devour(book, state, facts, events)


def _fail(book: Rulebook, state: Progress, events: list[Event]) -> Turn:
    if state.step == Step.SOUL and book.diablerie.failure_destroys:
        events.append(Event("The soul escapes her, and the victim is destroyed.", Effect.DESTROY))
    else:
        events.append(Event("The victim survives."))
    return replace(state, step=Step.STOPPED), events


def _devour(book: Rulebook, state: Progress, facts: Facts, events: list[Event]) -> Turn:
    events.append(Event("The soul is taken, and the victim is destroyed.", Effect.DESTROY))
    events.append(Event("The attacker's aura is tainted.", Effect.TAINT))
    allowed = 0 if book.characters.generation_is_fixed else book.diablerie.generations
    if (gain := min(allowed, facts.attacker_generation - facts.victim_generation)) > 0:
        now = facts.attacker_generation - gain
        events.append(Event(f"Her generation drops to {now}.", Effect.GENERATION, now))
    else:
        events.append(Event("Her generation does not move."))
    return replace(state, step=Step.PRIZE_TEST if book.diablerie.spoils else Step.DONE), events
