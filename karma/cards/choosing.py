"""A card's choices as the page asks for them. They travel in the address of its preview."""

from dataclasses import dataclass

from django.http import QueryDict

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from karma.cards.reading import Record
from karma.cards.rules.choices import Change, options
from karma.cards.rules.deck import Card
from karma.cards.rules.effects import EFFECTS, Gift
from karma.cards.rules.places import level_of, open_group, school_of
from karma.cards.rules.wording import noun, one

LONGEST_TYPED = 200


@dataclass(frozen=True)
class Option:
    change: Change
    # What it would do, and what else bears on it.
    step: str
    remark: str


@dataclass(frozen=True)
class Question:
    number: int
    legend: str
    options: list[Option]
    # The label of the box that she writes in, if there is one.
    box: str
    is_field: bool
    picked: str
    typed: str

    @property
    def answer(self) -> str:
        if not (self.picked if self.is_field else self.typed or self.picked):
            asked = self.legend if self.options else self.box
            raise Refusal(f"“{asked}” still needs an answer.")
        return f"{self.picked}: {self.typed}" if self.is_field else self.typed or self.picked


def questions(
    book: Rulebook, record: Record, card: Card, query: QueryDict, *, overriding: bool
) -> list[Question]:
    gifts, found = EFFECTS[card], []
    for number, gift in enumerate(gifts, 1):
        offered = [
            _option(book, record, gift, each)
            for each in options(book, record.winner, gift)
            if not each.obstacle or (overriding and not each.final)
        ]
        offered.sort(key=lambda each: (bool(each.change.obstacle), each.change.needs_word))
        thing, is_field = noun(book, gift), gift.what == "specialisation"
        if gift.used:
            legend = f"The {thing} that she used"
        elif len(gifts) > 1:
            legend = f"The {('first', 'second')[number - 1]} {thing}"
        else:
            legend = f"Choose {one(thing)}"
        box = "Its field" if is_field else ""
        if open_group(book, gift):
            own = legend if len(gifts) > 1 else f"The {thing}"
            box = "Or name another" if offered else own
        picked, typed = (
            query.get(f"{name}{number}", "").strip()[:LONGEST_TYPED] for name in ("pick", "name")
        )
        found.append(Question(number, legend, offered, box, is_field, picked, typed * bool(box)))
    return found


def _option(book: Rulebook, record: Record, gift: Gift, change: Change) -> Option:
    step, remarks = change.step, [change.power]
    if gift.what == "specialisation":
        step = str(change.was)
    elif gift.what == "attribute" and not gift.name:
        remarks.append(book.group[change.key[0]].title)
    elif gift.what == "discipline":
        level = level_of(book, record.winner.sheet, change.key)
        one_school = len({*gift.basic, *gift.advanced}) == 1
        remarks.append(level if one_school else f"{level}, {school_of(book, change.name)}")
    elif gift.what == "quality" and book.group[change.key[0]].style == "points":
        step = f"{change.now} pt"
    if gift.used:
        shown = record.evidence.get(change.key)
        remarks.append(f"Used, by {shown.source}" if shown else "Needs her word")
    return Option(change, step, " · ".join(filter(None, (*remarks, change.obstacle))))
