from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict

from chronicle.journal.tracking import Kind
from chronicle.journal.writing import MACHINES
from chronicle.models import Line, Member
from chronicle.web.forms import DayField, NameField, Suggest
from desk.checks.marks import only_new
from desk.history.reading import midnight
from sheets.characters.forms import CharacterField
from sheets.queries.models import Query

FINDABLE = {
    "overrides": ("Overrides", Q(entry__override=True)),
    "reversals": (
        "Reversals and what they undid",
        Q(entry__reverses__isnull=False) | Q(entry__reversal__isnull=False),
    ),
    "own": ("Staff on their own characters", Q(entry__own_character=True)),
    "queried": ("Queried", Q(entry_id__in=Query.objects.values("entry_id"))),
}


class LineFilter(forms.Form):
    """Whose lines, by whom, when, and whether an auditor has checked them."""

    actor = NameField(label="Done by", required=False)
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)
    calendar = forms.ChoiceField(
        label="Those dates are", choices=[("", "Real"), ("game", "In the game")], required=False
    )
    new = forms.ChoiceField(
        label="Show", choices=[("", "Old and new"), ("1", "Only new")], required=False
    )

    def __init__(self, data: QueryDict, reader: Member) -> None:
        super().__init__(data)
        self.reader = reader
        self.fields["character"] = CharacterField(reader, required=False)
        self.fields["actor"].widget = Suggest()
        self.fields["actor"].widget.attrs["data-suggest"] = reader.url("suggest_member")
        self.order_fields(["character", "actor", *(self.field_order or ())])

    def clean_actor(self) -> Q | None:
        name = self.cleaned_data["actor"]
        if not name:
            return None
        for label, role in MACHINES.items():
            if name.casefold() in (label.casefold(), role):
                return Q(entry__role=role)
        members = self.reader.chronicle.members
        exact = members.filter(Q(name__iexact=name) | Q(user__username__iexact=name))
        if found := list(exact.values_list("pk", flat=True)):
            return Q(entry__actor_id__in=found)
        raise forms.ValidationError(f"No member is called “{name}”. Pick from the list.")

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first date.")

    def narrow(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        asked: dict[str, Any] = self.cleaned_data
        if asked["character"]:
            lines = lines.filter(character_id=asked["character"].pk)
        if asked["actor"]:
            lines = lines.filter(asked["actor"])
        if asked["new"]:
            lines = only_new(lines)
        if asked["calendar"]:
            span = (asked["since"] or date.min, asked["until"] or date.max)
            return lines.filter(entry__night__range=span)
        chronicle = self.reader.chronicle
        if asked["since"]:
            lines = lines.filter(entry__at__gte=midnight(chronicle, asked["since"]))
        if asked["until"]:
            ends = midnight(chronicle, asked["until"] + timedelta(days=1))
            lines = lines.filter(entry__at__lt=ends)
        return lines


class AuditFilter(LineFilter):
    kind = forms.ChoiceField(choices=[("", "Everything"), *Kind.choices], required=False)
    marked = forms.ChoiceField(
        choices=[("", "Marked or not"), *((key, label) for key, (label, _) in FINDABLE.items())],
        required=False,
    )

    field_order = ["kind", "marked"]

    @property
    def is_narrow(self) -> bool:
        """Whether she has asked for something particular enough to want routine lines too."""
        return any(self.cleaned_data.get(name) for name in ("character", "kind"))

    def narrow(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        if kind := self.cleaned_data["kind"]:
            lines = lines.filter(kind=kind)
        if marked := self.cleaned_data["marked"]:
            lines = lines.filter(FINDABLE[marked][1])
        return super().narrow(lines)
