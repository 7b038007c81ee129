"""The rules of making a character: what is placed, what is bought, and what is broken.

She picks final ratings. Whatever an allotment cannot cover is charged to her freebies.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from chronicle.figures import Part, counted, total
from chronicle.rulebooks.chapters.creation import Allotment
from chronicle.rulebooks.schema import Group
from sheets.characters.rules import HUMANITY, WILLPOWER, cap
from sheets.creation.choices import ALLOTMENTS, GENERATION, PRIORITY, SPECIALTY, Choices, field_of
from sheets.seats import rules as seats

RANKS = ("primary", "secondary", "tertiary")


@dataclass(frozen=True)
class Share:
    """One allotment, or one priority of it, and how much of it she has used."""

    step: str
    group: str
    title: str
    rank: str
    given: int
    placed: int
    bought: int

    @property
    def left(self) -> int:
        return self.given - self.placed


@dataclass(frozen=True)
class Problem:
    step: str
    # The field or the list where it is shown.
    where: str
    text: str
    # Nothing is wrong yet, but something is still to do.
    unfinished: bool = False


@dataclass(frozen=True)
class Reckoning:
    shares: tuple[Share, ...]
    freebies: tuple[Part, ...]
    negatives: int
    problems: tuple[Problem, ...]

    @property
    def left(self) -> int:
        return total(self.freebies)


def reckon(choices: Choices) -> Reckoning:
    shares = tuple(share for step in ALLOTMENTS for share in _shares(choices, step))
    negatives = _negatives(choices)
    freebies = tuple(_freebies(choices, shares, negatives))
    problems = list(_who(choices))
    for step in ALLOTMENTS:
        problems += _ratings(choices, step)
        problems += _placing(choices, [share for share in shares if share.step == step])
    problems += [*_merits_and_flaws(choices, total(negatives)), *_finishing(choices)]
    if (over := -total(freebies)) > 0:
        name = choices.book.creation.freebies_name
        text = f"{name} are overspent by {over}. Give something up, or take a flaw."
        problems.append(Problem("", "freebies", text))
    return Reckoning(shares, freebies, total(negatives), tuple(problems))


def _usage(choices: Choices, allotment: Allotment, group: Group) -> tuple[int, int]:
    """The dots that the allotment may pay for, and those that only freebies can."""
    given = bought = 0
    for name, rating in choices.held(group).items():
        start = choices.start(group, name)
        reach = min(rating, allotment.most_given or rating)
        if group.key == "disciplines" and not choices.in_clan(name):
            reach = 0
        covered = max(reach - start, 0)
        given += covered
        bought += rating - start - covered
    return given, bought


def _shares(choices: Choices, step: str) -> Iterator[Share]:
    allotment = choices.allotment(step)
    groups = choices.groups(allotment.groups)
    usage = {group.key: _usage(choices, allotment, group) for group in groups}

    def share(keys: list[str], title: str, rank: str, given: int) -> Share:
        wanted, beyond = (sum(usage[key][column] for key in keys) for column in (0, 1))
        placed = min(wanted, given)
        return Share(step, keys[0], title, rank, given, placed, wanted - placed + beyond)

    if not allotment.ranked:
        if groups:
            yield share(list(usage), step.title(), "", sum(allotment.dots))
        return
    order = choices.text(PRIORITY + step).split()
    if sorted(order) != sorted(usage):
        # The fullest list takes the largest share, which is never dearer than another order.
        order = sorted(usage, key=lambda key: -usage[key][0])
    dots = dict(zip_longest(order, sorted(allotment.dots, reverse=True), fillvalue=0))
    ranks = dict(zip(order, RANKS, strict=False))
    for group in groups:
        yield share([group.key], group.title, ranks.get(group.key, ""), int(dots[group.key]))


def _negatives(choices: Choices) -> list[Part]:
    rules = choices.book.creation.negatives
    lowered = max(-choices.change(HUMANITY), 0)
    return [
        Part("Negative traits", sum(map(choices.total, rules.groups)) * rules.trait),
        Part("Derangements", choices.total("derangements") * rules.derangement),
        Part("Lowered Humanity", lowered * (rules.lowered_humanity or 0)),
    ]


def _freebies(choices: Choices, shares: tuple[Share, ...], negatives: list[Part]) -> Iterator[Part]:
    rules = choices.book.creation
    flaws = choices.total("flaws")
    paid = min(flaws, rules.flaws_paid)
    label = "Flaws" if paid == flaws else f"Flaws: {flaws} points, of which {paid} count"
    purchases = [(each.title, each.bought, choices.allotment(each.step).price) for each in shares]
    purchases += [
        ("Humanity", choices.change(HUMANITY), rules.humanity_price),
        ("Willpower", choices.change(WILLPOWER), rules.willpower_price),
        ("Specialties", len(choices.specialties), rules.specialty_price),
    ]
    yield Part("To begin with", rules.freebies)
    others = (Part(label, paid), *negatives, Part("Merits", -choices.total("merits")))
    yield from (part for part in others if part.amount)
    for title, count, price in purchases:
        if count > 0 and price:
            yield Part(f"{title}: {count} at {price}", -count * price)


def _who(choices: Choices) -> Iterator[Problem]:
    book, clan, predator = choices.book, choices.text("clan"), choices.text("predator_type")
    types = book.characters.predator_types
    if not choices.text("name"):
        yield Problem("who", "name", "She needs a name.", unfinished=True)
    if not clan:
        yield Problem("who", "clan", "Choose her clan.", unfinished=True)
    elif clan not in book.clans:
        yield Problem("who", "clan", f"{clan} is no longer a clan here. Choose another.")
    if predator and predator not in types:
        text = f"{predator} is no longer a predator type here. Choose another."
        yield Problem("who", "predator_type", text)
    elif not predator and types and book.creation.needs_predator_type:
        yield Problem("who", "predator_type", "Choose her predator type.", unfinished=True)
    if choices.text("path") and not book.creation.paths:
        yield Problem("who", "path", "Nobody begins on a Path here. Leave it empty for Humanity.")


def _ratings(choices: Choices, step: str) -> Iterator[Problem]:
    allotment = choices.allotment(step)
    for group in choices.groups(allotment.groups):
        held = choices.held(group)
        for name, rating in held.items():
            if text := _too_high(choices, allotment, group, name, rating):
                yield Problem(step, field_of((group.key, name)), text)
        levels = sum(held.values()) if group.key == seats.GROUP else 0
        if levels and (text := seats.over_allowance(choices.book, choices.traits(), levels)):
            yield Problem(step, group.key, f"{text} Drop some.")
        limit = cap(choices.book, group, choices.generation)
        if group.cap_is_total and limit and sum(held.values()) > limit:
            text = (
                f"At generation {choices.generation} she can have {limit} {group.title} Traits, "
                f"not {sum(held.values())}. Drop some, or take dots of Generation."
            )
            yield Problem(step, group.key, text)


def _too_high(choices: Choices, allotment: Allotment, group: Group, name: str, rating: int) -> str:
    book = choices.book
    if name not in choices.offered(group):
        return _withdrawn(name)
    if (group.key, name) == GENERATION:
        return _generation(choices, allotment, rating)
    if rating > (most := choices.clan.caps.get(name, rating)):
        return f"A {choices.text('clan')}'s {name} is never above {most}. Lower it."
    for flaw, most in choices.flaw_limits(name).items():
        if rating > most:
            return f"With {flaw}, {name} is never above {most}. Lower it, or drop the flaw."
    if group.key == "disciplines" and not (book.creation.out_of_clan or choices.in_clan(name)):
        return f"{name} is out of clan, so she can learn it only in play. Clear it."
    if allotment.most and rating > allotment.most:
        return f"{name} stops at {allotment.most} for a new character. Lower it."
    limit = cap(book, group, choices.generation)
    if limit and rating > limit and not group.cap_is_total:
        return f"{name} {rating} is over the limit of {limit}. Lower it."
    if group.key == seats.GROUP and (name, rating) in choices.closed:
        room = seats.highest_open(choices.closed, name, rating)
        way = f"Lower it to {room}" if room else "Clear it"
        return f"{seats.no_seat(book, (name, rating))} {way}, or choose another sphere."
    return ""


def _generation(choices: Choices, allotment: Allotment, dots: int) -> str:
    rules, most = choices.book.creation, choices.generation_most
    if dots > most:
        lowest = choices.book.characters.usual_generation - most
        return (
            f"Generation stops at {counted(most, 'dot')}, which is generation {lowest}. Lower it."
        )
    given = min(sum(allotment.dots), allotment.most_given or dots)
    if dots > given and not rules.generation_by_freebies:
        return (
            f"Generation comes from her Background dots, never from {rules.freebies_name}. "
            f"Lower it to {given}."
        )
    return ""


def _withdrawn(name: str) -> str:
    return f"{name} is not in this chronicle's rules. Clear it."


def _placing(choices: Choices, shares: list[Share]) -> Iterator[Problem]:
    rules = choices.book.creation
    for share in shares:
        if share.bought and not choices.allotment(share.step).price:
            text = f"{share.title}: {rules.freebies_name} cannot buy more. Drop {share.bought}."
            yield Problem(share.step, share.group, text)
        if share.left and rules.place_every_dot:
            text = f"{share.title}: {share.left} still to place."
            yield Problem(share.step, share.group, text, unfinished=True)


def _merits_and_flaws(choices: Choices, negative_points: int) -> Iterator[Problem]:
    rules = choices.book.creation
    negatives = rules.negatives
    for group in choices.groups(("merits", "flaws", "derangements", *negatives.groups)):
        for name in choices.held(group):
            if name not in group.names:
                yield Problem("flaws", field_of((group.key, name)), _withdrawn(name))
    for key, most in (("merits", rules.merits_most), ("flaws", rules.flaws_most)):
        if most is not None and choices.total(key) > most:
            text = f"She may begin with {most} points of {key}, not {choices.total(key)}. Drop one."
            yield Problem("flaws", key, text)
    for group in choices.groups(negatives.groups):
        if (held := choices.total(group.key)) > negatives.most_of_a_kind:
            text = (
                f"She may begin with {negatives.most_of_a_kind} {group.title} Traits, not {held}."
            )
            yield Problem("flaws", group.key, f"{text} Drop one.")
    if negative_points > negatives.most:
        text = (
            f"She may begin with {negatives.most} points of negative traits, not "
            f"{negative_points}, counting derangements and lowered Humanity. Drop one."
        )
        yield Problem("flaws", "derangements", text)
        if choices.change(HUMANITY) < 0:
            text = f"Lowered Humanity counts toward her {negatives.most} points of negative traits."
            yield Problem("finishing", "humanity", f"{text} Raise it, or drop another.")


def _finishing(choices: Choices) -> Iterator[Problem]:
    book, rules = choices.book, choices.book.creation
    lowers = rules.negatives.lowered_humanity is not None
    for key, price in ((HUMANITY, rules.humanity_price), (WILLPOWER, rules.willpower_price)):
        name, base, change = key[1], choices.derived(key), choices.change(key)
        limit = cap(book, book.group[key[0]], choices.generation)
        text = ""
        if change < 0 and not (key == HUMANITY and lowers):
            text = f"{name} cannot be lowered. Put it back to {base}."
        elif change < 0 and base + change < 1:
            text = f"She needs at least 1 {name}. Raise it."
        elif change > 0 and not price:
            text = f"{rules.freebies_name} cannot buy {name}. Put it back to {base}."
        elif limit and base + change > limit:
            text = f"{name} {base + change} is over the limit of {limit}. Lower it."
        if text:
            yield Problem("finishing", name.lower(), text)
    allowed = choices.may_specialise()
    for name in choices.specialties:
        if name not in allowed:
            text = f"A specialty needs {name} {rules.specialty_rating}. Raise it, or clear this."
            yield Problem("finishing", SPECIALTY + name, text)
