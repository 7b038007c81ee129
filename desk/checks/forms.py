from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from chronicle.journal.models import STATUS, XP
from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Member
from chronicle.web.forms import DayField, ProseField, offer
from chronicle.web.paging import Page, in_order, number
from desk.audit.filters import LineFilter
from desk.checks.finding import Concern
from desk.checks.marks import latest_entry
from desk.checks.scope import AUDITED, Scope
from desk.checks.status_report import Account, Move, Replay, Span, Step
from desk.checks.status_tally import tally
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

    def __init__(self, data: QueryDict, reader: Member) -> None:
        super().__init__(data, reader)
        if not reader.chronicle.book.karma.uses_xp:
            reworded = ((key, label.replace("XP", "Karma")) for key, (label, _) in ABOUT.items())
            offer(self, "about", reworded)

    def scope(self) -> Scope:
        asked = self.cleaned_data
        kinds, one = ABOUT[asked["about"]][1], asked["character"]
        return Scope(self.reader, kinds, bool(asked["new"]), one and one.pk, self.entries())


SORTS: dict[str, tuple[str, Callable[[Move | Step], bool]]] = {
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
        """Those with changes come first. One who never had any Status is left out.

        Their moves may be read only after `tell`.
        """
        asked, found = self.cleaned_data, self._replay.accounts
        if asked["character"]:
            return found
        changed = self._changes
        unchanged = found if self._lists_unchanged else []
        return [each for each in found if changed[each.character.pk]] + [
            each for each in unchanged if not changed[each.character.pk] and each.ended
        ]

    def totals(self) -> tuple[int, int]:
        """What everyone gained, and lost."""
        changes = [change for hers in self._changes.values() for change in hers]
        return sum(n for n in changes if n > 0), -sum(n for n in changes if n < 0)

    def tell(self) -> None:
        """Give every account its moves that fit."""
        if not self._asks_who:
            self._tell(self._replay)

    def leaf(self, request: HttpRequest, *, size: int) -> tuple[Page[Account], tuple[int, int]]:
        """One page of accounts with their moves, and what everyone gained and lost."""
        if self._asks_who:
            return in_order(request, self.accounts(), size=size), self.totals()
        span, through = self._span(), size * (number(request.GET.get("page")) or 1)
        sort, unchanged = self.cleaned_data["sort"], self._lists_unchanged
        ids, gained, lost = tally(self.reader, span, sort, unchanged=unchanged, most=through + 1)
        leaf = in_order(request, ids, size=size)
        replay = Replay(self.reader, span, list(leaf))
        self._tell(replay)
        return replace(leaf, items=replay.accounts), (gained, lost)

    @property
    def _lists_unchanged(self) -> bool:
        return not (self.picks_moves or self.cleaned_data["new"])

    @property
    def _asks_who(self) -> bool:
        """Only a move in words says who, so then everyone's are told from the start."""
        return bool(self.cleaned_data["by"] or self.cleaned_data["actor"])

    @cached_property
    def _replay(self) -> Replay:
        replay = Replay(self.reader, self._span(), self.cleaned_data["character"])
        if self._asks_who:
            self._tell(replay)
        return replay

    @cached_property
    def _changes(self) -> dict[int, list[int]]:
        """By character, the size of each change that fits."""
        accounts, fits = self._replay.accounts, SORTS[self.cleaned_data["sort"]][1]
        if self._asks_who:
            return {each.character.pk: [move.change for move in each.moves] for each in accounts}
        return {
            each.character.pk: [step.change for step in each.steps if fits(step)]
            for each in accounts
        }

    def _tell(self, replay: Replay) -> None:
        asked = self.cleaned_data
        replay.tell()
        spoken = set()
        if asked["actor"]:
            lines = self.by_actor(lines_for(self.reader))
            lines = lines.filter(kind__in=(Kind.STATUS, Kind.XP, Kind.KARMA))
            spoken = set(lines.values_list("entry_id", flat=True).distinct())
        for account in replay.accounts:
            account.moves = [
                move
                for move in account.moves
                if SORTS[asked["sort"]][1](move)
                and (not asked["by"] or move.by_id == asked["by"].pk)
                and (not asked["actor"] or spoken.intersection(move.word.spoken_in))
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
