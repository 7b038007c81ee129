from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.figures import dollars
from chronicle.models import Chronicle
from chronicle.web.forms import MoneyField, NameField, SeenField
from sheets.people.models import Hold
from sheets.people.rules import Shape
from sheets.people.services import Card


class PersonForm(forms.Form):
    name = NameField()
    ground = NameField(max_length=120, help_text="The fief, the street or the building.")
    met = NameField(label="Where she met them", max_length=200)
    gets = NameField(label="What they get from it", max_length=200)
    stops = NameField(label="What would make them stop answering", max_length=200)
    seen = SeenField()

    def __init__(
        self,
        data: QueryDict | None,
        chronicle: Chronicle,
        shape: Shape,
        disciplines: list[str],
        card: dict[str, Any] | None,
    ) -> None:
        super().__init__(data, initial={**card, "seen": card} if card else {"hold": Hold.SALARY})
        unwanted = [] if card else ["seen"]
        if not shape.named:
            self.fields["name"].label = "Ground"
            self.fields["name"].help_text = self.fields["ground"].help_text
            unwanted += ["met", "gets", "stops"]
        if not (shape.named and shape.grounded):
            unwanted.append("ground")
        for name in unwanted:
            del self.fields[name]
        if shape.held:
            self._ask_for_the_hold(chronicle, disciplines)

    def _ask_for_the_hold(self, chronicle: Chronicle, disciplines: list[str]) -> None:
        blood = chronicle.book.blood.ghouls.blood
        holds = [
            (Hold.SALARY, "Salary"),
            (Hold.VITAE, f"Vitae: {blood} blood to begin, and the same at each renewal"),
            *([(Hold.DISCIPLINE, "A Discipline")] if disciplines else []),
        ]
        self.fields["hold"] = forms.ChoiceField(
            label="Held by", choices=holds, widget=forms.RadioSelect
        )
        if chronicle.has_holdings:
            least = dollars(chronicle.book.people.least_salary * 100)
            self.fields["salary"] = MoneyField(
                label="Dollars a month",
                required=False,
                help_text=f"At least {least}. Each night takes its share from her purse.",
            )
        if disciplines:
            self.fields["discipline"] = forms.ChoiceField(
                choices=[(name, name) for name in disciplines], required=False
            )

    @property
    def card(self) -> Card:
        return Card(**{name: value for name, value in self.cleaned_data.items() if name != "seen"})


class PartingForm(forms.Form):
    reason = NameField(label="What happened", max_length=200, help_text="Kept in the journal.")
