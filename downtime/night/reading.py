"""Past nights, read from the journal."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from chronicle.figures import long_date
from chronicle.journal.reading import lines_to_pick_from
from chronicle.journal.writing import OpenEntry
from chronicle.models import Entry, Member
from downtime.night.cards import Card, load_card
from sheets.models import Character

TURN = "night.turn"


def nights_of(chronicle_id: int) -> QuerySet[Entry]:
    """The entries of the nights that stand."""
    return Entry.objects.filter(chronicle_id=chronicle_id, action=TURN, reversal=None)


def rely_on_tonight(entry: OpenEntry) -> None:
    """An act dated tonight blocks the reversal of the turn that opened it."""
    entry.rely_on(nights_of(entry.chronicle.pk).order_by("-pk").values_list("pk", flat=True)[:1])


def span(first: date, last: date) -> str:
    return long_date(first) if first == last else f"{long_date(first)} to {long_date(last)}"


@dataclass(frozen=True)
class Night:
    entry: Entry
    cards: list[Card]

    @property
    def title(self) -> str:
        return span(self.entry.night, date.fromisoformat(self.entry.detail["last"]))


def card_lines(
    reader: Member, own: Collection[int], entry_ids: Collection[int]
) -> QuerySet[Any, Any]:
    lines = lines_to_pick_from(reader, own).filter(entry_id__in=entry_ids, detail__isnull=False)
    return lines.order_by("id").values_list("entry_id", "character_id", "after", "detail")


def with_cards(entries: Iterable[Entry], lines: Iterable[tuple[Any, ...]]) -> list[Night]:
    nights, lines = {entry.pk: Night(entry, []) for entry in entries}, list(lines)
    named = Character.objects.filter(pk__in={line[1] for line in lines})
    names = dict(named.values_list("pk", "name"))
    for entry_id, character_id, after, stored in lines:
        nights[entry_id].cards.append(load_card(character_id, names[character_id], after, stored))
    return list(nights.values())


def with_own_cards(reader: Member, own: Collection[int], entries: Collection[Entry]) -> list[Night]:
    lines = card_lines(reader, own, [entry.pk for entry in entries])
    return with_cards(entries, lines.filter(character_id__in=own))
