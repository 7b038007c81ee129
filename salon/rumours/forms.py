from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Period
from chronicle.rulebooks.makeup import Words
from chronicle.web.forms import ProseField, SeenField
from salon.rumours.models import Rumour
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim
from salon.rumours.services import Wording
from sheets.models import Character

LONGEST = 2000
AIMED = ("everyone", "clans", "coteries", "characters", "sphere", "level", "or_above", "narrow")
GONE = {"invalid_choice": "One of those is no longer in play. Check the aim."}


def _truth() -> ProseField:
    return ProseField(
        label="The truth of it",
        required=False,
        help_text="Optional. A plot secret: only storytellers and narrators read it.",
    )


def _revision(*, required: bool) -> forms.IntegerField:
    errors = dict.fromkeys(("required", "invalid"), SeenField.OUT_OF_DATE)
    return forms.IntegerField(required=required, widget=forms.HiddenInput, error_messages=errors)


def _ticks(coerce: Callable[[Any], Any]) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        coerce=coerce, required=False, widget=forms.CheckboxSelectMultiple, error_messages=GONE
    )


class RumourForm(forms.Form):
    text = ProseField(label="What is said", max_length=LONGEST, rows=4)
    truth = _truth()
    everyone = forms.BooleanField(required=False)
    clans = _ticks(str)
    coteries = _ticks(int)
    characters = _ticks(int)
    sphere = forms.ChoiceField(required=False)
    level = forms.IntegerField(required=False, min_value=1, max_value=99)
    or_above = forms.BooleanField(required=False)
    narrow = forms.BooleanField(
        label="Only those who fit the clan, the coterie and the sphere together", required=False
    )
    act = forms.ChoiceField(
        label="When",
        error_messages={"invalid_choice": "That period no longer awaits release. Choose again."},
    )
    seal = forms.CharField(required=False)
    revision = _revision(required=False)

    def __init__(
        self,
        data: QueryDict | None,
        earshot: Earshot,
        periods: Sequence[Period],
        rumour: Rumour | None,
        words: Words,
    ) -> None:
        self.saved_aim = rumour.aim if rumour else Aim()
        initial = {name: getattr(rumour, name, None) for name in ("text", "truth", "revision")}
        super().__init__(data, initial=initial | asdict(self.saved_aim))
        self.holds = {f"hold-{period.pk}": period for period in periods}
        choices: dict[str, Any] = {
            "clans": [(clan, clan) for clan in earshot.clans],
            "coteries": lambda: earshot.coteries,
            "characters": lambda: earshot.seen.values_list("pk", "name"),
            "sphere": [("", "None"), *((sphere, sphere) for sphere in earshot.spheres)],
            "act": [(act, act) for act in ("preview", "draft", "send", *self.holds)],
        }
        for name, offered in choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = offered
        for field in (self.fields["clans"], self.fields["narrow"]):
            field.label = words.put(str(field.label or "Clans"))
        self.previewing = bool(data and data.get("act") == "preview")
        # She may aim it before she has found the words.
        self.fields["text"].required = not self.previewing

    @property
    def aim(self) -> Aim | None:
        """What the form shows, unless that part of it has an error."""
        if not self.is_bound:
            return self.saved_aim
        if any(name in self.errors for name in AIMED):
            return None
        aimed = {name: self.cleaned_data[name] for name in AIMED}
        return Aim.stored(aimed | {"level": aimed["level"] or 1})

    @property
    def wording(self) -> Wording:
        return Wording(self.cleaned_data["text"], self.aim or Aim(), self.cleaned_data["truth"])


class TruthForm(forms.Form):
    truth = _truth()
    revision = _revision(required=True)


class ProposalForm(forms.Form):
    character = forms.TypedChoiceField(label="Who starts it", coerce=int)
    text = ProseField(label="What is said", max_length=LONGEST, rows=4)
    wishes = ProseField(
        label="How she spreads it, and to whom",
        required=False,
        max_length=1000,
        help_text="Optional. Only staff read this.",
    )

    def __init__(self, data: QueryDict | None, own: Sequence[Character]) -> None:
        super().__init__(data)
        self.own = {her.pk: her for her in own}
        field = self.fields["character"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(her.pk, her.name) for her in own]


class DeclineForm(forms.Form):
    reason = ProseField(label="Why not", max_length=500, help_text="Her player reads this.")
