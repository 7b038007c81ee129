"""Approving many requests at one press. Each is its own entry, so each can be reversed alone."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms

from chronicle.figures import counted
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.experience.claims import approve_claim
from sheets.purchases.models import Claim, Purchase
from sheets.purchases.services import approve

MOST = 100
REASONS_GIVEN = 3
# A purchase and the price shown for it, as p12:7, or a claim, as c3.
TICK = re.compile(r"p(\d{1,15}):(\d{1,6})|c(\d{1,15})", re.ASCII)


class Tick(NamedTuple):
    pk: int
    # None for a claim.
    price: int | None


class TicksField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Tick]:
        found = [match for each in value or () if (match := TICK.fullmatch(each))]
        if len(found) != len(value or ()) or len(found) > MOST:
            raise forms.ValidationError("This form is out of date. Reload the page.")
        ticks = (Tick(int(m[1]), int(m[2])) if m[1] else Tick(int(m[3]), None) for m in found)
        return list(dict.fromkeys(ticks))


class QueueForm(forms.Form):
    ticked = TicksField(required=False)
    # A request's own button approves it alone, whatever else is ticked.
    only = TicksField(required=False)

    @property
    def chosen(self) -> list[Tick]:
        return list(self.cleaned_data["only"] or self.cleaned_data["ticked"])


def approve_all(storyteller: Member, ticks: Sequence[Tick]) -> str:
    """Approve those that can be, and say what became of the rest."""
    if not ticks:
        raise Refusal("Tick at least one request.")
    approved, refused = [], []
    for tick in ticks:
        model = Claim if tick.price is None else Purchase
        asked = storyteller.sift(model.rows_of(storyteller.chronicle_id)).filter(pk=tick.pk).first()
        if not asked:
            raise Refusal("One of those requests is not in this chronicle. Reload the page.")
        try:
            if tick.price is None:
                approve_claim(storyteller, asked)
            else:
                approve(storyteller, asked, price=tick.price)
            approved.append(f"Approved for {asked.character}: {asked}.")
        except Refusal as refusal:
            refused.append(f"{asked.character}: {refusal}")
    why_not = " ".join(refused[:REASONS_GIVEN])
    if not approved:
        raise Refusal(why_not)
    said = approved[0] if len(ticks) == 1 else f"Approved {counted(len(approved), 'request')}."
    return f"{said} {len(refused)} could not be. {why_not}" if refused else said
