from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.web.forms import ProseField, ReasonForm
from sheets.endings.services import Plan
from sheets.items.forms import CharacterField
from sheets.models import State

SUCCESSOR = "Her player's next character. Naming anyone else's is an override."


class EndForm(ReasonForm):
    state = forms.ChoiceField(
        choices=[(each.value, each.label) for each in (State.RETIRED, State.DESTROYED)],
        widget=forms.RadioSelect({"class": "in-a-row"}),
        label="She is",
    )
    announce = forms.BooleanField(required=False, label="Announce it to the town at once")
    seal = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, me: Member, *, asked: bool) -> None:
        super().__init__(data, initial={"state": State.RETIRED.value if asked else None})
        self.fields["heir"] = CharacterField(
            me, required=False, help_text="Gets her item cards. Without one, the storytellers do."
        )
        self.fields["successor"] = CharacterField(
            me, required=False, help_text=f"{SUCCESSOR} She can be named later."
        )
        self.confirming = bool(data and data.get("seal") and "preview" not in data)
        self.fields["reason"].required = self.confirming

    @property
    def plan(self) -> Plan:
        chosen = self.cleaned_data
        return Plan(State(chosen["state"]), chosen["heir"], chosen["successor"], chosen["announce"])

    @property
    def has_plan(self) -> bool:
        return self.is_bound and not self.errors.keys() & {"state", "heir", "successor"}


class SuccessorForm(ReasonForm):
    shown = forms.DecimalField(min_value=0, max_digits=11, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        self.fields["successor"] = CharacterField(me, help_text=SUCCESSOR)


class WishesForm(forms.Form):
    wishes = ProseField(
        rows=5,
        label="How her story ends",
        help_text="Say too who should have her things, and who you will play next.",
    )


class DeclineForm(forms.Form):
    reason = ProseField(max_length=500)
