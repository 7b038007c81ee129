from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.web.forms import NameField, ProseField, SeenField, Suggest
from salon.actions import aiming, display, reading
from salon.actions.filing import Plan
from salon.actions.models import Matter, Ruling
from salon.actions.resolution import Move
from salon.actions.rules import AIMED, Verb
from salon.actions.ruling import Amendment
from sheets.characters.rules import HIGHEST_RATING
from sheets.items.forms import CharacterField
from sheets.models import Character

MOST = 999
TRAILS = 60
WHY = "Needed for an amendment, which the journal marks as an override. Only staff read it."


def _number(label: str, help_text: str = "", *, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=bool(least), min_value=least, max_value=MOST
    )


class ActionForm(forms.Form):
    """The fields that one verb needs."""

    def __init__(
        self,
        data: QueryDict | None,
        reader: Member,
        character: Character,
        sphere: str,
        verb: Verb,
        *,
        initial: dict[str, Any],
    ) -> None:
        super().__init__(data, initial=initial)
        self.sphere, self.verb = sphere, verb
        self.nobody = self.no_trail = False
        by_hand = reader.chronicle.book.influence.by_hand
        if verb in AIMED:
            self._aim(reader, character)
        if verb == Verb.TRACE:
            self._offer_trails(reader, character, required=not by_hand)
        self.fields["points"] = _number("Level" if verb == Verb.FAVOUR else "Points", least=1)
        self.fields["words"] = (
            ProseField(label="What she asks for", rows=5)
            if verb == Verb.FAVOUR
            else ProseField(
                label="How she goes about it",
                required=False,
                rows=3,
                help_text="Only staff read it." if by_hand else "Optional. Only staff read it.",
            )
        )
        if reader.is_storyteller:
            self.fields["regardless"] = ProseField(
                label="Reason to override",
                required=False,
                max_length=500,
                help_text="To file after the deadline, or on a holder whom she cannot name.",
            )

    def _aim(self, reader: Member, character: Character) -> None:
        known = aiming.targets(reader.chronicle, character, self.sphere).items()
        names = sorted(true if reader.oversees(pk) else public for pk, (true, public) in known)
        field = CharacterField(reader, label="To" if self.verb == Verb.LEND else "On")
        field.widget = Suggest(lambda: names)
        field.help_text = f"A holder of {self.sphere}. Start typing her name."
        if self.verb == Verb.LEND:
            field.help_text += " If she turns out to hold none, the loan is lost."
        self.fields["target"] = field
        self.nobody = self.verb == Verb.ATTACK and not names

    def _offer_trails(self, reader: Member, character: Character, *, required: bool) -> None:
        clues = list(reading.open_clues(character).filter(sphere=self.sphere)[:TRAILS])
        lines = [clue.report.lines[clue.line] for clue in clues]
        names = display.names_for(reader.chronicle, character, (x.get("whom") for x in lines))
        self.clues = {str(clue.pk): clue for clue in clues}
        self.no_trail = required and not clues
        if clues or required:
            self.fields["clue"] = forms.ChoiceField(
                label="What she traces",
                required=required,
                widget=forms.RadioSelect,
                choices=[
                    (clue.pk, f"{display.named(line, names)} ({clue.report.period})")
                    for clue, line in zip(clues, lines, strict=True)
                ],
            )

    @property
    def plan(self) -> Plan:
        said = self.cleaned_data
        clue = self.clues[said["clue"]] if said.get("clue") else None
        return Plan(self.sphere, self.verb, said["points"], said.get("target"), clue, said["words"])


class StaffForm(forms.Form):
    """Drawn from the rulings that stand, so that one storyteller never undoes another unawares."""

    seen = SeenField()

    def __init__(self, data: QueryDict | None, rulings: Sequence[Ruling]) -> None:
        initial: dict[str, Any] = {"seen": {"ids": [each.pk for each in rulings]}, "move": ""}
        for each in rulings:
            initial[each.matter] = each.words or each.number
            if each.matter == Matter.MOVE:
                initial["move"] = Move(each.number or 0).name.lower()
            if each.reason:
                initial["reason"] = each.reason
        super().__init__(data, initial=initial)

    @property
    def terms(self) -> dict[str, Any]:
        return {"reason": self.cleaned_data["reason"], "seen": self.cleaned_data["seen"]["ids"]}

    def catch_up(self) -> None:
        """The page about to be drawn shows the latest rulings, so she will have seen them."""
        self.data = {**dict(self.data.items()), "seen": self.initial["seen"]}


class RulingForm(StaffForm):
    answer = ProseField(
        label="Answer",
        required=False,
        rows=5,
        max_length=4000,
        help_text="She reads it in her report, once the period is released.",
    )
    points = _number("Counts as", "Leave it empty to go by the rules. 0 strikes the action out.")
    reason = ProseField(required=False, max_length=500, help_text=WHY)


class AmendForm(StaffForm):
    move = forms.TypedChoiceField(
        label="Her level",
        required=False,
        widget=forms.RadioSelect,
        coerce=lambda name: Move[name.upper()],
        empty_value=None,
        choices=[
            ("", "As the rules have it"),
            ("holds", "Neither rises nor falls"),
            ("falls", "Falls, to the highest lower level with a free seat"),
            ("rises", "Earns her next level, even if that overfills it"),
        ],
    )
    grown = _number("Grow bank ends at", "Leave it empty to go by the rules.")
    attacked = _number("Attack bank ends at", "Leave it empty to go by the rules.")
    note = ProseField(label="Note for her report", required=False, rows=3, max_length=4000)
    reason = ProseField(required=False, max_length=500, help_text=WHY)

    @property
    def amendment(self) -> Amendment:
        return Amendment(
            *(self.cleaned_data[name] for name in ("move", "grown", "attacked", "note"))
        )


class SeatForm(forms.Form):
    sphere = NameField(max_length=60)
    level = forms.IntegerField(min_value=1, max_value=HIGHEST_RATING)
    chosen = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={
            "required": "Tick who takes the seat.",
            "invalid_choice": "That contest has changed. Look at the outcome again.",
        },
    )
    seen = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        error_messages={"invalid_choice": "That contest has changed. Look at the outcome again."},
    )

    def __init__(self, data: QueryDict, contests: Iterable[Sequence[int]]) -> None:
        super().__init__(data)
        rivals = [(pk, str(pk)) for each in contests for pk in each]
        for name in ("chosen", "seen"):
            self.fields[name].choices = rivals  # type: ignore[attr-defined]
