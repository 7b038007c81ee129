"""Laying out the web of boons.

Across is in per cent and down is in pixels, so names keep their size on any screen. However large
the cast, a drawing has a few cards, and the last card of a column stands for everyone else.
"""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from chronicle.figures import counted
from salon.boons.rules import Side
from salon.boons.totals import Bundle, Summary
from salon.boons.web import Person, Tally, Thread, largest

CARD, PITCH, HEADING = 46, 54, 28
AROUND_HER = 10
# Letters that fit across one per cent of a phone's drawing, in a name and in the line below it.
NAME_LETTERS, NOTE_LETTERS = 0.41, 0.5


class Card(NamedTuple):
    person: Person
    note: str
    x: int
    y: int
    width: int
    kind: str = ""

    @property
    def short_name(self) -> str:
        return _cut(self.person.name, int(self.width * NAME_LETTERS))

    @property
    def long_name(self) -> str:
        return _cut(self.person.name, int(self.width * NAME_LETTERS * 1.7))

    @property
    def short_note(self) -> str:
        return _cut(self.note, int(self.width * NOTE_LETTERS))

    @property
    def long_note(self) -> str:
        return _cut(self.note, int(self.width * NOTE_LETTERS * 1.7))


class Strand(NamedTuple):
    path: str
    weight: str
    kind: str


class Arrow(NamedTuple):
    x: int
    y: int
    turn: int


class Heading(NamedTuple):
    text: str
    x: int
    y: int
    anchor: str


class Drawing(NamedTuple):
    height: int
    cards: list[Card]
    strands: list[Strand]
    arrows: list[Arrow]
    headings: list[Heading]


def overview(summary: Summary) -> Drawing:
    """The largest debtors on the left, the largest creditors on the right."""
    width, arrows = 36, []
    lefts: dict[Person, Card] = {}
    rights: dict[Person, Card] = {}
    for side, column, x, verb in (
        (Side.DEBTOR, lefts, 0, "owes"),
        (Side.CREDITOR, rights, 100 - width, "is owed"),
    ):
        for row, (person, worth) in enumerate(summary.columns[side]):
            note = f"{verb} {worth}" if person.pk else f"{worth} in all"
            card = column[person] = Card(person, note, x, HEADING + row * PITCH, width)
            if side == Side.CREDITOR:
                arrows.append(Arrow(x, card.y + CARD // 2, 0))
    cards, strands = [*lefts.values(), *rights.values()], []
    for (debtor, creditor), tally in summary.between.items():
        start, end = lefts[debtor].y + CARD // 2, rights[creditor].y + CARD // 2
        path = f"M{width} {start}C50 {start} 50 {end} {98 - width} {end}"
        strands.append(_strand(path, tally, faint=not (debtor.pk and creditor.pk)))
    strands.sort(key=lambda strand: strand.kind != "faint")
    headings = [Heading("Debtors", 0, 16, "start"), Heading("Creditors", 100, 16, "end")]
    height = max((card.y for card in cards), default=0) + PITCH
    return Drawing(height, cards, strands, arrows, headings)


def around(her: Person, threads: Sequence[Thread]) -> Drawing:
    """Her debtors above her and her creditors below, so that every debt runs down the page."""
    above = _few(largest((t for t in threads if t.creditor == her), Side.DEBTOR), AROUND_HER)
    below = _few(largest((t for t in threads if t.debtor == her), Side.CREDITOR), AROUND_HER)
    middle = HEADING + ceil(len(above) / 2) * PITCH + (32 if above else 0)
    foot = middle + CARD
    owed, owes = (sum(tally.worth for _, tally in each) for each in (above, below))
    cards = [Card(her, f"is owed {owed}, owes {owes}", 20, middle, 60, "centre")]
    strands, arrows = [], [Arrow(50, middle, 90)] if above else []
    for upper, group in ((True, above), (False, below)):
        rows = ceil(len(group) / 2)
        for place, (person, tally) in enumerate(group):
            row, right = divmod(place, 2)
            y = HEADING + row * PITCH if upper else foot + 40 + row * PITCH
            cards.append(Card(person, tally.ranks, 60 * right, y, 40))
            # The furthest row takes the innermost lane, so that no two strands cross.
            way, level = (1 if right else -1), y + CARD // 2
            lane = 50 + way * (1 + 1.5 * (row if upper else rows - 1 - row))
            if upper:
                path = (
                    f"M{50 + way * 10} {level}Q{lane} {level} {lane} {level + 20}"
                    f"V{middle - 42}C{lane} {middle - 22} 50 {middle - 28} 50 {middle - 8}"
                )
            else:
                path = (
                    f"M50 {foot}C50 {foot + 20} {lane} {foot + 14} {lane} {foot + 38}"
                    f"V{level - 20}Q{lane} {level} {50 + way * 8.5} {level}"
                )
                arrows.append(Arrow(50 + way * 10, level, 0 if right else 180))
            strands.append(_strand(path, tally, most=5))
    bottom = foot + (40 + ceil(len(below) / 2) * PITCH if below else 8)
    headings = [
        Heading("Those who owe her" if above else "Nobody owes her", 50, 16, "middle"),
        Heading("Those whom she owes" if below else "She owes nobody", 50, bottom + 14, "middle"),
    ]
    return Drawing(bottom + HEADING, cards, strands, arrows, headings)


def _few(ranked: list[tuple[Person, Tally]], most: int) -> list[tuple[Person, Tally]]:
    if len(ranked) <= most:
        return ranked
    rest = ranked[most - 1 :]
    together = Tally(
        [thread for _, tally in rest for thread in tally.threads],
        sum(tally.worth for _, tally in rest),
    )
    return [*ranked[: most - 1], (Person(counted(len(rest), "other")), together)]


def _strand(path: str, tally: Tally | Bundle, *, faint: bool = False, most: int = 8) -> Strand:
    if faint:
        kind = "faint"
    elif tally.broken:
        kind = "broken"
    else:
        kind = "private" if tally.all_private else ""
    return Strand(path, f"{min(max(sqrt(tally.worth) * 1.6 - 0.5, 1), most):.1f}", kind)


def _cut(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1].rstrip(" ,") + "…"
