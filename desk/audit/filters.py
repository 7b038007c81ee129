from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict

from chronicle.journal.tracking import Kind
from chronicle.journal.writing import MACHINES
from chronicle.models import Line, Member
from chronicle.web.forms import DayField, NameField, Suggest
from sheets.characters.forms import CharacterField
from sheets.queries.models import Query

MARKS = {
    "overrides": ("Overrides", Q(entry__override=True)),
    "reversals": (
        "Reversals and what they undid",
        Q(entry__reverses__isnull=False) | Q(entry__reversal__isnull=False),
    ),
    "own": ("Staff on their own characters", Q(entry__own_character=True)),
}
FINDABLE = MARKS | {"queried": ("Queried", Q(entry_id__in=Query.objects.values("entry_id")))}


class AuditFilter(forms.Form):
    actor = NameField(label="Done by", required=False)
    kind = forms.ChoiceField(choices=[("", "Everything"), *Kind.choices], required=False)
    marked = forms.ChoiceField(
        choices=[("", "Marked or not"), *((key, label) for key, (label, _) in FINDABLE.items())],
        required=False,
    )
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)
    calendar = forms.ChoiceField(
        label="Those dates are", choices=[("", "Real"), ("game", "In the game")], required=False
    )

    def __init__(self, data: QueryDict, reader: Member) -> None:
        super().__init__(data)
        self.reader = reader
        self.fields["character"] = CharacterField(reader, required=False)
        self.fields["actor"].widget = Suggest()
        self.fields["actor"].widget.attrs["data-suggest"] = reader.url("suggest_member")
        self.order_fields(["character"])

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

    @property
    def is_narrow(self) -> bool:
        """Whether she has asked for something particular enough to want routine lines too."""
        return any(self.cleaned_data.get(name) for name in ("character", "kind"))

    def narrow(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        asked: dict[str, Any] = self.cleaned_data
        if asked["character"]:
            lines = lines.filter(character_id=asked["character"].pk)
        if asked["actor"]:
            lines = lines.filter(asked["actor"])
        if asked["kind"]:
            lines = lines.filter(kind=asked["kind"])
        if asked["marked"]:
            lines = lines.filter(FINDABLE[asked["marked"]][1])
        if asked["calendar"]:
            span = (asked["since"] or date.min, asked["until"] or date.max)
            return lines.filter(entry__night__range=span)
        if asked["since"]:
            lines = lines.filter(entry__at__gte=self._midnight(asked["since"]))
        if asked["until"]:
            lines = lines.filter(entry__at__lt=self._midnight(asked["until"] + timedelta(days=1)))
        return lines

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.reader.chronicle.zone)
