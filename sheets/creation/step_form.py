"""One step of a draft as a form. It checks only the shape of a pick; the rules judge it."""

import secrets
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import System
from chronicle.web.forms import ProseField, SeenField, Suggest
from sheets.characters.rules import HUMANITY, LONGEST_NAME, WILLPOWER, TraitKey, cap
from sheets.creation import names, steps
from sheets.creation.blocks import Block, Row
from sheets.creation.choices import SPECIALTY, Choices
from sheets.creation.pick_form import TIMES, PickForm
from sheets.creation.services import NO_CLAN
from sheets.supernatural import rules as supernatural


class StepForm(PickForm):
    seen = SeenField()
    insist = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, choices: Choices, step: str, revision: int) -> None:
        seen = {"revision": revision, "page": secrets.token_hex(8)}
        super().__init__(data, initial={**choices.picks, "seen": seen}, auto_id="pick-%s")
        self.choices = choices
        self.starts = {}
        onward = [(key, key) for key in (*steps.of(choices), steps.REVIEW)]
        self.fields["go"] = forms.ChoiceField(choices=onward, required=False)
        if step == "who":
            self.blocks = self._who()
        elif step == "finishing":
            self.blocks = self._finishing()
        elif step == "powers":
            self.blocks = self._powers()
        elif step == "flaws":
            keys = ("merits", "flaws", *choices.book.creation.negatives.groups, "derangements")
            self.blocks = [block for group in choices.groups(keys) for block in self._list(group)]
        else:
            parts = steps.of(choices)[step].allotments
            self.blocks = [
                block for name in parts for block in self._allotment(name, alone=len(parts) == 1)
            ]

    def values(self) -> dict[str, Any]:
        """This step's picks. One that she has for nothing is not stored."""
        cleaned = self.cleaned_data
        picks: dict[str, Any] = {}
        for block in self.blocks:
            if block.style == "lines":
                picks |= self._written(block)
        for row in (row for block in self.blocks if block.style != "lines" for row in block.rows):
            value = cleaned[row.name]
            if row.style == "word":
                value = value and (cleaned.get(row.name + TIMES) or 1)
            picks[row.name] = 0 if value == self.starts.get(row.name) else value
        return picks

    def _who(self) -> list[Block]:
        book = self.choices.book
        first = [self._text("name", "Name"), self._text("concept", "Concept", 120)]
        if book.creation.powers:
            return [Block("first", "", "fields", first), *self._what_she_is()]
        archetypes = Suggest(lambda: names.ARCHETYPES)
        clans = [
            (name, name, ", ".join(clan.disciplines) or "Any Disciplines")
            for name, clan in book.clans.items()
        ]
        types = [(name, name, self._feeding(name)) for name in book.characters.predator_types]
        if not book.creation.needs_predator_type:
            types.append(("", "None", ""))
        more = [
            self._text("nature", "Nature", 40, widget=archetypes),
            self._text("demeanor", "Demeanor", 40, widget=archetypes),
            self._text("sire", "Sire"),
        ]
        if book.creation.paths or self.choices.text("path"):
            more.append(self._text("path", "Path", 60, help_text="Leave empty for Humanity."))
        predator = self._cards("predator_type", "Predator type", types)
        return [
            Block("first", "", "fields", first),
            Block("clans", "Clan", "whole", [self._cards("clan", "Clan", clans)]),
            Block("types", "Predator type", "whole", [predator], "How she feeds. Chosen once."),
            Block("more", "More about her", "fields", more, "All optional."),
        ]

    def _feeding(self, predator_type: str) -> str:
        row = self.choices.book.hunting.types.get(predator_type)
        if not row or System.HUNTING not in self.choices.systems:
            return ""
        blood = "" if row.blood == "living" else f", for {row.blood} blood"
        return f"{row.attribute} + {row.ability}{blood}"

    def _what_she_is(self) -> list[Block]:
        choices = self.choices
        if not (choices.types or choices.type):
            return []
        kinds = [("", choices.book.words.kinds["mortal"], "Mortal, for now")] + [
            (name, name, ", ".join(supernatural.common(choices.book, name, "Advanced")))
            for name in choices.types
        ]
        return [Block("clans", "What she is", "whole", [self._cards("clan", "What she is", kinds)])]

    def _powers(self) -> list[Block]:
        choices, book = self.choices, self.choices.book
        lore, powers = book.supernatural, book.creation.powers
        if not (lore and powers and choices.type):
            return []
        passion = self._text(
            "passion",
            "Master Passion",
            supernatural.LONGEST_PASSION,
            widget=Suggest(lambda: powers.passions),
            help_text="The feeling that masters her, from the story of her change.",
        )
        blocks = [Block("master", "", "fields", [passion])]
        for level in supernatural.LEVELS:
            group = book.group[lore.groups[level]]
            offered = supernatural.choices(book, choices.type, level)
            rows = []
            for name in dict.fromkeys((*offered, *choices.chosen(level))):
                rows.append(row := self._word(group, name, once=True))
                row.detail = lore.disciplines[name].school if name in offered else "Withdrawn"
            given = ", ".join(supernatural.common(book, choices.type, level)) or "none"
            more = supernatural.to_choose(book, choices.type, level)
            hint = f"Her type gives {given}." + f" Choose {more} more." * bool(more)
            blocks.append(Block(group.key, group.title, "words", rows, hint))
        return blocks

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
            self._text(SPECIALTY + name, f"{name} specialty", max(LONGEST_NAME - len(name) - 2, 0))
            for name in dict.fromkeys((*choices.may_specialise(), *choices.specialties))
        ]
        cost = f"for {rules.specialty_price} each" if rules.specialty_price else "at no cost"
        if rules.specialty_price and rules.specialties_free:
            cost = f"{cost} after the first {rules.specialties_free}"
        allowed = f"A rating of {rules.specialty_rating} or more allows one, {cost}."
        face = [
            self._text("known_as", "Known as", help_text="Leave empty if she goes by her name."),
            self._text("pronouns", "Pronouns", 30),
        ]
        if choices.book.has.clans:
            claims = [
                ("", "Her true clan"),
                (NO_CLAN, "None"),
                *((c, c) for c in choices.book.clans),
            ]
            claim = Row("field", "claimed_clan", "Claimed clan")
            face.append(self._add(claim, forms.ChoiceField(choices=claims)))
        letter = self._add(Row("field", "letter", "A word for the storyteller"), ProseField(rows=4))
        prices = {
            HUMANITY: (rules.humanity_price, rules.negatives.lowered_humanity),
            WILLPOWER: (rules.willpower_price, None),
        }
        return [
            *(self._derived(key, *prices[key]) for key in choices.derived_traits),
            Block(
                "specialties",
                choices.book.group["specialties"].title,
                "fields",
                specialties,
                allowed,
            ),
            Block("face", "Her public face", "fields", face, "All that other players will see."),
            Block("words", "", "fields", [letter]),
        ]
