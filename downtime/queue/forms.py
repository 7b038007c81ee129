import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.dice.rules import HIGHEST_DIFFICULTY, LOWEST_DIFFICULTY
from chronicle.models import Chronicle, Member
from chronicle.rulebooks.chapters.filing import MOST_ACTIONS
from chronicle.web.forms import NameField, ProseField, SeenField, Suggest
from downtime.filed.forms import PassageField
from downtime.filed.models import Filing
from downtime.periods.forms import DeadlineField
from downtime.queue.services import LONGEST, Basis

TWO_NUMBERS = re.compile(r"(\d{1,9})\.(\d{1,9})", re.ASCII)


def _two_numbers(value: Any) -> tuple[int, int]:
    if not (found := TWO_NUMBERS.fullmatch(str(value or ""))):
        raise forms.ValidationError(SeenField.OUT_OF_DATE)
    return int(found[1]), int(found[2])


class BasisField(forms.Field):
    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Basis:
        return Basis(*_two_numbers(value))


class AnswerForm(forms.Form):
    basis = BasisField()
    answer = PassageField(max_length=LONGEST, required=False, rows=6)
    note = PassageField(max_length=LONGEST, required=False, label="Private note")


class AskForm(forms.Form):
    question = ProseField(help_text="Her player reads this at once.")


class FollowUpForm(forms.Form):
    reply = PassageField(
        max_length=LONGEST, rows=4, label="Write to her", help_text="Her player reads this at once."
    )


class CallForm(forms.Form):
    first = NameField(label="Roll", widget=Suggest())
    second = NameField(label="Plus", required=False, widget=Suggest())
    difficulty = forms.IntegerField(
        min_value=LOWEST_DIFFICULTY, max_value=HIGHEST_DIFFICULTY, initial=6
    )
    words = ProseField(required=False, label="What it is for", help_text="Her player reads this.")

    def offer(self, names: Sequence[str]) -> None:
        for name in ("first", "second"):
            self.fields[name].widget.options = lambda: names


class AssignForm(forms.Form):
    was = forms.IntegerField(required=False, widget=forms.HiddenInput)
    to = forms.TypedChoiceField(label="Assign to", coerce=int)

    def offer(self, staff: Sequence[Member]) -> None:
        self.staff = {each.pk: each for each in staff}
        choices = [(0, "Nobody"), *((each.pk, str(each)) for each in staff)]
        self.fields["to"].choices = choices  # type: ignore[attr-defined]


class TicksField(forms.Field):
    """Actions, each with the edition that she read."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> dict[int, int]:
        return dict(_two_numbers(each) for each in value or ())


class TogetherForm(forms.Form):
    ticked = TicksField(required=False)
    shared = PassageField(
        max_length=LONGEST,
        rows=5,
        label="Shared answer",
        help_text="Added after whatever each answer already says. Every ticked character's player "
        "reads it at the release, so name only whom they would all see.",
    )
    ready = forms.BooleanField(required=False, label="Mark them ready")

    def editions(self, among: Sequence[Filing]) -> dict[Filing, int] | None:
        """None if one that she ticked is no longer among them."""
        ticked = self.cleaned_data["ticked"]
        found = {each: ticked[each.pk] for each in among if each.pk in ticked}
        return found if len(found) == len(ticked) else None


class RemindForm(forms.Form):
    only = forms.IntegerField(required=False)


class ExtensionForm(forms.Form):
    until = DeadlineField()
    extra = forms.IntegerField(min_value=0, max_value=MOST_ACTIONS, label="Extra actions")
    reason = ProseField(required=False, max_length=500, help_text="Optional. Her player reads it.")

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        until, zone = self.fields["until"], chronicle.time_zone.replace("_", " ")
        until.required, until.label = False, "Her own deadline"
        until.help_text = f"Real time in {zone}. Leave it empty to give only extra actions."
