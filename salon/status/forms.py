from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import NameField, ProseField, ReasonForm, Suggest
from salon.status import rules
from salon.status.provenance import Told
from salon.status.rulings import Ruling
from sheets.items.forms import CharacterField

HEARD = "Everyone who can see this Status can read it."
Fields = dict[str, forms.Field]


def trait_name(book: Rulebook) -> Fields:
    if not rules.is_named(book):
        return {}
    names = Suggest(lambda: book.group[rules.SECT].names)
    return {"name": NameField(label="Trait", max_length=60, widget=names)}


def one_of(label: str, choices: Iterable[tuple[Any, str]]) -> forms.ChoiceField:
    offered = list(dict(choices).items())
    return forms.ChoiceField(
        label=label,
        choices=offered,
        initial=offered[0][0] if offered else None,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "That is no longer there to choose. Choose again."},
    )


def own_trait(book: Rulebook, label: str, names: Sequence[str]) -> forms.ChoiceField | None:
    if not (names and rules.is_named(book)):
        return None
    return one_of(label, ((name, name) for name in names))


def described(told: Told) -> str:
    """A trait or dot as a choice: its name, and the last thing that befell it."""
    scope = f" among the {told.clan}" if told.clan else ""
    unpaid = ", unpaid" if told.mark and not told.mark.paid else ""
    last = told.moments[-1].what
    return f"{told.name}{scope}{unpaid} ({last[0].lower()}{last[1:]})"


def count(label: str, most: int = 30) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, initial=1)


class UseForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, fields: Fields, *, heard: bool, why_needed: bool = True
    ) -> None:
        super().__init__(data)
        self.fields.update(fields)
        self.fields["reason"] = ProseField(
            label="Why",
            max_length=500,
            required=why_needed,
            help_text=HEARD if heard else "Only the two players and staff can read it.",
        )


class RulingForm(ReasonForm):
    def __init__(
        self, data: QueryDict | None, me: Member, fields: Fields, *, in_a_name: bool, checked: bool
    ) -> None:
        super().__init__(data)
        closing, self.fields = self.fields, dict(fields)
        if in_a_name:
            self.fields["by"] = CharacterField(
                me, label="By whom", required=False, help_text="Leave empty for your own word."
            )
            self.fields["right"] = NameField(
                label="By what right",
                required=False,
                widget=Suggest(lambda: me.chronicle.book.offices.titles),
                help_text="An office, or your own words. Nobody is charged for it here.",
            )
        self.fields.update(closing)
        self.fields["reason"].help_text = HEARD
        if checked:
            self.fields["override"] = forms.BooleanField(
                label="Override the rules",
                required=False,
                help_text="Needed only past a limit. The journal marks it.",
            )

    @property
    def ruling(self) -> Ruling:
        typed = self.cleaned_data
        return Ruling(
            by=typed.get("by") or None,
            right=typed.get("right", ""),
            override=typed.get("override", False),
            **self.why,
        )


class AnswerForm(forms.Form):
    act = forms.ChoiceField(choices=[(each, each) for each in ("confirm", "decline", "withdraw")])
    reason = ProseField(
        max_length=500, required=False, help_text="Needed to decline. Her player reads it."
    )


class BeginForm(forms.Form):
    what = one_of("Begin", [("session", "A new session"), ("story", "A new story, and a session")])
    title = NameField(required=False, help_text="Optional. Everyone can read it.")
    refresh = forms.BooleanField(
        label="Refresh everyone's temporary Status", required=False, initial=True
    )
    last = forms.IntegerField(widget=forms.HiddenInput, min_value=0)

    def __init__(self, data: QueryDict | None, book: Rulebook, last: int) -> None:
        super().__init__(data, initial={"last": last})
        if not book.status.temporary:
            del self.fields["refresh"]
