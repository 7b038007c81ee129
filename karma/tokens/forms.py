from typing import Any

from django import forms

from chronicle.models import Member
from chronicle.web.forms import NameField, ReasonForm, Suggest
from sheets.roster.naming import names_like

MOST = 100


class NominateForm(forms.Form):
    to = NameField(label="For the player of", help_text="Name her character.")
    why = NameField(label="What she did", max_length=200, help_text="She and staff can read it.")

    def __init__(self, data: Any, me: Member) -> None:
        super().__init__(data)
        self.fields["to"].widget = Suggest(lambda: names_like(me, ""))
        self.fields["to"].widget.attrs["data-suggest"] = me.url("about_town")


class AdjustForm(ReasonForm):
    way = forms.ChoiceField(
        label="Give or take",
        choices=[("give", "Give her"), ("take", "Take from her")],
        initial="give",
        widget=forms.RadioSelect(attrs={"class": "in-a-row"}),
    )
    count = forms.IntegerField(label="Tokens", min_value=1, max_value=MOST, initial=1)

    @property
    def change(self) -> int:
        count: int = self.cleaned_data["count"]
        return count if self.cleaned_data["way"] == "give" else -count
