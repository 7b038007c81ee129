"""The rows that a step is built from, each with its field."""

from itertools import permutations
from typing import Any

from django import forms

from chronicle.rulebooks.chapters.creation import Written
from chronicle.rulebooks.schema import Group
from chronicle.web.forms import NameField
from sheets.characters.rules import LONGEST_NAME, cap
from sheets.creation import steps
from sheets.creation.blocks import Block, Row
from sheets.creation.choices import PRIORITY, Choices, field_of

TIMES = "×"
MOST_TIMES = 5
MOST_LINES = 60


class PickForm(forms.Form):
    choices: Choices
    # By field, the dots that she has for nothing.
    starts: dict[str, int]

    def _written(self, block: Block) -> dict[str, Any]:
        """The lines replace all that she had in their list. A name written twice counts once."""
        held = dict.fromkeys(self.choices.held(self.choices.book.group[block.key]), 0)
        spelt: dict[str, str] = {}
        for row in block.rows:
            if typed := self.cleaned_data[row.name]:
                name = spelt.setdefault(typed.casefold(), typed)
                dots = (row.beside and self.cleaned_data[row.beside.name]) or 1
                held[name] = max(held.get(name, 0), dots)
        return {field_of((block.key, name)): dots for name, dots in held.items()}

    def _add(self, row: Row, field: forms.Field) -> Row:
        field.label, field.required = row.label, False
        self.fields[row.name] = field
        row.bound = self[row.name]
        if self.is_bound and row.style != "word":
            row.value = self.data.get(row.name, "")
        return row

    def _text(self, name: str, label: str, longest: int = 80, **options: Any) -> Row:
        return self._add(Row("field", name, label), NameField(max_length=longest, **options))

    def _cards(self, name: str, label: str, options: list[tuple[Any, Any, str]]) -> Row:
        row = Row("cards", name, label, self.choices.text(name), options)
        if row.value and row.value not in [value for value, *_ in options]:
            options.append((row.value, row.value, "No longer in the rules"))
        return self._add(row, forms.ChoiceField(choices=[each[:2] for each in options]))

    def _allotment(self, name: str, *, alone: bool) -> list[Block]:
        allotment = self.choices.allotment(name)
        groups = self.choices.groups(allotment.groups)
        if isinstance(allotment, Written):
            blocks = [self._lines(name, allotment, group) for group in groups]
        else:
            blocks = [block for group in groups for block in self._list(group)]
        if allotment.ranked:
            return [self._priority(name, groups), *blocks]
        if blocks and not alone:
            blocks[0].hint = " ".join(steps.allotment_advice(self.choices, name))
        return blocks

    def _lines(self, part: str, allotment: Written, group: Group) -> Block:
        """As many as she could pay for. The page shows the next when one is written on."""
        rules, held = self.choices.book.creation, list(self.choices.held(group).items())
        room = sum(allotment.dots) + (rules.freebies // allotment.price if allotment.price else 0)
        for each in rules.allotments.values():
            room += sum(each.dots) if isinstance(each, Written) and each.funds == part else 0
        most = max((self._dots_drawn(group), *(dots for _, dots in held)))
        rows = []
        for place in range(max(min(room, MOST_LINES), len(held))):
            name, dots = held[place] if place < len(held) else ("", 1)
            key, label = f"line.{group.key}.{place}", f"{group.title} {place + 1}"
            row = Row("line", key, label, name)
            rows.append(self._add(row, NameField(max_length=LONGEST_NAME)))
            if group.style == "dots":
                options = [(n, n, "") for n in range(1, most + 1)]
                row.beside = Row("dots", f"{key}.dots", f"{label}, rating", dots, options)
                self._add(row.beside, forms.IntegerField(min_value=1, max_value=most))
        examples = tuple(dict.fromkeys((*allotment.examples, *group.names)))
        return Block(group.key, group.title, "lines", rows, examples=examples)

    def _priority(self, step: str, groups: list[Group]) -> Block:
        orders = [
            (" ".join(each.key for each in order), ", ".join(each.title for each in order))
            for order in permutations(groups)
        ]
        pick = forms.ChoiceField(choices=[("", "Follow my picks"), *orders])
        row = self._add(Row("field", PRIORITY + step, "Priorities"), pick)
        return Block("priorities", "", "fields", [row])

    def _list(self, group: Group) -> list[Block]:
        make = self._dots if group.style == "dots" else self._word
        rows = [make(group, name) for name in self.choices.names(group)]
        if group.key != "disciplines" or not self.choices.clan.disciplines:
            style = "dotted" if group.style == "dots" else "words"
            return [Block(group.key, group.title, style, rows)] if rows else []
        hers = [row for row in rows if self.choices.in_clan(row.label)]
        others = [row for row in rows if row not in hers]
        untouched = not any(self.choices.number(row.name) for row in others)
        return [
            Block(group.key, self.choices.text("clan"), "dotted", hers),
            Block("others", "Out of clan", "dotted", others, folded=untouched),
        ]

    def _dots_drawn(self, group: Group) -> int:
        """A phone fits five beside a name, so there are more only where she could use them."""
        allotments = self.choices.book.creation.allotments.values()
        most = next((each.most for each in allotments if group.key in each.groups), None)
        return min(cap(self.choices.book, group, None) or 5, max(most, 5) if most else 10)

    def _dots(self, group: Group, name: str) -> Row:
        start, rating = self.choices.start(group, name), self.choices.rating(group, name)
        most = max(self._dots_drawn(group), rating)
        options = [(n, n, "given" if 0 < n <= start else "") for n in range(most + 1)]
        row = Row("dots", field_of((group.key, name)), name, rating, options[bool(start) :])
        self.starts[row.name] = start
        return self._add(row, forms.IntegerField(min_value=0, max_value=most))

    def _word(self, group: Group, name: str, *, once: bool = False) -> Row:
        rating = self.choices.rating(group, name)
        row = Row("word", field_of((group.key, name)), name, rating)
        if self.is_bound:
            row.value = row.name in self.data and self.data.get(row.name + TIMES, 1)
        if group.style == "points":
            row.aside = str(group.points.get(name, 1))
        elif group.key != "derangements" and not once:
            most = max(MOST_TIMES, rating)
            row.options = [(n, n, "") for n in range(1, most + 1)]
            self.fields[row.name + TIMES] = forms.IntegerField(
                label=name, min_value=1, max_value=most, required=False
            )
        return self._add(row, forms.BooleanField())
