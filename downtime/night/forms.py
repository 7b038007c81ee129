from django import forms

from chronicle.web.forms import DayField, NameField, SeenField


class SkipForm(forms.Form):
    skip_to = DayField(label="Skip ahead to", required=False)


class TurnForm(forms.Form):
    # The night, the date skipped to and the wounded, exactly as the preview showed them.
    seen = SeenField()


class HoldForm(forms.Form):
    label = NameField(label="What is in progress", initial="Tonight's game")


class PauseForm(forms.Form):
    paused = forms.BooleanField(required=False)
