"""One step of a draft as a form. It checks only the shape of a pick; the rules judge it."""

import secrets
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.rulebooks.schema import Group
from chronicle.web.forms import NameField, ProseField, SeenField, Suggest
from sheets.characters.rules import HUMANITY, WILLPOWER, TraitKey, cap
from sheets.creation import names, steps
from sheets.creation.choices import ALLOTMENTS, PRIORITY, SPECIALTY, Choices, field_of
from sheets.creation.services import NO_CLAN

TIMES = "×"
MOST_TIMES = 5
LONGEST_TRAIT = 60


@dataclass
class Row:
    """One thing to pick: a row of dots, a word, a choice of cards or a plain field."""

    style: str
    name: str
    label: str = ""
    value: Any = 0
    # For dots: (value, rating, css class). For cards: (value, label, detail).
    options: list[tuple[Any, Any, str]] = field(default_factory=list)
    aside: str = ""
    bound: forms.BoundField | None = None
    problem: str = ""


@dataclass
class Block:
    key: str
    title: str
    style: str
    rows: list[Row]
    hint: str = ""
    folded: bool = False
    standing: str = ""
    problem: str = ""


class StepForm(forms.Form):
    seen = SeenField()
    go = forms.ChoiceField(
        choices=[(step, step) for step in (*steps.TITLES, steps.REVIEW)], required=False
    )
    insist = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, choices: Choices, step: str, revision: int) -> None:
        seen = {"revision": revision, "page": secrets.token_hex(8)}
        super().__init__(data, initial={**choices.picks, "seen": seen}, auto_id="pick-%s")
        self.choices = choices
        self.starts: dict[str, int] = {}
        if step == "who":
            self.blocks = self._who()
        elif step == "finishing":
            self.blocks = self._finishing()
        else:
            groups = choices.groups(steps.lists_of(choices, step))
            self.blocks = [block for group in groups for block in self._list(group)]
            if step in ALLOTMENTS and choices.allotment(step).ranked:
                self.blocks.insert(0, self._priority(step, groups))

    def values(self) -> dict[str, Any]:
        """This step's picks. One that she has for nothing is not stored."""
        cleaned, picks = self.cleaned_data, {}
        for row in (row for block in self.blocks for row in block.rows):
            value = cleaned[row.name]
            if row.style == "word":
                value = value and (cleaned.get(row.name + TIMES) or 1)
            picks[row.name] = 0 if value == self.starts.get(row.name) else value
        return picks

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

    def _who(self) -> list[Block]:
        book = self.choices.book
        archetypes = Suggest(lambda: names.ARCHETYPES)
        clans = [
            (name, name, ", ".join(clan.disciplines) or "Any Disciplines")
            for name, clan in book.clans.items()
        ]
        types = [(name, name, "") for name in book.characters.predator_types]
        if not book.creation.needs_predator_type:
            types.append(("", "None", ""))
        more = [
            self._text("nature", "Nature", 40, widget=archetypes),
            self._text("demeanor", "Demeanor", 40, widget=archetypes),
            self._text("sire", "Sire"),
        ]
        if book.creation.paths or self.choices.text("path"):
            more.append(self._text("path", "Path", 60, help_text="Leave empty for Humanity."))
        first = [self._text("name", "Name"), self._text("concept", "Concept", 120)]
        predator = self._cards("predator_type", "Predator type", types)
        return [
            Block("first", "", "fields", first),
            Block("clans", "Clan", "whole", [self._cards("clan", "Clan", clans)]),
            Block("types", "Predator type", "whole", [predator], "How she feeds. Chosen once."),
            Block("more", "More about her", "fields", more, "All optional."),
        ]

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

    def _dots(self, group: Group, name: str) -> Row:
        start, rating = self.choices.start(group, name), self.choices.rating(group, name)
        most = max(min(cap(self.choices.book, group, None) or 5, 10), rating)
        options = [(n, n, "given" if 0 < n <= start else "") for n in range(most + 1)]
        row = Row("dots", field_of((group.key, name)), name, rating, options[bool(start) :])
        self.starts[row.name] = start
        return self._add(row, forms.IntegerField(min_value=0, max_value=most))

    def _word(self, group: Group, name: str) -> Row:
        rating = self.choices.rating(group, name)
        row = Row("word", field_of((group.key, name)), name, rating)
        if self.is_bound:
            row.value = row.name in self.data and self.data.get(row.name + TIMES, 1)
        if group.style == "points":
            row.aside = str(group.points.get(name, 1))
        elif group.key != "derangements":
            most = max(MOST_TIMES, rating)
            row.options = [(n, n, "") for n in range(1, most + 1)]
            self.fields[row.name + TIMES] = forms.IntegerField(
                label=name, min_value=1, max_value=most, required=False
            )
        return self._add(row, forms.BooleanField())

    def _derived(self, key: TraitKey, price: int | None, refund: int | None = None) -> Block:
        choices, name = self.choices, key[1]
        base, change = choices.derived(key), choices.change(key)
        limit = cap(choices.book, choices.book.group[key[0]], choices.generation) or 10
        ratings = range(min(base + change, base, 1), max(limit, base + change) + 1)
        options = [(n - base, n, "" if n <= base else "bought") for n in ratings]
        row = Row("dots", name.lower(), name, change, options)
        self._add(row, forms.IntegerField(min_value=options[0][0], max_value=options[-1][0]))
        hint = f"She begins at {base}." + (f" Each dot more costs {price}." if price else "")
        hint += f" Each given up gives {refund}, as a negative trait." if refund else ""
        return Block(key[0], name, "long", [row], hint)

    def _finishing(self) -> list[Block]:
        choices, rules = self.choices, self.choices.book.creation
        specialties = [
            self._text(SPECIALTY + name, f"{name} specialty", max(LONGEST_TRAIT - len(name) - 2, 0))
            for name in dict.fromkeys((*choices.may_specialise(), *choices.specialties))
        ]
        cost = f"for {rules.specialty_price} each" if rules.specialty_price else "at no cost"
        allowed = f"A rating of {rules.specialty_rating} or more allows one, {cost}."
        claims = [("", "Her true clan"), (NO_CLAN, "None"), *((c, c) for c in choices.book.clans)]
        face = [
            self._text("known_as", "Known as", help_text="Leave empty if she goes by her name."),
            self._text("pronouns", "Pronouns", 30),
            self._add(
                Row("field", "claimed_clan", "Claimed clan"), forms.ChoiceField(choices=claims)
            ),
        ]
        letter = self._add(Row("field", "letter", "A word for the storyteller"), ProseField(rows=4))
        return [
            self._derived(HUMANITY, rules.humanity_price, rules.negatives.lowered_humanity),
            self._derived(WILLPOWER, rules.willpower_price),
            Block("specialties", "Specialties", "fields", specialties, allowed),
            Block("face", "Her public face", "fields", face, "All that other players will see."),
            Block("words", "", "fields", [letter]),
        ]
