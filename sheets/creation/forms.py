from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Chronicle
from chronicle.web.forms import MoneyField, NameField, ProseField, ReasonForm, SeenField
from sheets.characters.services import Version
from sheets.creation.dealing import Dealt
from sheets.creation.models import Draft
from sheets.experience.forms import XpField

REVEALED = "Revealed: she is on the players' roster"


class BeginForm(forms.Form):
    whose = forms.ChoiceField(choices=[("mine", "Mine"), ("staff", "The storytellers'")])


class RevisionForm(forms.Form):
    """An act on a draft as she stood when the page was drawn."""

    revision = forms.IntegerField(min_value=0, widget=forms.HiddenInput)


class ReturnForm(RevisionForm):
    note = ProseField(label="What should change", rows=3, help_text="Her player reads this.")


class ApproveForm(RevisionForm, ReasonForm):
    name = NameField(help_text="Change it only if it is taken.")
    xp = XpField(label="Opening XP", required=False, min_value=Decimal(0), max_value=9999)
    purse = MoneyField(label="Opening purse, in dollars", required=False)
    die = forms.IntegerField(
        label="A real die for her opening blood",
        min_value=1,
        max_value=10,
        required=False,
        help_text="Leave empty to have it rolled.",
    )
    revealed = forms.BooleanField(label=REVEALED, required=False)
    override = forms.BooleanField(
        label="Override the rules", required=False, help_text="Give a reason. The journal marks it."
    )

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, draft: Draft) -> None:
        super().__init__(
            data, initial={"name": draft.picks.get("name"), "revealed": not draft.for_staff}
        )
        self.fields["reason"].required = False
        if not chronicle.has_holdings:
            del self.fields["purse"]
        if not chronicle.book.karma.uses_xp:
            del self.fields["xp"]
        if chronicle.book.creation.opening_blood != "die":
            del self.fields["die"]


class DealtForm(forms.Form):
    """Carries the sheet that was previewed, so that exactly that one is made."""

    seen = SeenField()
    name = NameField()
    concept = NameField(max_length=120, required=False)
    revealed = forms.BooleanField(label=REVEALED, required=False)

    def __init__(self, data: QueryDict | None, dealt: Dealt) -> None:
        traits = [[*key, dots] for key, dots in dealt.traits.items()]
        seen = {"details": dealt.details, "traits": traits}
        super().__init__(data, initial={**dealt.details, "seen": seen})

    def dealt(self) -> Dealt | None:
        seen: dict[str, Any] | None = (self.is_bound and self.cleaned_data.get("seen")) or None
        if not seen:
            return None
        return Dealt(seen["details"], {(key, name): dots for key, name, dots in seen["traits"]})

    def version(self) -> Version:
        dealt = self.dealt()
        assert dealt
        typed = {name: self.cleaned_data[name] for name in ("name", "concept", "revealed")}
        return Version(dealt.details | typed, dealt.traits)
