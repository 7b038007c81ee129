from datetime import date

from django import forms

from chronicle.web.forms import DayField


class CalendarForm(forms.Form):
    calendar = forms.ChoiceField(
        choices=[("game", "Game nights")], required=False, widget=forms.HiddenInput
    )

    @property
    def in_game(self) -> bool:
        return bool(self.cleaned_data["calendar"])


class DayForm(CalendarForm):
    on = DayField(label="Date")


class SpanForm(CalendarForm):
    since = DayField(label="From")
    until = DayField(label="To")

    def clean(self) -> None:
        if self.cleaned_data.get("until", date.max) < self.cleaned_data.get("since", date.min):
            self.add_error("until", "This is before the first date.")
