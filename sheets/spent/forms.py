from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Chronicle
from chronicle.web.paging import number
from sheets.experience.forms import TickedField
from sheets.models import Character

TICKED, EVERYONE = "ticked", "everyone"


class RefreshForm(forms.Form):
    """`whom` is the button pressed. It cleans to the characters meant, or None for everyone."""

    characters = TickedField(
        Character.objects.none(),
        required=False,
        error_messages={"invalid_choice": "One of those is not in this chronicle."},
    )
    whom = forms.CharField(
        widget=forms.HiddenInput, error_messages={"required": "Choose whom to refresh."}
    )
    willpower = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, chronicle: Chronicle) -> None:
        super().__init__(data)
        characters = self.fields["characters"]
        assert isinstance(characters, forms.ModelChoiceField)
        self.everyone = characters.queryset = Character.rows_of(chronicle.pk)

    def clean_whom(self) -> Any:
        whom = self.cleaned_data["whom"]
        if whom == EVERYONE:
            return None
        if whom == TICKED:
            ticked = list(self.cleaned_data.get("characters", ()))
            if not ticked and "characters" not in self.errors:
                raise forms.ValidationError("Tick at least one character, or refresh everyone.")
            return ticked
        if one := list(self.everyone.filter(pk=number(whom) or 0)):
            return one
        raise forms.ValidationError("That character is not in this chronicle.")
