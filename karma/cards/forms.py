from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.web.forms import NameField, ProseField
from karma.cards.using import LONGEST_NOTE
from sheets.characters.rules import TraitKey

REASON = "Kept in the journal. Her player can read it."


def _how() -> NameField:
    return NameField(
        label="How she used it",
        max_length=LONGEST_NOTE,
        required=False,
        help_text="Optional. Staff can read it.",
    )


class ApplyForm(forms.Form):
    """Sent to the address of the preview, which holds her choices."""

    seen = forms.CharField(widget=forms.HiddenInput, max_length=400)

    def __init__(self, data: QueryDict | None, *, unproved: str, overriding: bool) -> None:
        super().__init__(data)
        if unproved:
            self.fields["word"] = forms.BooleanField(
                label=f"I give my word that she used {unproved} this chapter",
                error_messages={"required": "No roll shows it, so the card needs this."},
            )
            self.fields["note"] = _how()
        if overriding:
            self.fields["reason"] = ProseField(
                label="Reason for the override", max_length=500, help_text=REASON
            )


class RefundForm(forms.Form):
    reason = ProseField(max_length=500, help_text=REASON)


class WordForm(forms.Form):
    used = forms.MultipleChoiceField(label="What she used", required=False)
    note = _how()
    take_back = forms.IntegerField(
        widget=forms.HiddenInput, required=False, min_value=1, max_value=2**62
    )

    def __init__(self, data: QueryDict | None, usable: Iterable[TraitKey]) -> None:
        super().__init__(data)
        self.keys = {self.value_of(key): key for key in usable}
        ticks: Any = self.fields["used"]
        ticks.choices = [(value, key[1]) for value, key in self.keys.items()]

    @staticmethod
    def value_of(key: TraitKey) -> str:
        return "/".join(key)

    @property
    def ticked(self) -> list[TraitKey]:
        return [self.keys[value] for value in self.cleaned_data["used"]]
