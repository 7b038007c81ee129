from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import Q, QuerySet, Subquery
from django.http import QueryDict

from chronicle.journal.models import MARKED
from chronicle.journal.reading import of_kinds, written_between
from chronicle.journal.tracking import Kind
from chronicle.journal.writing import MACHINES
from chronicle.models import Entry, Line, Member
from chronicle.web.forms import DayField, NameField, Suggest, offer
from chronicle.web.paging import number
from desk.checks.marks import only_new
from desk.history.reading import midnight
from sheets.characters.forms import CharacterField
from sheets.queries.models import Query

FINDABLE = {
    "overrides": "Overrides",
    "reversals": "Reversals and what they undid",
    "own": "Staff on their own characters",
    "queried": "Queried",
}


def _marked(chronicle_id: int, how: str) -> QuerySet[Any, Any]:
    """The ids of the entries."""
    if how == "queried":
        return Query.objects.filter(chronicle_id=chronicle_id).values("entry_id")
    marked = Entry.objects.filter(MARKED, chronicle_id=chronicle_id)
    if how == "reversals":
        reversals = marked.filter(reverses__isnull=False)
        return reversals.values("pk").union(reversals.values("reverses_id"), all=True)
    return marked.filter(Q(override=True) if how == "overrides" else Q(own_character=True)).values(
        "pk"
    )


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
        """A filter on entries."""
        name = self.cleaned_data["actor"]
        if not name:
            return None
        for label, role in MACHINES.items():
            if name.casefold() in (label.casefold(), role):
                return Q(chronicle=self.reader.chronicle, role=role)
        members = self.reader.chronicle.members
        exact = members.filter(Q(name__iexact=name) | Q(user__username__iexact=name))
        if found := list(exact.values_list("pk", flat=True)):
            return Q(actor_id__in=found)
        raise forms.ValidationError(f"No member is called “{name}”. Pick from the list.")

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first date.")

    def narrow(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        asked: dict[str, Any] = self.cleaned_data
        if asked["character"]:
            lines = lines.filter(character_id=asked["character"].pk)
        if asked["new"]:
            lines = only_new(lines)
        if (entries := self.entries()) is None:
            return lines
        if asked["since"] or asked["until"]:
            lines = written_between(lines, entries)
        # A night can be reversed and a clock put back, so others may lie between these entries.
        return lines.filter(entry__in=entries)

    def entries(self) -> QuerySet[Entry] | None:
        """Those of that actor and those dates, or None if she asked about neither."""
        actor, dated = self.cleaned_data["actor"], self._dated()
        if not actor:
            return dated
        return (Entry.objects.all() if dated is None else dated).filter(actor)

    def by_actor(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        return lines.filter(entry__in=Entry.objects.filter(self.cleaned_data["actor"]))

    def _dated(self) -> QuerySet[Entry] | None:
        since, until = self.cleaned_data["since"], self.cleaned_data["until"]
        if not (since or until):
            return None
        chronicle = self.reader.chronicle
        entries = Entry.objects.filter(chronicle=chronicle)
        if self.cleaned_data["calendar"]:
            return entries.filter(night__range=(since or date.min, until or date.max))
        if since:
            entries = entries.filter(at__gte=midnight(chronicle, since))
        if until:
            entries = entries.filter(at__lt=midnight(chronicle, until + timedelta(days=1)))
        return entries


class AuditFilter(LineFilter):
    kind = forms.ChoiceField(choices=[("", "Everything"), *Kind.choices], required=False)
    marked = forms.ChoiceField(
        choices=[("", "Marked or not"), *FINDABLE.items()],
        required=False,
    )

    field_order = ["kind", "marked"]

    def __init__(self, data: QueryDict, reader: Member) -> None:
        super().__init__(data, reader)
        book = reader.chronicle.book
        there = {Kind.BEAST: book.has.beast, Kind.PEOPLE: book.has.people}
        kinds = [(kind.value, book.words.put(kind.label)) for kind in Kind if there.get(kind, True)]
        offer(self, "kind", [("", "Everything"), *kinds])

    @property
    def is_narrow(self) -> bool:
        """Whether she has asked for something particular enough to want routine lines too."""
        return any(self.cleaned_data.get(name) for name in ("character", "kind"))

    def narrow(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        if kind := self.cleaned_data["kind"]:
            hers = self.cleaned_data["character"]
            lines = of_kinds(lines, kind) if hers else lines.filter(kind=kind)
        if marked := self.cleaned_data["marked"]:
            lines = lines.filter(entry_id__in=_marked(self.reader.chronicle_id, marked))
        return super().narrow(lines)

    def listed(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        """For the page, newest first. Either order is the same one, read from another index."""
        if [name for name in self.fields if self.cleaned_data[name]] == ["kind"]:
            # As a range, or PostgreSQL would look for a common kind among all the latest lines.
            kind = self.cleaned_data["kind"]
            return lines.filter(kind__range=(kind, kind)).order_by("-kind", "-pk")
        lines = self.narrow(lines)
        if self.is_narrow:
            return lines.order_by("-pk")
        lines = lines.filter(routine=False)
        if not any(self.cleaned_data[name] for name in ("actor", "marked", "since", "until")):
            return lines.order_by("-pk")
        if before := number(self.data.get("before")):
            reached = Line.objects.filter(pk=before).values("entry_id")
            lines = lines.filter(entry_id__lte=Subquery(reached))
        return lines.order_by("-entry_id", "-pk")
