from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.dice.forms import FacesForm
from chronicle.dice.rules import HIGHEST_DIFFICULTY, LOWEST_DIFFICULTY
from chronicle.dice.throws import Sign, Throw
from chronicle.figures import Part, listed, plain
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import NameField, offer
from sheets.characters.rules import rating
from sheets.rolls import rules
from sheets.rolls.casting import Hand
from sheets.rolls.rules import Ask, Standing

SIGNS = {sign.value: sign for sign in Sign}
THROWS = {throw.value: throw for throw in Throw}
WAYS = ("dice", "faces", *SIGNS, *THROWS)


class HandForm(FacesForm):
    """The buttons under any test. `way` is the one that was pressed."""

    way = forms.ChoiceField(choices=[(way, way) for way in WAYS])
    shown = forms.CharField(max_length=60)

    @property
    def hand(self) -> Hand:
        way, faces = self.cleaned_data["way"], self.cleaned_data["faces"]
        # Enter presses the first button, and must not roll over faces that were typed.
        real = faces if faces or way == "faces" else None
        return Hand(sign=SIGNS.get(way), real_throw=THROWS.get(way), real_faces=real)


class RollForm(HandForm):
    ASKED = (
        "first",
        "second",
        "difficulty",
        "specialty",
        "tool",
        "willpower",
        "by_day",
        "kind",
        "extra",
        "blood",
    )

    first = forms.ChoiceField(label="Roll")
    second = forms.ChoiceField(label="With", required=False)
    difficulty = forms.TypedChoiceField(
        coerce=int, choices=[(n, n) for n in range(LOWEST_DIFFICULTY, HIGHEST_DIFFICULTY + 1)]
    )
    specialty = forms.ChoiceField(required=False)
    tool = forms.ChoiceField(label="Kit or workspace", required=False)
    willpower = forms.ChoiceField(required=False)
    kind = forms.ChoiceField(
        label="Kind of roll",
        required=False,
        choices=[("", "Ordinary"), (rules.SOAK, "Soak"), (rules.DAMAGE, "Damage")],
    )
    extra = forms.TypedChoiceField(
        label="Armour or weapon dice",
        required=False,
        coerce=int,
        choices=[("", "None"), *((n, f"+{n}") for n in range(1, 21))],
    )
    blood = forms.ChoiceField(required=False)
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
        ask = Ask(**chosen)
        sure = rules.sure_in(book, her.sheet, ask)
        self.sure_names = listed([part.label for part in sure]) if sure else ""
        self.fields["blood"].label = f"Blood for {self.sure_names} ({her.blood} left)"
        if ask.kind == rules.SOAK:
            offer(self, "blood", self._blood_choices(book)[:2])
        # A choice left over from another pool is dropped along with its field.
        lapsed = not sure or (ask.kind == rules.SOAK and ask.blood == rules.PAID)
        self.ask = replace(
            ask, extra=int(ask.extra or 0) if ask.kind else 0, blood="" if lapsed else ask.blood
        )
        self.initial = asdict(self.ask)

    @staticmethod
    def _blood_choices(book: Rulebook) -> list[tuple[str, str]]:
        spend = f"Spend {book.rolls.sure_blood}"
        return [("", "Spend none"), (rules.SPEND, spend), (rules.PAID, "Paid this turn")]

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
        offer(self, "first", [*first, (rules.NO_RATING, "No rating")])
        offer(self, "blood", self._blood_choices(book))
        offer(self, "second", [("", "Nothing"), *abilities, *others])
        offer(self, "specialty", [("", "None"), *((n, n) for n in rules.specialties(her.sheet))])
        kits = [(each.label, f"{each.label} ({plain(each.amount)})") for each in tools]
        offer(self, "tool", [("", "None"), *kits])
        spends = [("", "Spend none"), (rules.SUCCESS, "Sure success")]
        if any(level.dice for level in book.health):
            spends.append((rules.PAIN, "Ignore wounds"))
        offer(self, "willpower", spends)
        self.fields["willpower"].label = f"{book.words.willpower} ({her.willpower} left)"
