"""What each character could know of an outcome.

A line holds ids and never a name, so that whoever is unrevealed when it is read stays so.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from chronicle.figures import Part, counted, store_parts
from chronicle.rulebooks.schema import Rulebook
from salon.actions import rules
from salon.actions.resolution import Outcome, Sighting, Standing
from salon.actions.rules import Funded, Place, Verb

NEWS, DID, SUFFERED, SAW, BANKS = "news", "did", "suffered", "saw", "banks"


@dataclass(frozen=True)
class Truth:
    actor: int
    conceal: int
    # The earlier clue that this line solves.
    solves: int | None = None


@dataclass(frozen=True)
class Told:
    sphere: str
    topic: str
    # `{whom}` is who was aimed at, and `{who}` is an actor whom she traced.
    text: str
    whom: int | None = None
    who: int | None = None
    # Her own words, and those of staff.
    asked: str = ""
    answer: str = ""
    parts: tuple[Part, ...] = ()
    truth: Truth | None = None

    def stored(self) -> dict[str, Any]:
        """All but the truth, which she must not be able to read."""
        kept = {name: value for name, value in vars(self).items() if value and name != "truth"}
        return kept | {"parts": store_parts(self.parts)}


@dataclass(frozen=True)
class Words:
    """What staff wrote: answers by a deed's key, and notes."""

    answers: Mapping[int, str] = field(default_factory=dict)
    notes: Mapping[Place, str] = field(default_factory=dict)


def reports(
    book: Rulebook, outcome: Outcome, words: Words, readers: Collection[int]
) -> dict[int, list[Told]]:
    """Each character's lines. `readers` are those who may read the ledger."""
    seen = defaultdict(list)
    for each in outcome.sightings:
        seen[each.watcher, each.seen.deed.sphere].append(each)
    told: dict[int, list[Told]] = defaultdict(list)
    for place, standing in outcome.standings.items():
        her, sphere = place
        lines = [*_news(standing)]
        if note := words.notes.get(place):
            lines.append(Told(sphere, NEWS, "From the storytellers:", answer=note))
        lines += [_did(book, outcome, each, words) for each in standing.deeds]
        lines += _suffered(outcome, standing)
        if standing.put_into(Verb.WATCH) and not book.influence.by_hand:
            lines += _saw(book, outcome, standing, seen[place], reads=her in readers)
        lines += _banks(book, standing)
        if lines or standing.stake.reach:
            told[her] += lines
    return dict(told)


def phrase(book: Rulebook, verb: Verb, points: int, whom: str = "{whom}") -> str:
    """A deed in the past tense, with nobody doing it."""
    return {
        Verb.LEND: f"lent {counted(rules.loan(book, points), 'point')} to {whom}",
        Verb.FAVOUR: f"asked a favour of level {points}",
        Verb.GROW: f"grew by {points}",
        Verb.CONCEAL: f"concealed with {points}",
        Verb.DEFEND: f"defended with {points}",
        Verb.ATTACK: f"attacked {whom} with {points}",
        Verb.WATCH: f"watched with {points}",
        Verb.TRACE: f"followed a trail with {points}",
    }[verb]


def _news(standing: Standing) -> Iterator[Told]:
    sphere = standing.stake.sphere
    if standing.fell_to:
        yield Told(sphere, NEWS, f"She falls to {sphere} {standing.fell_to}.")
    elif standing.fell_to == 0:
        yield Told(sphere, NEWS, f"She loses her hold on {sphere}.")
    if standing.rose_to:
        yield Told(sphere, NEWS, f"She earns {sphere} {standing.rose_to}. It counts once paid.")
    if standing.waits:
        yield Told(sphere, NEWS, f"Her Grow bank is full, and waits: {standing.waits}.")
    if lent := rules.on_loan(standing.purse):
        yield Told(sphere, DID, f"She had {counted(lent, 'point')} on loan.")


def _did(book: Rulebook, outcome: Outcome, funded: Funded, words: Words) -> Told:
    deed = funded.deed
    text = f"She {phrase(book, deed.verb, funded.points or deed.points)}."
    if not funded.points:
        text = f"{text} It came to nothing. {funded.why}"
    elif funded.points != deed.points:
        text = f"{text} She had filed {deed.points}. {funded.why}"
    answer = words.answers.get(deed.key, "")
    line = Told(deed.sphere, DID, text, deed.target, asked=deed.words, answer=answer)
    if not (trail := deed.trail):
        return line
    if deed.key in outcome.found:
        truth = Truth(trail.actor, trail.conceal, solves=trail.key)
        text = f"{text} “{trail.text}” It was {{who}}."
        return replace(line, text=text, whom=trail.whom, who=trail.actor, truth=truth)
    cold = " The trail is cold." if funded.points and not book.influence.by_hand else ""
    return replace(line, text=f"{text} “{trail.text}”{cold}", whom=trail.whom)


def _suffered(outcome: Outcome, standing: Standing) -> Iterator[Told]:
    for each in standing.attacks:
        truth = Truth(each.deed.actor, outcome.standings[each.deed.place].conceal)
        text = f"Someone attacked her with {each.points}."
        yield Told(standing.stake.sphere, SUFFERED, text, truth=truth)


def _saw(
    book: Rulebook, outcome: Outcome, standing: Standing, sightings: list[Sighting], *, reads: bool
) -> list[Told]:
    her, sphere = standing.stake.place
    lines = []
    for each in sightings:
        deed = each.seen.deed
        if deed.verb == Verb.ATTACK and deed.target == her:
            continue
        # Being aimed at must not give away a holder whom the ledger does not name.
        aimed = outcome.standings.get((deed.target or 0, sphere))
        named = reads and aimed and aimed.stake.reach and not aimed.conceal and deed.target != her
        whom = "{whom}" if named else "her" if deed.target == her else "another"
        text = f"Someone {phrase(book, deed.verb, each.seen.points, whom)}."
        truth = Truth(deed.actor, each.conceal)
        lines.append(Told(sphere, SAW, text, deed.target if named else None, truth=truth))
    # In an order that does not group one actor's deeds.
    lines.sort(key=lambda line: (line.text, line.whom or 0))
    return lines or [Told(sphere, SAW, "Nothing that her Watch could make out.")]


def _banks(book: Rulebook, standing: Standing) -> Iterator[Told]:
    for label, parts in banks(book, standing):
        yield Told(standing.stake.sphere, BANKS, label, parts=parts)


def banks(book: Rulebook, standing: Standing) -> list[tuple[str, tuple[Part, ...]]]:
    """Each bank that has any working, under a label that says what it is filling towards."""
    now, by_hand = standing.holding, book.influence.by_hand
    attack, grow = "Attack bank", "Grow bank"
    if now.reach and not by_hand:
        attack += f" (she falls at {rules.to_fall(book, now.paid)})" if standing.attacked else ""
        grow += f" (full at {rules.to_rise(book, now.reach)})"
    both = (attack, standing.attack_bank), (grow, standing.grow_bank)
    return [(label, parts) for label, parts in both if parts]
