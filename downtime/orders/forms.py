from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms

from chronicle.figures import counted
from chronicle.rulebooks.makeup import Words
from chronicle.web.forms import DayField, SeenField
from downtime.hunting.rules import WILD
from downtime.orders.outlook import Outlook, Prospect
from downtime.orders.rules import Orders

ANYWHERE = "best"


class OrdersForm(forms.Form):
    followed = forms.BooleanField(label="Feed her when she wakes hungry", required=False)
    level = forms.IntegerField(
        label="Blood level",
        min_value=0,
        help_text="She feeds on waking with this much or less. A higher level leaves more nights "
        "to try again after a miss; a lower one wastes less of the take.",
    )
    ground = forms.ChoiceField(
        label="Ground",
        help_text="Dice and difficulty are tonight's. Difficulty rises as others hunt there.",
        error_messages={"invalid_choice": "That ground is not in the town. Choose from the list."},
    )
    roams = forms.BooleanField(required=False)
    manner = forms.ChoiceField(label="Manner", required=False)
    seen = SeenField()

    def __init__(self, data: Any, outlook: Outlook, *, nearly_dry: int, words: Words) -> None:
        orders = outlook.orders
        ground = WILD if orders.wilderness else orders.fief_id if outlook.ground else ANYWHERE
        super().__init__(data, initial=asdict(orders) | {"ground": ground, "seen": asdict(orders)})
        self.fields["level"].widget.attrs["max"] = max(outlook.capacity - 1, orders.level)
        self.fields["roams"].label = words.put(
            f"At {nearly_dry} blood or less, go wherever the odds are best"
        )
        self.fields["level"].label = words.put("Blood level")
        self.fields["ground"].choices = _grounds(outlook.prospects)  # type: ignore[attr-defined]
        if len(outlook.ways) > 1:
            ways = [("", "Whichever is easier"), *((way.manner, way.label) for way in outlook.ways)]
            self.fields["manner"].choices = ways  # type: ignore[attr-defined]
        else:
            del self.fields["manner"]

    @property
    def orders(self) -> Orders:
        asked = self.cleaned_data
        ground = asked["ground"]
        return Orders(
            asked["followed"],
            asked["level"],
            fief_id=None if ground in (ANYWHERE, WILD) else int(ground),
            wilderness=ground == WILD,
            roams=asked["roams"],
            manner=asked.get("manner", ""),
        )

    @property
    def seen_orders(self) -> Orders:
        return Orders(**self.cleaned_data["seen"])


def _grounds(prospects: Sequence[Prospect]) -> list[tuple[str, Any]]:
    by_district = defaultdict(list)
    for district, plan in prospects:
        ground = plan.ground
        caution = ", poaching" if ground.poaching else ", not expected" if ground.warnings else ""
        label = f"{ground.name}: {counted(plan.count, 'die', 'dice')} at {plan.target}{caution}"
        by_district[district].append((str(ground.fief_id or WILD), label))
    return [(ANYWHERE, "Wherever her odds are best"), *by_district.items()]


class SpanForm(forms.Form):
    first = DayField(label="From", required=False)
    last = DayField(label="To", required=False)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and first > last:
            self.add_error("last", "Choose a night on or after the first.")
