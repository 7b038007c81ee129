from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.figures import plain
from chronicle.models import Chronicle, Member
from chronicle.web.forms import DayField, ProseField, ReasonForm, offer
from chronicle.web.paging import number
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.experience.services import LARGEST_AWARD, today
from sheets.models import Character
from sheets.roster.listing import UNPLAYED


class XpField(forms.DecimalField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            decimal_places=2,
            error_messages={
                "invalid": "Write XP as a number, such as 2 or 1.5.",
                "min_value": "The least is %(limit_value)s.",
                "max_value": "The most is %(limit_value)s.",
            },
            **kwargs,
        )


class TickedField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def clean(self, value: Any) -> Any:
        # SQLite raises an error when asked about an id too large for it to hold.
        if any(number(pk) is None for pk in value or ()):
            raise forms.ValidationError(self.error_messages["invalid_choice"])
        return super().clean(value)


class AwardForm(ReasonForm):
    characters = TickedField(
        Character.objects.none(),
        error_messages={
            "required": "Tick at least one character.",
            "invalid_choice": "One of those characters is no longer in play here.",
        },
    )
    all_played = forms.BooleanField(label="Every player's character, listed or not", required=False)
    amount = XpField(label="XP for each", min_value=Decimal("0.01"), max_value=LARGEST_AWARD)
    category = forms.ChoiceField()
    earned_on = DayField(label="Earned on", help_text="The real date, not the chronicle's.")
    past_cap = forms.ChoiceField(
        label="If it passes the monthly cap",
        required=False,
        choices=[
            ("refuse", "Stop and tell me"),
            ("trim", "Give each only what fits"),
            ("override", "Override the cap"),
        ],
    )

    def __init__(self, data: QueryDict | None, storyteller: Member) -> None:
        chronicle = storyteller.chronicle
        super().__init__(data, initial={"earned_on": today(chronicle)})
        characters, category = self.fields["characters"], self.fields["category"]
        assert isinstance(characters, forms.ModelChoiceField)
        assert isinstance(category, forms.ChoiceField)
        self.eligible = characters_for(storyteller).exclude(state__in=GONE).filter(visiting=False)
        characters.queryset = self.eligible
        characters.required = not self["all_played"].data
        category.choices = [(name, name) for name in chronicle.book.experience.categories]
        if (most := chronicle.book.advancement.monthly_cap) is None:
            del self.fields["past_cap"]
        else:
            self.fields["past_cap"].help_text = f"The cap is {plain(most)} XP a month."

    def terms(self) -> list[forms.BoundField]:
        whom = ("characters", "all_played")
        return [field for field in self.visible_fields() if field.name not in whom]

    @property
    def chosen(self) -> list[Character]:
        played = self.eligible.exclude(UNPLAYED) if self.cleaned_data["all_played"] else ()
        return list(dict.fromkeys((*self.cleaned_data["characters"], *played)))

    def clean(self) -> None:
        if not self.errors and not self.chosen:
            self.add_error("characters", "No player has a character in play. Tick someone.")


class ClaimForm(forms.Form):
    amount = XpField(label="XP", min_value=Decimal("0.01"), max_value=LARGEST_AWARD)
    category = forms.ChoiceField()
    earned_on = DayField(
        label="Real date it was earned",
        help_text="The day you played, by your own calendar. Not the game's date in the header.",
    )
    note = ProseField(label="What it is for", max_length=500)

    def __init__(self, data: QueryDict | None, chronicle: Chronicle) -> None:
        super().__init__(data, initial={"earned_on": today(chronicle)})
        offer(self, "category", [(name, name) for name in chronicle.book.experience.categories])
