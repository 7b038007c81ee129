from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from chronicle.calendar.rules import WEEKDAYS
from chronicle.chronicles.services import Settings
from chronicle.models import Feeding, System
from chronicle.rulebooks.makeup import Words
from chronicle.web.forms import NameField, SeenField, Suggest, offer

FEEDING = [
    (Feeding.NIGHTLY, "Nightly: a vampire spends one blood on waking"),
    (Feeding.PER_GAME, "Per game: nights leave blood alone"),
]
PACE = [("hand", "By hand: a storyteller turns each night"), ("schedule", "By schedule")]


@cache
def time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


class SettingsForm(forms.Form):
    name = NameField(label="Name of the chronicle")
    pace = forms.ChoiceField(label="How the night turns", choices=PACE, widget=forms.RadioSelect)
    turn_days = forms.MultipleChoiceField(
        label="On these days",
        choices=[(day, day) for day in WEEKDAYS],
        widget=forms.CheckboxSelectMultiple(attrs={"class": "in-a-row"}),
        required=False,
    )
    turn_hour = forms.TypedChoiceField(
        label="At this hour", choices=[(hour, f"{hour:02}:00") for hour in range(24)], coerce=int
    )
    time_zone = forms.CharField(
        widget=Suggest(time_zones), help_text="For the schedule, and for the times on every page."
    )
    feeding = forms.ChoiceField(choices=FEEDING, widget=forms.RadioSelect)
    systems = forms.MultipleChoiceField(
        label="Systems that are on",
        choices=System.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="One that is off vanishes from menus, sheets and the night. Nothing is deleted.",
    )

    def clean_time_zone(self) -> str:
        typed = self.cleaned_data["time_zone"].replace(" ", "_").casefold()
        whole = [zone for zone in time_zones() if zone.casefold() == typed]
        by_city = [zone for zone in time_zones() if zone.casefold().rpartition("/")[2] == typed]
        if found := whole or by_city:
            return found[0]
        raise forms.ValidationError("Choose a time zone from the list, such as America/Denver.")

    def clean(self) -> None:
        if self.cleaned_data.get("pace") == "schedule" and not self.cleaned_data.get("turn_days"):
            self.add_error("turn_days", "Choose at least one day on which the night turns.")

    def settings(self) -> Settings:
        return to_settings(self.cleaned_data)


class EditSettingsForm(SettingsForm):
    seen = SeenField()

    def speak(self, words: Words) -> None:
        offer(self, "feeding", [(value, words.put(label)) for value, label in FEEDING])


def to_settings(values: dict[str, Any]) -> Settings:
    fields = {name: values[name] for name in Settings.__dataclass_fields__ if name != "automatic"}
    return Settings(automatic=values["pace"] == "schedule", **fields)


def to_initial(settings: Settings) -> dict[str, Any]:
    return {**settings.columns(), "pace": "schedule" if settings.automatic else "hand"}
