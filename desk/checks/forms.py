from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from chronicle.models import Line, Member
from chronicle.web.forms import DayField, ProseField
from desk.audit.filters import LineFilter
from desk.checks.finding import Concern
from desk.checks.looking import AUDITED, STATUS, XP
from desk.checks.marks import latest_entry
from sheets.characters.reading import characters_for
from sheets.experience.services import today

ABOUT = {
    "": ("XP and status", AUDITED),
    "xp": ("XP and traits", XP),
    "status": ("Status, offices and boons", STATUS),
    "all": ("Anything", ()),
}


class LookFilter(LineFilter):
    about = forms.ChoiceField(
        choices=[(key, label) for key, (label, _) in ABOUT.items()], required=False
    )
    why = forms.ChoiceField(choices=Concern.choices, required=False, widget=forms.HiddenInput)

    field_order = ["about"]

    def narrow(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        kinds = ABOUT[self.cleaned_data["about"]][1]
        return super().narrow(lines.filter(kind__in=kinds) if kinds else lines)


class MarkForm(forms.Form):
    through = DayField(label="Checked through")
    note = ProseField(max_length=500, required=False, help_text="Optional. Only staff can read it.")
    read_to = forms.IntegerField(min_value=0, max_value=10**15, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, auditor: Member) -> None:
        now, latest = today(auditor.chronicle), latest_entry(auditor.chronicle_id)
        super().__init__(data, initial={"through": now, "read_to": latest})
        self.fields["through"].widget.attrs["max"] = now.isoformat()

    @property
    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("through", "read_to", "note")}


class MarkManyForm(MarkForm):
    def __init__(self, data: QueryDict | None, auditor: Member) -> None:
        super().__init__(data, auditor)
        self.choices = {str(each.pk): each for each in characters_for(auditor)} if data else {}
        self.fields["characters"] = forms.MultipleChoiceField(
            choices=[(pk, pk) for pk in self.choices],
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "One of those is not in this chronicle.",
            },
        )

    @property
    def ticked(self) -> list[str]:
        return self["characters"].value() or []
