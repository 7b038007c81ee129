"""What a draft's allotments pay for, and what is left to her freebies.

She picks final ratings. Whatever an allotment cannot cover is charged to her freebies.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from chronicle.figures import Part
from chronicle.rulebooks.chapters.creation import Allotment, Written
from chronicle.rulebooks.schema import Group
from sheets.characters.rules import HUMANITY, WILLPOWER
from sheets.creation.choices import PRIORITY, Choices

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
    allotment: str
    # A burden, which she need not take.
    optional: bool = False

    @property
    def left(self) -> int:
        return self.given - self.placed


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


def shares_of(choices: Choices, name: str) -> Iterator[Share]:
    allotment, step = choices.allotment(name), choices.book.creation.step_of(name)
    optional = isinstance(allotment, Written) and bool(allotment.funds)
    groups = choices.groups(allotment.groups)
    usage = {group.key: _usage(choices, allotment, group) for group in groups}

    def share(keys: list[str], title: str, rank: str, given: int) -> Share:
        wanted, beyond = (sum(usage[key][column] for key in keys) for column in (0, 1))
        placed = min(wanted, given)
        return Share(
            step, keys[0], title, rank, given, placed, wanted - placed + beyond, name, optional
        )

    if not allotment.ranked:
        if groups:
            yield share(list(usage), groups[0].title, "", choices.given(name))
        return
    order = choices.text(PRIORITY + name).split()
    if sorted(order) != sorted(usage):
        # The fullest list takes the largest share, which is never dearer than another order.
        order = sorted(usage, key=lambda key: -usage[key][0])
    dots = dict(zip_longest(order, sorted(allotment.dots, reverse=True), fillvalue=0))
    ranks = dict(zip(order, RANKS, strict=False))
    for group in groups:
        yield share([group.key], group.title, ranks.get(group.key, ""), int(dots[group.key]))


def negatives_of(choices: Choices) -> list[Part]:
    rules = choices.book.creation.negatives
    lowered = max(-choices.change(HUMANITY), 0)
    return [
        Part("Negative traits", sum(map(choices.total, rules.groups)) * rules.trait),
        Part("Derangements", choices.total("derangements") * rules.derangement),
        Part("Lowered Humanity", lowered * (rules.lowered_humanity or 0)),
    ]


def freebies_of(
    choices: Choices, shares: tuple[Share, ...], negatives: list[Part]
) -> Iterator[Part]:
    rules = choices.book.creation
    flaws = choices.total("flaws")
    paid = min(flaws, rules.flaws_paid)
    label = "Flaws" if paid == flaws else f"Flaws: {flaws} points, of which {paid} count"
    purchases = [
        (each.title, each.bought, choices.allotment(each.allotment).price) for each in shares
    ]
    purchases += [
        ("Humanity", choices.change(HUMANITY), rules.humanity_price),
        ("Willpower", choices.change(WILLPOWER), rules.willpower_price),
        (
            choices.book.group["specialties"].title,
            len(choices.specialties) - rules.specialties_free,
            rules.specialty_price,
        ),
    ]
    yield Part("To begin with", rules.freebies)
    others = (Part(label, paid), *negatives, Part("Merits", -choices.total("merits")))
    yield from (part for part in others if part.amount)
    for title, count, price in purchases:
        if count > 0 and price:
            yield Part(f"{title}: {count} at {price}", -count * price)
