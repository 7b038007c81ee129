from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Line, Member
from chronicle.web.forms import DayField, ProseField
from desk.audit.filters import LineFilter
from desk.checks.finding import Concern
from desk.checks.looking import AUDITED, STATUS, XP
from desk.checks.marks import latest_entry
from desk.checks.status_report import Account, Move, Span, accounts
from desk.history.reading import last_entry_of
from sheets.characters.forms import CharacterField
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


SORTS: dict[str, tuple[str, Callable[[Move], bool]]] = {
    "": ("Permanent", lambda move: not move.is_temporary),
    "gains": ("Permanent gains", lambda move: move.change > 0),
    "losses": ("Permanent losses", lambda move: move.change < 0),
    "temporary": ("Temporary and loans", lambda move: move.is_temporary),
    "all": ("Everything", lambda move: True),
}


class StatusFilter(LineFilter):
    sort = forms.ChoiceField(
        label="Changes",
        choices=[(key, label) for key, (label, _) in SORTS.items()],
        required=False,
    )

    def __init__(self, data: QueryDict, reader: Member) -> None:
        super().__init__(data, reader)
        self.fields["by"] = CharacterField(reader, label="Given or taken by", required=False)
        self.fields["actor"].label = "On the word of"
        self.order_fields(["since", "until", "calendar", "new", "character", "by", "actor", "sort"])

    @property
    def picks_moves(self) -> bool:
        """Whether it leaves out permanent changes, so that the rest need not add up."""
        asked = self.cleaned_data
        return bool(asked["by"] or asked["actor"] or asked["sort"] not in ("", "all"))

    def accounts(self) -> list[Account]:
        """Those with changes come first. One who never had any Status is left out."""
        asked, reader = self.cleaned_data, self.reader
        found = accounts(reader, self._span(), asked["character"])
        spoken = set()
        if asked["actor"]:
            lines = lines_for(reader).filter(asked["actor"], kind__in=(Kind.STATUS, Kind.XP))
            spoken = set(lines.values_list("entry_id", flat=True).distinct())
        for account in found:
            account.moves = [
                move
                for move in account.moves
                if SORTS[asked["sort"]][1](move)
                and (not asked["by"] or move.by_id == asked["by"].pk)
                and (not asked["actor"] or spoken.intersection(move.word.spoken_in))
            ]
        if asked["character"]:
            return found
        unchanged = [] if self.picks_moves or asked["new"] else found
        return [each for each in found if each.moves] + [
            each for each in unchanged if each.ended and not each.moves
        ]

    def _span(self) -> Span:
        asked, chronicle = self.cleaned_data, self.reader.chronicle

        def end_of(day: date) -> int:
            return last_entry_of(chronicle, day, in_game=bool(asked["calendar"]))

        return Span(
            end_of(asked["since"] - timedelta(days=1)) if asked["since"] else 0,
            end_of(asked["until"]) if asked["until"] else latest_entry(chronicle.pk),
            only_new=bool(asked["new"]),
        )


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
