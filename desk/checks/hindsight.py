"""The rulebook and the characters as each entry found them, so that it is judged by its own day."""

from collections import defaultdict
from typing import Any

from chronicle.journal.tracking import Kind
from chronicle.models import Chronicle, Line
from chronicle.rulebooks.schema import Rulebook
from chronicle.rulebooks.shelf import rulebook
from sheets.models import Character

FACTS = ("clan", "kind", "player_id")


class Hindsight:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle = chronicle
        self.names: dict[int, str] = dict(
            Character.every_row_of(chronicle.pk).values_list("pk", "name")
        )
        self._past: dict[tuple[str, int, str], list[tuple[int, Any]]] = defaultdict(list)
        self._books: dict[int, Rulebook] = {}
        lines = Line.objects.filter(
            chronicle=chronicle,
            kind__in=(Kind.SHEET, Kind.SETTING),
            subject__in=(Character.subject, Chronicle.subject),
            field__in=("name", "house_rules", *FACTS),
        )
        columns = ("entry_id", "subject", "subject_id", "field", "after", "born")
        for entry_id, subject, pk, field, after, born in lines.order_by("pk").values_list(*columns):
            values = born or {field: after}
            for name in values.keys() & {"house_rules", *FACTS}:
                self._past[subject, pk, name].append((entry_id, values[name]))

    def book(self, entry_id: int) -> Rulebook:
        since, house_rules = self._at(Chronicle.subject, self.chronicle.pk, "house_rules", entry_id)
        if since not in self._books:
            self._books[since] = rulebook(self.chronicle.rulebook, house_rules)
        return self._books[since]

    def fact(self, character_id: int, name: str, entry_id: int) -> Any:
        """One of `FACTS`, as that entry left it."""
        return self._at(Character.subject, character_id, name, entry_id)[1]

    def _at(self, subject: str, pk: int, field: str, entry_id: int) -> tuple[int, Any]:
        changes = reversed(self._past[subject, pk, field])
        return next((change for change in changes if change[0] <= entry_id), (0, None))
