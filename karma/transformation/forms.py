from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString

from chronicle.rulebooks.chapters.supernatural import Level
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import NameField, ReasonForm, SeenField
from karma.transformation import rules
from karma.transformation.display import Effect, reserve_at, school_of
from karma.transformation.models import Source, Transformation
from karma.transformation.rules import MASTER_PASSION, TYPE, Choice, Portion, Traits
from sheets.models import Character
from sheets.supernatural.rules import LONGEST_PASSION, POTENCY

MOST_POTENCY = 5
STAFF_ONLY = "Kept in the journal, where only staff can read it."
SHARE = ("potency", "elder", "respect", "notoriety")


def _noted(label: str, note: str) -> SafeString:
    return format_html("<span>{} <small>{}</small></span>", label, note)


def _ticks(label: str, choices: Sequence[tuple[str, str]], **more: Any) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices=choices,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "powers"}),
        error_messages={"invalid_choice": "“%(value)s” is no longer on offer. Tick again."},
        **more,
    )


def _passion() -> NameField:
    return NameField(
        label="Master Passion",
        max_length=LONGEST_PASSION,
        help_text="What drives her now, such as Hunger, Rage or Loneliness.",
    )


class BeginForm(ReasonForm):
    passion = _passion()
    pace = forms.ChoiceField(
        label="She learns of it",
        initial="once",
        widget=forms.RadioSelect,
        choices=[
            ("once", _noted("At once", "It all goes on her sheet, and her player is told.")),
            ("steps", _noted("In steps", "Her player sees nothing until you reveal it.")),
        ],
    )
    seen = SeenField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].help_text = "Her player reads this only if it happens at once."


class StepForm(ReasonForm):
    def __init__(self, data: QueryDict | None, effects: Sequence[Effect]) -> None:
        super().__init__(data)
        options = [(each.part, _noted(each.label, each.text)) for each in effects]
        self.fields["parts"] = _ticks("She discovers", options)
        self.fields["reason"].label = "How it happens"
        self.fields["reason"].help_text = "Her player reads this, so give nothing else away."
        self.order_fields(["parts"])


class PlanForm(ReasonForm):
    passion = _passion()

    def __init__(self, data: QueryDict | None, book: Rulebook, change: Transformation) -> None:
        super().__init__(data, initial={"type_name": change.type_name, "passion": change.passion})
        names = dict.fromkeys([change.type_name, *sorted(rules.rules_of(book).types)])
        self.fields["type_name"] = forms.ChoiceField(label="Type", choices=[(n, n) for n in names])
        self.order_fields(["type_name"])
        for name, part in (("type_name", TYPE), ("passion", MASTER_PASSION)):
            if part in change.revealed:
                self.fields[name].disabled = True
                self.fields[name].help_text = "She knows this already."
        self.fields["reason"].help_text = STAFF_ONLY


class AbandonForm(ReasonForm):
    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["reason"].help_text = STAFF_ONLY


class ChoiceForm(forms.Form):
    def __init__(self, data: QueryDict | None, book: Rulebook, choices: Sequence[Choice]) -> None:
        super().__init__(data)
        self.choices = choices
        for choice in choices:
            options = [(name, _noted(name, school_of(book, name))) for name in choice.among]
            self.fields[choice.level.lower()] = _ticks(f"Choose {rules.in_words(choice)}", options)

    @property
    def picks(self) -> dict[Level, list[str]]:
        return {each.level: self.cleaned_data[each.level.lower()] for each in self.choices}


class RewardForm(ReasonForm):
    """Each option says what it would do to her sheet."""

    source = forms.ChoiceField(label="It came from", choices=Source.choices)
    name = NameField(label="Its name", help_text="Such as “the Bell of Saint Orrin”.")
    override = forms.BooleanField(label="Override the rules", required=False)

    def __init__(
        self, data: QueryDict | None, book: Rulebook, sharers: Mapping[Character, Traits]
    ) -> None:
        super().__init__(data)
        self.sharers = sharers
        self.fields["reason"].label = "What happened"
        self.fields["reason"].help_text = "Every player who shares it can read this."
        for character, traits in sharers.items():
            for key, field in zip(SHARE, _share_fields(book, character, traits), strict=True):
                self.fields[f"{key}_{character.pk}"] = field

    def shares(self) -> Iterator[tuple[Character, dict[str, forms.BoundField]]]:
        for character in self.sharers:
            yield character, {key: self[f"{key}_{character.pk}"] for key in SHARE}

    @property
    def portions(self) -> list[tuple[Character, Portion]]:
        found = []
        for character in self.sharers:
            potency, elder, *fame = (self.cleaned_data[f"{key}_{character.pk}"] for key in SHARE)
            found.append((character, Portion(int(potency or 0), tuple(elder), *fame)))
        return found


def _share_fields(book: Rulebook, character: Character, traits: Traits) -> list[forms.Field]:
    held = traits.get(POTENCY, 0)

    def rise(by: int) -> str:
        reserve = f", reserve up to {reserve_at(book, held + by)}" if character.is_vampire else ""
        return f"+{by}: Potency {held + by}{reserve}" if by else f"Stays at {held}"

    rises = [(by, rise(by)) for by in range(MOST_POTENCY + 1)]
    elder = [(n, _noted(n, school_of(book, n))) for n in rules.elder_open_to(book, traits)]
    group, name = rules.notoriety_of(book)
    return [
        forms.ChoiceField(label="Potency", choices=rises, required=False),
        _ticks("Elder Disciplines", elder),
        forms.BooleanField(label="Respect: +1 Status", required=False),
        forms.BooleanField(
            label="A name as a loose cannon",
            required=False,
            help_text=f"A dot of “{name}” under {book.group[group].title}.",
        ),
    ]
