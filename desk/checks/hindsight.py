"""The rulebook and the characters as each entry found them, so that it is judged by its own day."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from chronicle.journal.tracking import Kind
from chronicle.models import Chronicle, Line
from chronicle.prepared import Rows
from chronicle.rulebooks.schema import Rulebook
from chronicle.rulebooks.shelf import rulebook
from chronicle.written import planned_once
from sheets.models import Character

FACTS = ("clan", "kind", "player_id")
COLUMNS = ("entry_id", "subject", "subject_id", "field", "after", "born")


class Hindsight:
    """With `only`, the id of a character, nobody else's awards need be looked at."""

    def __init__(self, chronicle: Chronicle, only: int | None = None) -> None:
        self.chronicle, self.only = chronicle, only
        self.names: dict[int, str] = dict(_names(chronicle.pk))
        self._past: dict[tuple[str, int, str], list[tuple[int, Any]]] = defaultdict(list)
        self._books: dict[int, Rulebook] = {}
        self._recalled: set[int] = set()
        self._read(_settings(chronicle.pk))

    def recall(self, character_ids: Iterable[int]) -> None:
        """Read the past of these characters in one query, before asking for their facts."""
        wanted = set(character_ids) - self._recalled
        self._recalled |= wanted
        self._read(_sheets(self.chronicle.pk, list(wanted)))

    def book(self, entry_id: int) -> Rulebook:
        since, house_rules = self._at(Chronicle.subject, self.chronicle.pk, "house_rules", entry_id)
        if since not in self._books:
            self._books[since] = rulebook(self.chronicle.rulebook, house_rules)
        return self._books[since]

    def fact(self, character_id: int, name: str, entry_id: int) -> Any:
        """One of `FACTS`, as that entry left it."""
        if character_id not in self._recalled:
            self.recall([character_id])
        return self._at(Character.subject, character_id, name, entry_id)[1]

    def _read(self, lines: Iterable[tuple[Any, ...]]) -> None:
        for entry_id, subject, pk, field, after, born in lines:
            values = born or {field: after}
            for name in values.keys() & {"house_rules", *FACTS}:
                self._past[subject, pk, name].append((entry_id, values[name]))

    def _at(self, subject: str, pk: int, field: str, entry_id: int) -> tuple[int, Any]:
        changes = reversed(self._past[subject, pk, field])
        return next((change for change in changes if change[0] <= entry_id), (0, None))


@planned_once
def _names(chronicle_id: int) -> Rows:
    return Character.every_row_of(chronicle_id).values_list("pk", "name")


@planned_once
def _settings(chronicle_id: int) -> Rows:
    lines = Line.objects.filter(chronicle_id=chronicle_id, kind=Kind.SETTING)
    lines = lines.filter(subject=Chronicle.subject, field__in=("name", "house_rules"))
    return lines.order_by("pk").values_list(*COLUMNS)


@planned_once
def _sheets(chronicle_id: int, character_ids: list[int]) -> Rows:
    lines = Line.objects.filter(
        chronicle_id=chronicle_id, kind=Kind.SHEET, character_id__in=character_ids
    )
    lines = lines.filter(subject=Character.subject, field__in=("name", *FACTS))
    return lines.order_by("pk").values_list(*COLUMNS)
