"""Who sits where, and how the cards are dealt."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from chronicle.models import Member
from chronicle.rulebooks.chapters.auction import Auction as HouseRules
from karma.auction.rules.deals import AWARDS, COMMENSURATE, COVERAGE, Deal, usual_deal
from karma.cards.rules.deck import DECK
from sheets.models import Character

# A choice is a method and whether it deals Majors only.
WAYS = {
    "minors": (COMMENSURATE, False),
    "majors": (COMMENSURATE, True),
    "awards": (AWARDS, False),
    "coverage": (COVERAGE, False),
}


class Player(NamedTuple):
    member: Member
    characters: list[Character]
    tokens: int


class DealForm(forms.Form):
    way = forms.ChoiceField(label="The deal", choices=[(way, way) for way in WAYS])
    number = forms.IntegerField(
        label="Number",
        required=False,
        min_value=1,
        max_value=len(DECK),
        help_text="Of cards at each table, or of Majors for Minimum Awards. "
        "Leave it empty for the usual number.",
    )

    def __init__(
        self,
        data: QueryDict | None,
        rules: HouseRules,
        players: Sequence[Player],
        *,
        sizes: Sequence[int],
        resting: Collection[int],
        first: int,
    ) -> None:
        """`sizes` seats all but the `resting`, at tables numbered from `first`."""
        usual = next(way for way, (method, _) in WAYS.items() if method == rules.method)
        super().__init__(data, initial={"way": usual})
        self.rules, self.players = rules, players
        places = ((t, seat) for t, size in enumerate(sizes, 1) for seat in range(1, size + 1))
        tables = [(n + 1, f"Table {first + n}") for n in range(len(sizes))]
        for member, characters, _ in players:
            table, seat = (0, None) if member.pk in resting else next(places)
            self.fields[f"table-{member.pk}"] = forms.TypedChoiceField(
                label=f"Table for {member}",
                coerce=int,
                choices=[*tables, (0, "Sits out")],
                initial=table,
                required=False,
            )
            self.fields[f"seat-{member.pk}"] = forms.IntegerField(
                label=f"Seat for {member}", min_value=1, max_value=999, initial=seat, required=False
            )
            self.fields[f"character-{member.pk}"] = forms.TypedChoiceField(
                label=f"Character for {member}",
                coerce=int,
                choices=[(her.pk, her.name) for her in characters],
                initial=characters[0].pk,
                required=False,
            )

    def rows(self) -> list[dict[str, Any]]:
        names = ("table", "seat", "character")
        return [
            {"player": each} | {name: self[f"{name}-{each.member.pk}"] for name in names}
            for each in self.players
        ]

    def clean(self) -> None:
        if not self.errors and not self.tables():
            raise forms.ValidationError("Seat at least one player.")

    def tables(self) -> list[list[Character]]:
        """Each table's characters, in seat order. A tie or an empty seat goes by the list."""
        sent: Mapping[str, Any] = self.cleaned_data
        tables: dict[int, list[Character]] = {}
        for member, characters, _ in sorted(
            self.players, key=lambda each: sent[f"seat-{each.member.pk}"] or 1000
        ):
            if table := sent[f"table-{member.pk}"]:
                # One who has a single character is not asked.
                chosen = sent[f"character-{member.pk}"] or characters[0].pk
                her = next(each for each in characters if each.pk == chosen)
                tables.setdefault(table, []).append(her)
        return [tables[number] for number in sorted(tables)]

    def deal_for(self, players: int) -> Deal:
        method, major = WAYS[self.cleaned_data["way"]]
        if number := self.cleaned_data["number"]:
            return Deal(method, number, major)
        return usual_deal(self.rules, method, players, major=major)
