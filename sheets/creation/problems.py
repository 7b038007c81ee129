"""The rules that a draft breaks, and what she has still to do."""

from collections.abc import Iterator
from dataclasses import dataclass

from chronicle.figures import counted
from chronicle.rulebooks.chapters.creation import Allotment, Written
from chronicle.rulebooks.schema import Group
from sheets.characters.rules import HUMANITY, WILLPOWER, cap
from sheets.creation.choices import GENERATION, SPECIALTY, Choices, field_of
from sheets.creation.shares import Share
from sheets.seats import rules as seats
from sheets.supernatural import rules as supernatural


@dataclass(frozen=True)
class Problem:
    step: str
    # The field or the list where it is shown.
    where: str
    text: str
    # Nothing is wrong yet, but something is still to do.
    unfinished: bool = False


def problems_of(
    choices: Choices, shares: tuple[Share, ...], *, negatives: int, freebies_left: int
) -> Iterator[Problem]:
    rules = choices.book.creation
    yield from _who(choices)
    for name in rules.allotments:
        yield from _ratings(choices, name)
        yield from _placing(choices, [share for share in shares if share.allotment == name])
    yield from _merits_and_flaws(choices, negatives)
    yield from _powers(choices)
    yield from _finishing(choices)
    if freebies_left < 0:
        way = ", or take a flaw" if choices.takes_step("flaws") else ""
        text = f"{rules.freebies_name} are overspent by {-freebies_left}. Give something up{way}."
        yield Problem("", "freebies", text)


def _who(choices: Choices) -> Iterator[Problem]:
    book, clan, predator = choices.book, choices.text("clan"), choices.text("predator_type")
    types = book.characters.predator_types
    if not choices.text("name"):
        yield Problem("who", "name", "She needs a name.", unfinished=True)
    if book.creation.powers:
        if clan and clan not in choices.types:
            way = "Choose another type, or" if choices.types else "Choose"
            text = f"Nobody begins as {clan} here. {way} a mortal Luminary."
            yield Problem("who", "clan", text)
    elif not clan:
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


def _powers(choices: Choices) -> Iterator[Problem]:
    book, kind = choices.book, choices.type
    if not book.supernatural or kind not in choices.types:
        return
    if not choices.text("passion"):
        yield Problem("powers", "passion", "She needs a Master Passion.", unfinished=True)
    for level in supernatural.LEVELS:
        chosen, where = choices.chosen(level), book.supernatural.groups[level]
        too_few = len(chosen) < supernatural.to_choose(book, kind, level)
        unfinished = too_few and set(chosen) <= set(supernatural.choices(book, kind, level))
        if found := list(supernatural.faults_of_choice(book, kind, level, chosen)):
            yield Problem("powers", where, " ".join(found), unfinished)


def _ratings(choices: Choices, part: str) -> Iterator[Problem]:
    allotment, step = choices.allotment(part), choices.book.creation.step_of(part)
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
    if name not in choices.offered(group) and not isinstance(allotment, Written):
        return _withdrawn(name)
    if (group.key, name) == GENERATION and choices.book.has.generation:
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
        if share.bought and not choices.allotment(share.allotment).price:
            why = f"{rules.freebies_name} cannot buy more"
            if share.optional:
                why = f"she may begin with {counted(share.given, 'dot')}"
            text = f"{share.title}: {why}. Drop {share.bought}."
            yield Problem(share.step, share.group, text)
        if share.left and rules.place_every_dot and not share.optional:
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
        if key not in choices.derived_traits:
            continue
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
