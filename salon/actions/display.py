"""Her points and her reports, as she may see them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from chronicle.figures import Part, load_parts, total
from chronicle.models import Chronicle
from salon.actions import reading, rules, telling
from salon.actions.rules import Funded, Stake, Verb
from salon.actions.sitting import Sitting
from sheets.models import Character
from sheets.roster.naming import public_name
from sheets.seats import rules as seats
from sheets.traits.display import marks

TOPICS = {telling.DID: "What she did", telling.SUFFERED: "What she suffered"}
TOPICS |= {telling.SAW: "What she saw"}
# Beyond this a bank is a number alone.
MOST_MARKS = 30


class Filed(NamedTuple):
    key: int
    verb: str
    figure: str
    detail: str
    words: str
    cut: str


@dataclass(frozen=True)
class Hand:
    """What she has in one sphere this period."""

    stake: Stake
    dots: str
    purse: tuple[Part, ...]
    spent: int
    filed: list[Filed]
    banks: list[tuple[str, str, str]]
    favours: Sequence[str]
    # Each verb, with the action to edit where she can file only one.
    verbs: list[tuple[str, int | None]]

    @property
    def points(self) -> int:
        return total(self.purse)

    @property
    def left(self) -> int:
        return max(self.points - self.spent, 0)

    @property
    def over(self) -> int:
        return max(self.spent - self.points, 0)

    @property
    def sum(self) -> tuple[Part, ...]:
        return (*self.purse, *([Part("Filed", -self.spent)] if self.spent else []))


def hands(sitting: Sitting, character: Character) -> list[Hand]:
    hers = [each for each in sitting.funding.deeds if each.deed.actor == character.pk]
    ids = [each.deed.trail.whom if each.deed.trail else each.deed.target for each in hers]
    names = names_for(sitting.chronicle, character, ids)
    found = []
    for (pk, sphere), stake in sorted(sitting.stakes.items(), key=lambda x: (-x[1].paid, x[0])):
        deeds = [each for each in hers if each.deed.sphere == sphere]
        if pk == character.pk and (stake.reach or deeds):
            found.append(_hand(sitting, stake, deeds, names))
    return found


def _hand(sitting: Sitting, stake: Stake, deeds: list[Funded], names: Mapping[int, str]) -> Hand:
    book = sitting.chronicle.book
    once = {
        each.deed.verb: each.deed.key
        for each in deeds
        if each.deed.verb in (Verb.GROW, Verb.CONCEAL, Verb.DEFEND, Verb.WATCH)
    }
    banks = [("Grow bank", stake.grown, rules.to_rise(book, stake.reach))]
    if stake.attacked:
        banks.append(("Attack bank", stake.attacked, rules.to_fall(book, stake.paid)))
    return Hand(
        stake,
        marks(stake.paid, max(min(seats.top_level(book), 8), stake.reach), hollow=stake.earned),
        sitting.funding.purses[stake.place],
        rules.spent(book, (each.deed for each in deeds)),
        [_filed(sitting, each, names) for each in deeds],
        [_bank(*each) for each in banks if each[1] or not book.influence.by_hand],
        seats.favours(book, stake.sphere),
        [(verb.value, once.get(verb)) for verb in Verb],
    )


def _bank(label: str, held: int, full: int) -> tuple[str, str, str]:
    drawn = marks(min(held, full), full, "squares") if full <= MOST_MARKS else ""
    return label, f"{held} of {full}", drawn


def _filed(sitting: Sitting, funded: Funded, names: Mapping[int, str]) -> Filed:
    deed, detail = funded.deed, ""
    if deed.trail:
        detail = named({"text": deed.trail.text, "whom": deed.trail.whom}, names)
    elif deed.verb == Verb.LEND and deed.target:
        detail = f"Gives {rules.loan(sitting.chronicle.book, deed.points)} to {names[deed.target]}"
    elif deed.target:
        detail = f"On {names[deed.target]}"
    figure = f"level {deed.points}" if deed.verb == Verb.FAVOUR else str(deed.points)
    cut = funded.why and f"As things stand this counts as {funded.points}. {funded.why}"
    return Filed(deed.key, deed.verb.title(), figure, detail, deed.words, cut)


def names_for(
    chronicle: Chronicle, character: Character, ids: Iterable[int | None]
) -> dict[int, str]:
    """As her player knows them, whoever is looking."""
    cast = reading.cast(chronicle, ids).items()
    return {pk: public_name(each) if character.player_id else each.name for pk, each in cast}


def named(line: Mapping[str, Any], names: Mapping[int, str]) -> str:
    # Split, not formatted: a name is whatever someone typed, braces and all.
    pieces = (piece.split("{whom}") for piece in str(line["text"]).split("{who}"))
    whom, who = (names.get(line.get(key) or 0, "") for key in ("whom", "who"))
    return who.join(whom.join(piece) for piece in pieces)


def report(
    chronicle: Chronicle,
    character: Character,
    lines: Sequence[Mapping[str, Any]],
    trails: Mapping[int, int] | None = None,
) -> list[dict[str, Any]]:
    """A report's stored lines by sphere and topic. `trails` gives a line's open clue."""
    ids = [line.get(key) for line in lines for key in ("who", "whom")]
    names = names_for(chronicle, character, ids)
    shown = [
        {**line, "text": named(line, names), "parts": load_parts(line["parts"])}
        | {"clue": (trails or {}).get(number)}
        for number, line in enumerate(lines)
    ]
    found = []
    for sphere, run in groupby(shown, lambda line: line["sphere"]):
        within = list(run)
        on = {
            topic: [line for line in within if line["topic"] == topic]
            for topic in (telling.NEWS, *TOPICS, telling.BANKS)
        }
        topics = [(title, on[topic]) for topic, title in TOPICS.items() if on[topic]]
        found.append(
            {"name": sphere, "news": on[telling.NEWS], "topics": topics, "banks": on[telling.BANKS]}
        )
    return found
