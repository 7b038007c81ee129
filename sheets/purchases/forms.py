from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.web.forms import NameField, ProseField, ReasonForm, Suggest
from sheets.models import Character
from sheets.purchases.earning import CourtAct
from sheets.purchases.models import Step
from sheets.purchases.tiers import Lesson


class DrawnField(forms.IntegerField):
    """A figure that the page showed. Templates write it afresh, so a refusal shows the new one."""

    widget = forms.HiddenInput

    def __init__(self, *, required: bool = True) -> None:
        stale = dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"),
            "This form is out of date. Reload the page.",
        )
        super().__init__(min_value=0, max_value=10**6, required=required, error_messages=stale)


class CharacterField(NameField):
    """One of the characters she knows of, by name."""

    def __init__(self, known: dict[str, int], **kwargs: Any) -> None:
        super().__init__(max_length=90, widget=Suggest(lambda: sorted(known)), **kwargs)
        self.known = known

    def clean(self, value: Any) -> Character | None:
        typed = super().clean(value).casefold()
        if not typed:
            return None
        found = [each for name, each in self.known.items() if name.casefold() == typed] or [
            each for name, each in self.known.items() if typed in name.casefold()
        ]
        if len(found) != 1:
            trouble = "Several go by that name" if found else "Nobody you know of goes by that name"
            raise forms.ValidationError(f"{trouble}. Pick one from the list.")
        return Character.objects.get(pk=found[0])


class AskForm(forms.Form):
    rating = DrawnField()
    price = DrawnField()
    note = ProseField(
        label="How she came by it", required=False, max_length=500, help_text="Optional."
    )

    def __init__(
        self, data: QueryDict | None, lesson: Lesson | None, known: dict[str, int]
    ) -> None:
        super().__init__(data)
        if lesson:
            self.fields["tutor"] = CharacterField(
                known,
                required=lesson.required,
                help_text="Strike the deal in play first. She must agree before it is approved.",
            )
            self.order_fields(["tutor"])


class AnswerForm(forms.Form):
    act = forms.ChoiceField(choices=[(act, act) for act in ("approve", "decline", "withdraw")])
    price = DrawnField(required=False)
    reason = ProseField(
        required=False,
        max_length=500,
        help_text="Needed to decline or to override. Her player reads it.",
    )
    override = forms.BooleanField(label="Override the rules", required=False)


class LessonForm(forms.Form):
    answer = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])


class EarnForm(ReasonForm):
    dots = DrawnField()
    override = forms.BooleanField(label="Override the rules", required=False)

    def __init__(self, data: QueryDict | None, court: dict[str, int] | None) -> None:
        super().__init__(data)
        self.fields["reason"].label = "How she earned it"
        if court is not None:
            self.fields["by"] = CharacterField(
                court, label="From whom", required=False, help_text="A Kindred with standing."
            )
            self.fields["how"] = forms.ChoiceField(
                label="The act of the court",
                widget=forms.RadioSelect,
                initial="granted",
                choices=[
                    ("granted", "Granted it, and keeps her own"),
                    ("ceded", "Ceded it, and drops a dot"),
                    ("lost", "Lost it to her, and drops a dot"),
                ],
            )
        self.order_fields(["by", "how", "reason", "staff_note"])

    @property
    def act(self) -> CourtAct | None:
        by = self.cleaned_data.get("by")
        return CourtAct(by, self.cleaned_data["how"]) if by else None


class ReproofForm(ReasonForm):
    step = forms.TypedChoiceField(choices=Step.choices, coerce=lambda step: Step(int(step)))
