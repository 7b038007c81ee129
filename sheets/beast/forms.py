from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import NameField, ReasonForm, Suggest, offer
from sheets.beast import outcomes, rules
from sheets.beast.models import Peril, Trial
from sheets.rolls.forms import HandForm
from sheets.rolls.rules import Standing

FRENZIES = [(peril.value, peril.label) for peril in (Peril.RAGE, Peril.FEAR)]


class ProvokeForm(forms.Form):
    """Without a level, the cause is one of the rulebook's triggers."""

    peril = forms.ChoiceField(label="It threatens", choices=FRENZIES)
    cause = NameField(label="What provokes her", max_length=160)
    level = forms.IntegerField(label="Difficulty", min_value=1, max_value=10, required=False)


class OtherProvocationForm(ProvokeForm):
    level = forms.IntegerField(label="Difficulty", min_value=1, max_value=10)


class SinForm(forms.Form):
    level = forms.TypedChoiceField(label="Where it falls", coerce=int, widget=forms.RadioSelect)
    what = NameField(label="What she did", max_length=140)
    in_frenzy = forms.BooleanField(label="It was a killing in frenzy", required=False)

    def __init__(self, data: QueryDict | None, book: Rulebook, her: Standing) -> None:
        super().__init__(data, initial={"in_frenzy": her.frenzied})
        rungs = [
            (step.level, f"{step.level} · {step.sin}{' (no test)' if step.spared else ''}")
            for step in rules.ladder(book, her)
        ]
        offer(self, "level", rungs)
        level = book.beast.sins.frenzied_killing
        self.fields["in_frenzy"].help_text = f"Any killing in frenzy is a sin at {level}."
        if her.path:
            del self.fields["in_frenzy"]


class TriggerForm(forms.Form):
    name = NameField(max_length=60)
    level = forms.IntegerField(min_value=1, max_value=10, required=False)
    tied = forms.ChoiceField(choices=[("none", "none"), *FRENZIES], required=False)


class VirtueForm(HandForm):
    will = forms.BooleanField(label="Spend a Willpower for a sure success", required=False)


class MoveForm(forms.Form):
    move = forms.ChoiceField(choices=[(move, move) for move in ("yield", "leave", "call")])


class RulingForm(ReasonForm):
    shown = forms.CharField(widget=forms.HiddenInput)


class MarkForm(forms.Form):
    name = NameField(label="Derangement", max_length=60, widget=Suggest())
    temporary = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, book: Rulebook, trial: Trial | None = None) -> None:
        super().__init__(data)
        names = list(book.group["derangements"].names)
        self.fields["temporary"].label = f"Temporary: {book.beast.derangements.nights} nights"
        if trial and trial.is_sin:
            del self.fields["temporary"]
        elif trial and (negative := outcomes.negative_traits(book)):
            self.fields["name"].label = "Negative trait or derangement"
            self.fields["name"].help_text = "A name that is not listed is taken as a derangement."
            names += [name for _, name in negative]
        self.fields["name"].widget.options = lambda: names

    @property
    def mark(self) -> dict[str, Any]:
        return {k: v for k, v in self.cleaned_data.items() if k in ("name", "temporary")}


class DerangeForm(MarkForm, ReasonForm):
    pass
