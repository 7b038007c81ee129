from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.dice.forms import read_faces
from chronicle.dice.rules import HIGHEST_DIFFICULTY, LOWEST_DIFFICULTY
from chronicle.dice.throws import Sign, Throw
from chronicle.figures import Part, plain
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import NameField
from sheets.characters.rules import rating
from sheets.rolls import rules
from sheets.rolls.casting import Hand
from sheets.rolls.rules import Ask, Standing

SIGNS = {sign.value: sign for sign in Sign}
THROWS = {throw.value: throw for throw in Throw}
WAYS = ("dice", "faces", *SIGNS, *THROWS)


class HandForm(forms.Form):
    """The buttons under any test. `way` is the one that was pressed."""

    way = forms.ChoiceField(choices=[(way, way) for way in WAYS])
    shown = forms.CharField(max_length=60)
    faces = forms.CharField(
        label="The faces rolled",
        max_length=200,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="With spaces or commas between them. 0 counts as 10.",
    )

    def clean_faces(self) -> list[int]:
        return read_faces(self.cleaned_data["faces"])

    @property
    def hand(self) -> Hand:
        way, faces = self.cleaned_data["way"], self.cleaned_data["faces"]
        # Enter presses the first button, and must not roll over faces that were typed.
        real = faces if faces or way == "faces" else None
        return Hand(sign=SIGNS.get(way), real_throw=THROWS.get(way), real_faces=real)


def offer(form: forms.BaseForm, name: str, choices: Iterable[Any]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


class RollForm(HandForm):
    ASKED = ("first", "second", "difficulty", "specialty", "tool", "willpower", "by_day")

    first = forms.ChoiceField(label="Roll")
    second = forms.ChoiceField(label="With", required=False)
    difficulty = forms.TypedChoiceField(
        coerce=int, choices=[(n, n) for n in range(LOWEST_DIFFICULTY, HIGHEST_DIFFICULTY + 1)]
    )
    specialty = forms.ChoiceField(required=False)
    tool = forms.ChoiceField(label="Kit or workspace", required=False)
    willpower = forms.ChoiceField(required=False)
    by_day = forms.BooleanField(label="It is day", required=False)
    purpose = NameField(label="What for (optional)", max_length=60, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        query: QueryDict,
        book: Rulebook,
        her: Standing,
        tools: Iterable[Part],
    ) -> None:
        super().__init__(data)
        self._offer_choices(book, her, tools)
        # What she has chosen so far. Anything that is not on offer falls back to the usual.
        chosen: dict[str, Any] = {"first": self.usual, "difficulty": book.rolls.difficulty}
        for name in self.ASKED:
            try:
                chosen[name] = self.fields[name].clean((query if data is None else data).get(name))
            except forms.ValidationError:
                continue
        self.initial, self.ask = chosen, Ask(**chosen)

    def _offer_choices(self, book: Rulebook, her: Standing, tools: Iterable[Part]) -> None:
        def groups(keys: Iterable[str], *, every: bool) -> list[tuple[str, list[tuple[str, str]]]]:
            found = {
                book.group[key].title: rules.names_in(book, her.sheet, key, every=every)
                for key in keys
                if key in book.group
            }
            return [
                (title, [(n, f"{her.called(n)} {rating(book, her.sheet, n).amount}") for n in ns])
                for title, ns in found.items()
                if ns
            ]

        others = groups([*book.rolls.unwounded_groups, "disciplines"], every=False)
        first = groups(book.rolls.attribute_groups, every=True) + others
        names = [name for _, choices in first for name, _ in choices]
        self.usual = next((n for n in names if rating(book, her.sheet, n).amount), "Willpower")
        abilities = groups(book.rolls.ability_groups, every=True)
        offer(self, "first", first)
        offer(self, "second", [("", "Nothing"), *abilities, *others])
        offer(self, "specialty", [("", "None"), *((n, n) for n in rules.specialties(her.sheet))])
        kits = [(each.label, f"{each.label} ({plain(each.amount)})") for each in tools]
        offer(self, "tool", [("", "None"), *kits])
        spends = [("", "Spend none"), (rules.SUCCESS, "Sure success")]
        if any(level.dice for level in book.health):
            spends.append((rules.PAIN, "Ignore wounds"))
        offer(self, "willpower", spends)
        self.fields["willpower"].label = f"Willpower ({her.willpower} left)"
