from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.forms import (
    MoneyField,
    NameField,
    ProseField,
    ReasonForm,
    SeenField,
    Suggest,
    offer,
)
from sheets.items import models
from sheets.items.catalogue import values_of
from sheets.items.models import FIGURES, TERMS, TOOLS, Answer, Sort, Ware
from sheets.items.reading import wares_for
from sheets.items.rules import INFLUENCE
from sheets.models import Character
from sheets.roster.naming import called

WORK = "For a kit or a workspace, such as “picking locks”."


class CharacterField(NameField):
    """Another character, by whatever name this reader knows her by."""

    def __init__(self, reader: Member, **kwargs: Any) -> None:
        super().__init__(widget=Suggest(), **kwargs)
        self.reader = reader
        self.widget.attrs["data-suggest"] = reader.url("about_town")

    def clean(self, value: Any) -> Character | None:
        name = super().clean(value)
        try:
            return called(self.reader, name) if name else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def _figure(most: int, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=least, max_value=most)


class WareForm(forms.Form):
    name = NameField()
    shelf = forms.ChoiceField(choices=models.Shelf.choices)
    price = MoneyField(help_text="In dollars.")
    legality = forms.ChoiceField(choices=models.Legality.choices)
    text = ProseField(required=False)
    sort = forms.ChoiceField(choices=[(each.value, each.label) for each in (Sort.THING, *TOOLS)])
    work = NameField(required=False, max_length=60, help_text=WORK)
    access = forms.IntegerField(min_value=0, max_value=10, help_text="0 if anyone can buy it.")
    heavy = forms.BooleanField(required=False)
    exotica = forms.BooleanField(required=False)
    spheres = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "in-a-row"}),
        help_text="Where Influence meets its Access. With none ticked, she may argue for any.",
    )

    damage = _figure(30)
    harm = forms.ChoiceField(required=False, choices=[("", "—"), *models.Harm.choices])
    yards = _figure(9999, 1)
    rate = _figure(99, 1)
    clip = _figure(999, 1)
    conceal = forms.ChoiceField(required=False, choices=[("", "—"), *models.Conceal.choices])
    armour = _figure(20)
    penalty = _figure(10)
    break_difficulty = _figure(10, 2)
    break_successes = _figure(99, 1)
    adds_strength = forms.BooleanField(required=False)
    chambered = forms.BooleanField(required=False)
    automatic = forms.BooleanField(required=False)
    fire = forms.BooleanField(required=False)

    reason = ProseField(required=False, max_length=500, help_text="Optional. Kept in the journal.")
    drawn = SeenField()

    def __init__(self, data: QueryDict | None, me: Member, ware: Ware | None) -> None:
        values = values_of(ware or Ware())
        super().__init__(data, initial={**values, "drawn": values})
        for name, label in (TERMS | FIGURES).items():
            self.fields[name].label = label
        group = me.chronicle.book.group.get(INFLUENCE)
        # Its own come first, so that an untouched list is sent back in the order it had.
        known = dict.fromkeys([*values["spheres"], *(group.names if group else ())])
        offer(self, "spheres", [(name, name) for name in known])

    def clean(self) -> None:
        if self.cleaned_data.get("sort") in TOOLS and self.cleaned_data.get("work") == "":
            self.add_error("work", "Say what work a kit or a workspace is for.")

    @property
    def terms(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in TERMS]

    @property
    def figures(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in FIGURES]

    @property
    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in (*TERMS, *FIGURES)}


class ListingForm(forms.Form):
    listing = forms.ChoiceField(choices=models.Listing.choices)


class PricedForm(forms.Form):
    """The page draws `quoted` itself, so that a refused form carries the price now shown."""

    quoted = forms.IntegerField(min_value=0, max_value=MoneyField.MOST, widget=forms.HiddenInput)


class BuyForm(PricedForm):
    way = forms.ChoiceField(required=False, widget=forms.RadioSelect, label="She gets it through")
    account = ProseField(
        required=False,
        max_length=1000,
        rows=3,
        label="Her account",
        help_text="Who, where and how.",
    )
    regardless = ProseField(
        required=False,
        max_length=500,
        label="Reason for the override",
        help_text="With a reason here she pays and has it at once, whatever the rules ask.",
    )

    def __init__(self, data: QueryDict | None, ways: dict[str, int], access: int) -> None:
        enough = [name for name, dots in ways.items() if dots >= access]
        super().__init__(data, initial={"way": enough[0] if len(enough) == 1 else None})
        offer(self, "way", [(name, f"{name} {ways[name]}") for name in enough])


class RulingForm(PricedForm):
    answer = forms.ChoiceField(choices=[(each, each) for each in (Answer.AGREED, Answer.DECLINED)])
    scene_played = forms.BooleanField(required=False, label="The scene has been played")
    override = forms.BooleanField(required=False, label="Approve it anyway, as an override")
    reason = ProseField(
        required=False,
        max_length=500,
        help_text="Needed to decline or to override. Her player can read it.",
    )
    staff_note = ProseField(required=False, help_text="Optional. Only staff can read it.")


class CountsAsForm(forms.Form):
    """For a form whose `ware` field names an entry of the catalogue."""

    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        self.wares = wares_for(me).order_by("name")
        self.fields["ware"].widget = Suggest(lambda: self.wares.values_list("name", flat=True))

    def clean_ware(self) -> Ware | None:
        name = self.cleaned_data["ware"]
        ware = self.wares.filter(name__iexact=name).first() if name else None
        if name and not ware:
            raise forms.ValidationError("The catalogue has no such entry. Choose from the list.")
        return ware


class IssueForm(CountsAsForm):
    sort = forms.ChoiceField(
        choices=Sort.choices, widget=forms.RadioSelect, initial=Sort.THING, label="It is"
    )
    name = NameField(help_text="For a true name, say whose it is.")
    text = ProseField(required=False, label="On the card", help_text="Whoever holds it reads this.")
    work = NameField(required=False, max_length=60, label="Its work", help_text=WORK)
    ware = NameField(
        required=False,
        label="Counts as",
        help_text="Optional. A catalogue entry whose figures it has.",
    )
    secret = ProseField(
        required=False, label="Staff note", help_text="Travels with the card. Only staff read it."
    )
    reason = ProseField(max_length=500, help_text="Kept in the journal. Her player can read it.")


class OfferForm(forms.Form):
    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        self.fields["to"] = CharacterField(
            me, label="Offer it to", help_text="It stays where it is until she accepts."
        )


class HandOnForm(ReasonForm):
    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        self.fields = {"to": CharacterField(me, label="Hand it to"), **self.fields}


class UseUpForm(forms.Form):
    reason = ProseField(required=False, max_length=500, label="What became of it")


class SecretForm(forms.Form):
    secret = ProseField(
        required=False,
        rows=4,
        label="Staff note",
        help_text="Travels with the card. Only staff read it.",
    )
    drawn = SeenField()


class ReplyForm(forms.Form):
    answer = forms.ChoiceField(
        choices=[(each, each) for each in (Answer.AGREED, Answer.DECLINED, Answer.WITHDRAWN)]
    )
