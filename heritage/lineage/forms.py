from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.web.forms import NameField, ReasonForm, Suggest
from heritage.lineage.reading import Kindred
from sheets.creation.forms import DealtForm

# A name, and the legacy that tells her from a namesake.
LONGEST = 140


class ArrivalForm(DealtForm):
    """A class of its own, so that a quick character's sheet is not taken for hers."""


class SireForm(ReasonForm):
    childe = NameField(max_length=LONGEST)
    sire = NameField(
        max_length=LONGEST, required=False, help_text="Leave it empty to strike out her link."
    )
    known = forms.BooleanField(
        label="Known to all",
        required=False,
        help_text="Every player sees the link once both are revealed, and can guess her clan "
        "and generation from it.",
    )
    override = forms.BooleanField(
        label="Override the rules",
        required=False,
        help_text="For a clan or generation that does not fit. Give a reason.",
    )

    def __init__(
        self,
        data: QueryDict | None,
        me: Member,
        choices: Mapping[str, Kindred],
        initial: dict[str, Any],
    ) -> None:
        super().__init__(data, initial=initial)
        self.choices = {label.casefold(): her for label, her in choices.items()}
        self.fields["reason"].required = False
        for name in ("childe", "sire"):
            self.fields[name].widget = Suggest()
            self.fields[name].widget.attrs["data-suggest"] = me.url("lineage_suggest")

    def clean_childe(self) -> Kindred | None:
        return self._picked(self.cleaned_data["childe"])

    def clean_sire(self) -> Kindred | None:
        return self._picked(self.cleaned_data["sire"])

    def _picked(self, name: str) -> Kindred | None:
        if name and name.casefold() not in self.choices:
            raise forms.ValidationError(f"“{name}” is not on the list. Choose a name from it.")
        return self.choices.get(name.casefold())
