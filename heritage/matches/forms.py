from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Member, Role
from chronicle.web.forms import NameField
from chronicle.web.paging import number
from heritage.matches.models import Legacy, Match
from heritage.matches.reading import chairs_of
from heritage.matches.services import LONGEST_NAME

COMPUTER, OPEN = "computer", "open"
OFFERED = 40
PACES = [("slow", "A turn at a time"), ("live", "Live")]
CLANS = [("chosen", "Chosen at the table"), ("dealt", "Dealt at random")]


class LegacyForm(forms.Form):
    name = NameField(label="Name of the legacy", max_length=LONGEST_NAME)


class MatchForm(forms.Form):
    kind = forms.ChoiceField(choices=[("custom", "Custom"), ("campaign", "Campaign")])
    pace = forms.ChoiceField(choices=PACES)
    clans = forms.ChoiceField(choices=CLANS)

    def __init__(
        self,
        data: QueryDict | None,
        me: Member,
        legacy: Legacy,
        last: Match | None,
        asked: QueryDict,
        words: str,
    ) -> None:
        """It offers the last game's table and terms again, or the seats `asked` for in a search."""
        live = last.live if last else legacy.practice
        initial = {
            "kind": "campaign" if last and last.campaign_game else "custom",
            "pace": "live" if live else "slow",
            "clans": "dealt" if last and last.clans_dealt else "chosen",
        }
        super().__init__(data, initial=initial)
        rules = me.chronicle.book.heritage
        self.seat_names = [f"seat{n}" for n in range(2, rules.most_players + 1)]
        earlier = [str(chair.player.member_id) for chair in chairs_of(last)] if last else []
        filled = {
            name: seat
            for name in self.seat_names
            if (seat := (data or asked).get(name)) is not None
        }
        self._invite(me, words, [*earlier, *filled.values()])
        choices: list[Any] = [("", "Nobody"), (COMPUTER, "The computer"), (OPEN, "Open to anyone")]
        if self.members:
            choices += [("Invite", [(pk, str(each)) for pk, each in self.members.items()])]
        usual = [pk if pk in self.members else COMPUTER for pk in earlier if pk != str(me.pk)]
        usual = usual or [OPEN] * (rules.fewest_players - 1)
        for place, name in enumerate(self.seat_names, 2):
            label = f"Player {place}"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        self.initial = initial | dict(zip(self.seat_names, usual, strict=False)) | filled

    def _invite(self, me: Member, words: str, seated: Sequence[str]) -> None:
        """A large chronicle offers the first who match a search, and whoever has a seat."""
        others = Member.objects.filter(chronicle=me.chronicle_id, active=True).exclude(pk=me.pk)
        others = others.exclude(role=Role.AUDITOR).order_by("name", "pk")
        found = list(others.filter(name__icontains=words)[: OFFERED + 1])
        self.words, self.is_cut = words, len(found) > OFFERED or bool(words)
        ids = [0, *(pk for each in seated if (pk := number(each)))]
        found = [*found[:OFFERED], *others.filter(pk__in=ids)]
        self.members = {str(each.pk): each for each in found}

    @property
    def seats(self) -> Sequence[forms.BoundField]:
        return [self[name] for name in self.seat_names]

    @property
    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        taken = [data[name] for name in self.seat_names]
        return {
            "invited": [self.members[each] for each in taken if each in self.members],
            "computers": taken.count(COMPUTER),
            "open_seats": taken.count(OPEN),
            "campaign_game": data["kind"] == "campaign",
            "live": data["pace"] == "live",
            "clans_dealt": data["clans"] == "dealt",
        }


class SeatForm(forms.Form):
    ACTS = ("sit", "decline", "computer", "hand_over", "take_back", "abandon", "again")

    do = forms.ChoiceField(choices=[(each, each) for each in ACTS])
    chair = forms.IntegerField(required=False, min_value=1, max_value=2**62)
