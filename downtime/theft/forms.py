from django import forms

from chronicle.web.forms import MoneyField, NameField, ProseField
from downtime.theft.services import Haul
from sheets.items.forms import CountsAsForm


class TheftForm(forms.Form):
    """The page draws `shown` itself, so that a refused form carries the price now shown."""

    wanted = ProseField(
        label="What she is after",
        max_length=1000,
        rows=4,
        help_text="And how she goes about it. Only you and staff can read this.",
    )
    shown = forms.CharField(max_length=20, widget=forms.HiddenInput)


class HaulForm(CountsAsForm):
    account = ProseField(
        label="What came of it", required=False, rows=3, help_text="Her player reads this."
    )
    cents = MoneyField(label="Money", required=False, help_text="In dollars, into her purse.")
    card = NameField(label="Item card", required=False, help_text="Its name.")
    ware = NameField(
        label="Counts as", required=False, help_text="A catalogue entry whose figures it has."
    )
    text = ProseField(label="On the card", required=False, help_text="Whoever holds it reads this.")
    staff_note = ProseField(required=False, help_text="Only staff can read it.")

    @property
    def haul(self) -> Haul:
        said = self.cleaned_data
        return Haul(said["account"], said["cents"] or 0, said["card"], said["text"], said["ware"])
