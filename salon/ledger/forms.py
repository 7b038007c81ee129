from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.web.forms import ProseField, ReasonForm, SeenField
from salon.ledger.services import Seen, Standing
from sheets.items.forms import CharacterField


class WhoForm(forms.Form):
    """Asks whose level to look at. It changes nothing."""

    def __init__(self, data: QueryDict | None, reader: Member, spheres: list[str]) -> None:
        super().__init__(data)
        self.fields["sphere"] = forms.ChoiceField(
            choices=[(each, each) for each in spheres],
            error_messages={"invalid_choice": "Choose a sphere from the list."},
        )
        self.fields["who"] = CharacterField(reader, label="Character")


class StandingForm(forms.Form):
    """Carries the levels that its preview was drawn from."""

    seen = SeenField()

    def __init__(self, data: QueryDict | None, standing: Standing) -> None:
        super().__init__(data, initial={"seen": {"levels": standing.seen}})
        self.standing = standing

    @property
    def shown(self) -> Seen:
        paid, earned, landing = self.cleaned_data["seen"]["levels"]
        return paid, earned, landing

    def catch_up(self) -> None:
        """After a refusal the page previews things as they now are, and so must its form."""
        if self.is_bound:
            data = dict(self.data.items())
            self.data = data | {"seen": self.initial["seen"]}


class GrantForm(StandingForm, ReasonForm):
    override = forms.BooleanField(label="Override the rules", required=False)

    def __init__(self, data: QueryDict | None, standing: Standing, *, barred: bool) -> None:
        super().__init__(data, standing)
        self.fields["reason"].label = "How she earned it"
        if not barred:
            del self.fields["override"]


class LoseForm(StandingForm, ReasonForm):
    def __init__(self, data: QueryDict | None, standing: Standing) -> None:
        super().__init__(data, standing)
        hers = standing.holding
        self.fields["reason"].label = "How she lost it"
        if hers.paid and hers.earned:
            choices = [
                ("unpaid", f"Only the unpaid level {hers.reach}"),
                ("paid", f"Level {hers.paid}, and what she has earned above it"),
            ]
            self.fields["loses"] = forms.ChoiceField(
                label="She loses", choices=choices, widget=forms.RadioSelect
            )
            self.order_fields(["loses"])


class CedeForm(StandingForm):
    note = ProseField(
        label="A word on why",
        max_length=500,
        required=False,
        help_text="Optional. Staff can read it, and so can an heir.",
    )

    def __init__(self, data: QueryDict | None, standing: Standing, reader: Member) -> None:
        super().__init__(data, standing)
        self.fields["heir"] = CharacterField(
            reader,
            label="In favour of",
            required=False,
            help_text="Leave it empty to give the level up at once, to nobody.",
        )
        self.order_fields(["heir"])


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=[(each, each) for each in ("accept", "decline", "withdraw")])
    earns = forms.IntegerField(required=False, min_value=1, max_value=99)
