from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.rulebooks.chapters.offices import Office, Power
from chronicle.web.forms import DayField, NameField, ProseField, ReasonForm, SeenField, Suggest
from salon.offices.powers import NEEDS_WORDS
from salon.offices.wielding import Preview
from salon.status.rules import SECT, is_named
from sheets.items.forms import CharacterField

LAST_NIGHT = "Optional, on the chronicle's calendar. The term ends when that night is turned."
PUBLIC = "The whole court can read this."


def _override() -> forms.BooleanField:
    return forms.BooleanField(
        required=False, label="Override the rules", help_text="Marked as one in the journal."
    )


class AppointForm(ReasonForm):
    until = DayField(required=False, label="Last night in office", help_text=LAST_NIGHT)
    override = _override()

    def __init__(self, data: QueryDict | None, reader: Member, office: Office) -> None:
        super().__init__(data)
        self.fields["character"] = CharacterField(reader, label="Who takes office")
        if office.by_clan:
            self.fields["clan"] = NameField(
                required=False,
                max_length=40,
                label="For clan",
                help_text="Leave it empty for the clan that she claims.",
                widget=Suggest(lambda: reader.chronicle.book.clan_names),
            )
        self.order_fields(["character", "clan", "until", "reason", "staff_note", "override"])


class LastNightForm(ReasonForm):
    until = DayField(required=False, label="Last night in office", help_text=LAST_NIGHT)


class EndForm(ReasonForm):
    how = forms.ChoiceField(
        label="How it ends",
        choices=[("removed", "She is removed"), ("stepped_down", "She steps down")],
        initial="removed",
        widget=forms.RadioSelect,
    )


class StepDownForm(forms.Form):
    reason = ProseField(max_length=500, required=False, help_text="Optional. Staff can read it.")


class WordsForm(forms.Form):
    reason = ProseField(max_length=500, help_text=PUBLIC)


class DismissForm(forms.Form):
    reason = ProseField(max_length=500, help_text="Her player and staff can read it.")


class AbsenceForm(forms.Form):
    where = forms.ChoiceField(choices=[("absent", "Absent"), ("back", "Back")])


class TargetForm(forms.Form):
    def __init__(self, data: QueryDict | None, reader: Member) -> None:
        super().__init__(data)
        self.fields["on"] = CharacterField(reader, label="On whom")


class PowerForm(forms.Form):
    seen = SeenField()

    def __init__(self, data: QueryDict | None, me: Member, power: Power, shown: Preview) -> None:
        # A copy, so that a form refused for its old price can be drawn again with the new.
        initial = {"seen": {"price": shown.quote.price.figures, "spares": shown.spares}}
        super().__init__(data.copy() if data else None, initial=initial)
        book = me.chronicle.book
        if shown.traits:
            self.fields["trait"] = forms.ChoiceField(
                label="Which trait",
                choices=shown.traits,
                initial=shown.traits[0][0],
                widget=forms.RadioSelect,
                error_messages={"invalid_choice": "That trait is no longer there to choose."},
            )
        elif power.effect == "grant" and is_named(book):
            names = Suggest(lambda: book.group[SECT].names)
            self.fields["trait"] = NameField(max_length=60, label="Which trait", widget=names)
        if power.effect != "collect" or me.is_storyteller:
            self.fields["words"] = _words(power)
        if shown.spare:
            spare = [(name, name) for name in shown.spare]
            self.fields["pay_with"] = forms.ChoiceField(
                required=False, label="She pays with", choices=spare
            )
        if me.is_storyteller:
            self.fields["staff_note"] = ProseField(
                required=False, help_text="Optional. Only staff can read it."
            )
            self.fields["override"] = _override()
            if any(shown.quote.price.figures):
                self.fields["waive"] = forms.BooleanField(
                    required=False, label="Waive the cost", help_text="Also an override."
                )

    @property
    def choices(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        seen = chosen.pop("seen")
        return {"quoted": seen["price"], "spares": seen.get("spares", False), **chosen}

    def show_todays_price(self) -> None:
        if self.is_bound:
            self.data["seen"] = self.fields["seen"].prepare_value(self.initial["seen"])  # type: ignore[index]


def _words(power: Power) -> ProseField:
    if power.grounds == "evidence":
        return ProseField(max_length=500, rows=3, label="The evidence", help_text=PUBLIC)
    needed = power.effect in NEEDS_WORDS and power.grounds != "broken_boon"
    return ProseField(
        max_length=500,
        required=needed,
        label="Why" if needed else "Her words",
        help_text=PUBLIC if needed else f"Optional. {PUBLIC}",
    )
