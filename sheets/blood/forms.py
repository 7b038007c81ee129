from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from chronicle.dice.forms import read_faces
from chronicle.figures import plain
from chronicle.models import Member
from chronicle.web.forms import NameField, ReasonForm, Suggest
from sheets.blood.feeding import Meal
from sheets.blood.reading import others
from sheets.models import Character
from sheets.vitals.rules import DAMAGE

ACTS = ("heal", "raise", "blush", "offset", "discipline", "end_scene", "rise")
KILLINGS = [
    ("unplanned", "She kills, without having planned it"),
    ("planned", "She kills, as she planned to"),
]


def choices(*words: str) -> list[tuple[str, str]]:
    return [(word, word.capitalize()) for word in words]


def death_field(label: str, otherwise: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, widget=forms.RadioSelect, required=False, choices=[("", otherwise), *KILLINGS]
    )


def scene_field(help_text: str = "Where and how it happened. Kept in the journal.") -> NameField:
    return NameField(label="The scene", max_length=200, help_text=help_text)


class OtherCharacter(NameField):
    """Staff type a true name, and a player a public one."""

    def __init__(self, reader: Member, character: Character, **kwargs: Any) -> None:
        self.among, self.staff = reader.sift(others(reader, character), "pk"), reader.is_staff
        super().__init__(widget=Suggest(), **kwargs)
        self.widget.attrs["data-suggest"] = reader.url("about_town")

    def clean(self, value: Any) -> Character:
        name = super().clean(value)
        public = Q(known_as__iexact=name) | Q(known_as="", name__iexact=name)
        found = list(self.among.filter(Q(name__iexact=name) if self.staff else public)[:2])
        if not found:
            raise forms.ValidationError("Nobody else goes by that name. Pick one from the list.")
        if len(found) > 1:
            raise forms.ValidationError("Two characters go by that name. Ask staff to record it.")
        return found[0]


class UseForm(forms.Form):
    act = forms.ChoiceField(choices=choices(*ACTS))
    on = forms.CharField(max_length=80, required=False)
    price = forms.CharField(max_length=40, required=False)

    def clean_on(self) -> str:
        on: str = self.cleaned_data["on"]
        if self.cleaned_data.get("act") == "heal" and on not in DAMAGE:
            raise forms.ValidationError("Choose a kind of damage to heal.")
        return on


class HealingRollForm(forms.Form):
    dice = forms.IntegerField(widget=forms.HiddenInput)
    difficulty = forms.IntegerField(widget=forms.HiddenInput)
    faces = forms.CharField(
        label="Real dice",
        max_length=200,
        required=False,
        help_text="Optional. The faces rolled, with spaces between them. 0 counts as 10.",
    )

    def clean_faces(self) -> list[int]:
        return read_faces(self.cleaned_data["faces"])


class FeedForm(forms.Form):
    vessel = forms.ChoiceField()
    points = forms.IntegerField(label="Blood taken", min_value=1, max_value=100)
    count = forms.IntegerField(
        label="How many", min_value=1, max_value=100, initial=1, help_text="Of animals or bags."
    )
    holds = forms.IntegerField(
        label="This body holds",
        min_value=1,
        max_value=100,
        required=False,
        help_text="Optional. In place of the table's figure.",
    )
    carried = NameField(
        label="What the blood carried",
        max_length=100,
        required=False,
        help_text="Optional. Drink, a drug, a fever.",
    )
    nights = forms.IntegerField(
        label="Nights that it lasts", min_value=1, max_value=365, help_text="Counting tonight."
    )
    death = forms.ChoiceField(
        label="If the vessel is a person",
        widget=forms.RadioSelect,
        initial="lives",
        choices=[("lives", "The vessel lives"), *KILLINGS],
    )

    def __init__(self, data: QueryDict | None, reader: Member, room: int) -> None:
        rule = reader.chronicle.book.blood
        points = max(min(rule.safe_drink, room), 1)
        super().__init__(data, initial={"points": points, "nights": rule.carried_nights})
        self.fields["vessel"] = forms.ChoiceField(
            choices=[(name, f"{name} ({plain(each.blood)})") for name, each in rule.vessels.items()]
        )
        self.fields["points"].help_text = f"A person can spare {rule.safe_drink}."
        if not reader.runs_scenes:
            del self.fields["holds"]

    @property
    def meal(self) -> Meal:
        given = dict(self.cleaned_data)
        death = given.pop("death")
        return Meal(**given, kills=death != "lives", planned=death == "planned")


class DamageForm(forms.Form):
    kind = forms.ChoiceField(
        choices=choices(*DAMAGE), widget=forms.RadioSelect({"class": "in-a-row"}), initial="lethal"
    )
    levels = forms.IntegerField(
        min_value=1, max_value=50, initial=1, help_text="What is left after soaking and halving."
    )
    knowing = forms.BooleanField(label="Go on, even past a full track", required=False)


class GiveForm(forms.Form):
    points = forms.IntegerField(label="Blood", min_value=1, max_value=100, initial=1)
    scene = scene_field("Where and how. Both players can read it.")
    to_ghoul = forms.BooleanField(label="To make or renew a ghoul", required=False)
    at_once = forms.BooleanField(label="It is already drunk: ask nobody", required=False)
    death = death_field("If it is already drunk", "The donor lives")

    def __init__(self, data: QueryDict | None, reader: Member, giver: Character) -> None:
        super().__init__(data)
        self.fields = {"taker": OtherCharacter(reader, giver, label="To"), **self.fields}
        if not reader.runs_scenes:
            del self.fields["at_once"]
        if not giver.is_vampire:
            del self.fields["to_ghoul"]
        if giver.is_vampire or not reader.runs_scenes:
            del self.fields["death"]


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=choices("accept", "refuse", "withdraw"))
    death = death_field("If she drinks", "She has not decided to kill")
    reason = NameField(
        max_length=200,
        required=False,
        help_text="Both players can read it. It is needed to answer in a player's place.",
    )


class BondForm(ReasonForm):
    steps = forms.IntegerField(min_value=0, max_value=10, help_text="0 breaks the bond.")
    was = forms.IntegerField(widget=forms.HiddenInput)


class NewBondForm(BondForm):
    def __init__(self, data: QueryDict | None, reader: Member, thrall: Character) -> None:
        super().__init__(data, initial={"was": 0, "steps": 1})
        self.fields = {"regnant": OtherCharacter(reader, thrall, label="Bound to"), **self.fields}
        self.fields[
            "steps"
        ].help_text = f"{reader.chronicle.book.blood.bond_drinks} is a full bond."


class GhoulForm(forms.Form):
    name = NameField(help_text="A mortal or an animal without a sheet.")
    scene = scene_field()


class RenewalForm(forms.Form):
    scene = scene_field()
