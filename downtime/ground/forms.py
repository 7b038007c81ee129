from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.web.forms import NameField, ProseField, ReasonForm, SeenField, Suggest
from downtime.ground.below import Survey
from downtime.ground.models import Dispute, Folio, Payment, Warren
from downtime.ground.register import Posting
from downtime.ground.terms import Price
from downtime.town.models import Fief
from salon.boons import rules as boons
from sheets.items.forms import CharacterField
from sheets.models import Character


def _override(help_text: str) -> ProseField:
    return ProseField(
        required=False, max_length=500, label="Reason for an override", help_text=help_text
    )


def _seen_on(folio: Folio) -> SeenField:
    return SeenField(f" of site {folio.site_id}" if folio.site_id else f" of fief {folio.fief_id}")


class HolderForm(ReasonForm):
    def __init__(self, data: QueryDict | None, me: Member, folio: Folio, tenants: int) -> None:
        holder = folio.holder
        initial = {"holder": holder.name if holder else "", "seen": {"holder": folio.holder_id}}
        super().__init__(data, initial=initial)
        first: dict[str, forms.Field] = {
            "holder": CharacterField(me, required=False, help_text="Leave it blank for nobody."),
            "seen": _seen_on(folio),
        }
        if tenants:
            first["keep_terms"] = forms.BooleanField(
                required=False,
                label="Tenants keep their terms, and pay the new holder",
                help_text=f"Otherwise the terms of all {tenants} end tonight.",
            )
        self.fields = first | self.fields


class PostingForm(forms.Form):
    house_rules = ProseField(
        required=False, rows=6, help_text="One to a line. Anyone may read them."
    )
    for_acknowledged = forms.BooleanField(required=False, label="It is open to the Acknowledged")
    list_posted = forms.BooleanField(
        required=False,
        label="The list is read aloud",
        help_text="Everyone sees who broke the rules. Otherwise only its holder and staff do.",
    )
    asking = NameField(
        required=False,
        max_length=200,
        label="What is asked for hunting rights",
        help_text="Optional. Shown in the register.",
    )

    def __init__(self, data: QueryDict | None, folio: Folio) -> None:
        super().__init__(data, initial={**Posting.on(folio), "seen": Posting.on(folio)})
        self.fields["seen"] = _seen_on(folio)
        door = "Anyone else is warned that she is not expected, and staff are told if she comes."
        if folio.site:
            del self.fields["asking"]
        else:
            door = f"They may hunt here without terms. {door}"
        self.fields["for_acknowledged"].help_text = door

    @property
    def posting(self) -> Posting:
        return Posting(**{key: value for key, value in self.cleaned_data.items() if key != "seen"})


class BreachForm(forms.Form):
    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        self.fields["offender"] = CharacterField(me, label="Who broke them")
        self.fields["words"] = NameField(max_length=200, label="What she did")


class TermsForm(forms.Form):
    """Whoever speaks for the holder names the tenant. Anyone else asks for her own character."""

    def __init__(self, data: QueryDict | None, me: Member, *, names_tenant: bool) -> None:
        super().__init__(data)
        book = me.chronicle.book
        usual = book.ground.rent_ranks
        choices = [
            (f"boon:{rank}", f"A {rank} boon{'' if rank in usual else ' (an override)'}")
            for rank in boons.ranks(book.boons)
            if rank in usual or me.is_storyteller
        ]
        choices += [(each.value, each.label) for each in (Payment.INFORMATION, Payment.CHORE)]
        if names_tenant:
            self.fields["tenant"] = CharacterField(me, label="Who would hunt there")
        self.fields["rent"] = forms.ChoiceField(
            label="The rent, each month", choices=choices, widget=forms.RadioSelect
        )
        self.fields["words"] = NameField(
            required=False,
            max_length=200,
            label="In words",
            help_text="What information, or which chore. Optional for a boon.",
        )
        if me.is_storyteller:
            self.fields["reason"] = _override("With a reason they are agreed at once.")

    @property
    def price(self) -> Price:
        payment, _, rank = self.cleaned_data["rent"].partition(":")
        return Price(payment, rank, self.cleaned_data["words"])


class MoveForm(forms.Form):
    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        if me.is_storyteller:
            self.fields["reason"] = _override("Needed only to answer for a player's character.")

    @property
    def reason(self) -> str:
        return str(self.cleaned_data.get("reason", ""))


class DomainForm(forms.Form):
    fief = NameField(label="Ground", help_text="A fief, by name.")
    dots = forms.IntegerField(min_value=0, max_value=99, initial=1, help_text="0 lifts them all.")

    def __init__(self, data: QueryDict | None, fiefs: list[Fief], chosen: Fief | None) -> None:
        super().__init__(data, initial={"fief": chosen.name if chosen else ""})
        self.fiefs = fiefs
        self.fields["fief"].widget = Suggest(lambda: [each.name for each in fiefs])

    def clean_fief(self) -> Fief:
        name = self.cleaned_data["fief"]
        for fief in self.fiefs:
            if fief.name.casefold() == name.casefold():
                return fief
        raise forms.ValidationError(f"No fief is called “{name}”. Choose one from the list.")


class ClaimForm(forms.Form):
    dots = forms.IntegerField(min_value=0, max_value=99, widget=forms.HiddenInput)
    answer = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="grant",
        choices=[("grant", "Recognise it"), ("decline", "Decline it")],
    )
    reason = ProseField(
        required=False, max_length=500, help_text="Needed to decline. She reads it."
    )


class DisputeForm(forms.Form):
    def __init__(self, data: QueryDict | None, me: Member, *, against_holder: bool) -> None:
        super().__init__(data)
        self.fields["respondent"] = CharacterField(
            me,
            label="Against",
            required=not against_holder,
            help_text="Leave it blank for the holder." if against_holder else "",
        )
        self.fields["plea"] = ProseField(
            rows=5, label="Her case", help_text="The other side and staff read this."
        )


class AnswerForm(forms.Form):
    words = ProseField(rows=5, label="Her answer", help_text="The other side and staff read this.")


class RulingForm(forms.Form):
    def __init__(self, data: QueryDict | None, dispute: Dispute) -> None:
        super().__init__(data)
        self.sides = {"claimant": dispute.claimant, "respondent": dispute.respondent}
        choices = [*((key, side.name) for key, side in self.sides.items()), ("neither", "Neither")]
        self.fields["winner"] = forms.ChoiceField(
            label="The court finds for", widget=forms.RadioSelect, choices=choices
        )
        self.fields["words"] = ProseField(
            rows=4, label="The ruling", help_text="Both sides read it."
        )
        self.fields["grant"] = forms.BooleanField(
            required=False,
            label="Write her into the register as holder",
            help_text="If that changes the holder, the old holder's terms end.",
        )

    @property
    def winner(self) -> Character | None:
        return self.sides.get(self.cleaned_data["winner"])


class WarrenForm(forms.Form):
    def __init__(self, data: QueryDict | None, me: Member, warren: Warren | None) -> None:
        initial: dict[str, Any] = {"known": True}
        if warren:
            initial = Survey.of(warren) | {"seen": Survey.of(warren), "sealed": not warren.open}
            initial["master"] = warren.master.name if warren.master else ""
        super().__init__(data, initial=initial)
        self.fields["name"] = NameField()
        self.fields["blurb"] = ProseField(required=False, max_length=500, label="What it is")
        self.fields["master"] = CharacterField(
            me, required=False, help_text="Who counts the favours. It may be left blank."
        )
        self.fields["known"] = forms.BooleanField(
            required=False,
            label="It is known about town",
            help_text="Otherwise a player sees it only once she has been through.",
        )
        if warren:
            self.fields["sealed"] = forms.BooleanField(required=False, label="It is sealed")
            self.fields["seen"] = SeenField()

    @property
    def survey(self) -> Survey:
        typed = self.cleaned_data
        master = typed["master"].pk if typed["master"] else None
        return Survey(
            typed["name"], typed["blurb"], master, typed["known"], not typed.get("sealed")
        )


class PassageForm(forms.Form):
    def __init__(self, data: QueryDict | None, me: Member, *, keeps: bool) -> None:
        super().__init__(data)
        if keeps:
            self.fields["character"] = CharacterField(me, label="Who passed")
        self.fields["words"] = NameField(
            required=False, max_length=200, label="On what errand", help_text="Optional."
        )
