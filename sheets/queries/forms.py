from django import forms

from chronicle.web.forms import ProseField
from sheets.queries.models import Move


class AskForm(forms.Form):
    text = ProseField(
        label="What looks wrong?", rows=3, help_text="Only you and staff can read the thread."
    )


class AnswerForm(forms.Form):
    text = ProseField(
        label="Your words",
        rows=3,
        required=False,
        help_text="The player who asked and all staff can read this. It cannot be edited.",
    )
    move = forms.ChoiceField(choices=[each for each in Move.choices if each[0] != Move.ASK])
    last_read = forms.IntegerField(min_value=0, max_value=2**62, widget=forms.HiddenInput)
