from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.web.forms import ProseField, ReasonForm
from chronicle.web.paging import number
from downtime.hunting.rules import DICE, EASE, WILD, Boost
from downtime.hunting.services import Choice
from downtime.rounds.forms import RealDiceForm


def boosts_in(data: QueryDict) -> tuple[Boost, ...]:
    """Keys such as `dice:Potence`, with bars between them."""
    pairs = (key.partition(":") for key in data.get("boosts", "").split("|")[:8])
    return tuple(Boost(name, buys) for buys, _, name in pairs if name and buys in (DICE, EASE))


def _hidden(most: int, *, required: bool = False) -> forms.CharField:
    return forms.CharField(widget=forms.HiddenInput, max_length=most, required=required)


class HuntForm(RealDiceForm):
    ground = _hidden(15, required=True)
    way = _hidden(20, required=True)
    boosts = _hidden(500)
    type = _hidden(40)
    shown = _hidden(20, required=True)

    def clean_ground(self) -> int | None:
        typed = self.cleaned_data["ground"]
        if typed != WILD and number(typed) is None:
            raise forms.ValidationError("Choose her ground from the list or the map.")
        return number(typed)

    @property
    def choice(self) -> Choice:
        asked: dict[str, Any] = self.cleaned_data
        assert isinstance(self.data, QueryDict)
        return Choice(asked["ground"], asked["way"], boosts_in(self.data), asked["type"])


class HerdForm(forms.Form):
    blood = forms.IntegerField(label="Blood to take", min_value=1, max_value=1000)


class SupplyForm(ReasonForm):
    interrupted = forms.TypedChoiceField(
        choices=[("yes", ""), ("no", "")], coerce="yes".__eq__, widget=forms.HiddenInput
    )


class ComplicationForm(forms.Form):
    word = ProseField(
        label="What came of it", max_length=1000, rows=3, help_text="Her player will read this."
    )
    staff_note = ProseField(required=False, help_text="Optional. Only staff can read it.")
