from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.web.forms import NameField, ReasonForm, offer
from sheets.characters.forms import CharacterField
from sheets.characters.rules import TraitKey
from sheets.diablerie.spoils import Offer
from sheets.rolls.forms import WAYS, HandForm


class BeginForm(ReasonForm):
    def __init__(self, data: QueryDict | None, reader: Member) -> None:
        super().__init__(data)
        self.fields["victim"] = CharacterField(reader, label="The victim")
        self.fields["override"] = forms.BooleanField(
            label="Override the rules",
            required=False,
            help_text="For a victim who is helpless but not incapacitated: staked, say.",
        )
        self.fields["reason"].help_text = "Kept in the journal. The attacker's player can read it."
        self.order_fields(["victim", "override"])


class MoveForm(HandForm):
    despite = NameField(
        label="Reason to go on anyway",
        max_length=500,
        required=False,
        help_text="Marks the move as an override. Only staff read it.",
    )

    def __init__(self, data: QueryDict | None, spoils: Offer | None) -> None:
        super().__init__(data)
        offer(self, "way", ((way, way) for way in (*WAYS, "drain", "drain_all", "stop", "name")))
        self.options = {"/".join(key): key for key in (spoils.options if spoils else ())}
        self.picks = [f"pick{n}" for n in range(spoils.picks if spoils else 0)]
        choices = [("", "Choose…"), *((value, key[1]) for value, key in self.options.items())]
        for n, name in enumerate(self.picks, 1):
            label = f"Point {n}" if len(self.picks) > 1 else "She gains"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices)

    @property
    def pick_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.picks]

    @property
    def chosen(self) -> list[TraitKey]:
        return [self.options[self.cleaned_data[name]] for name in self.picks]


class ElderForm(forms.Form):
    effect = NameField(
        max_length=120, help_text="Her player sees it. Ratings are changed on the sheet itself."
    )
    nights = forms.IntegerField(
        min_value=1, max_value=36500, required=False, help_text="Leave empty until you end it."
    )


class TextsForm(forms.Form):
    discipline = NameField(max_length=60)
