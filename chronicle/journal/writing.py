"""The one door through which game state changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from django.db import transaction

from chronicle import clock
from chronicle.journal.bulk import Draft, insert_lines, update_rows
from chronicle.journal.loading import births_of, ids_where, last_to_set, rows_by_id
from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked, encode
from chronicle.models import Chronicle, Entry, Member, Reliance
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once

Row = TypeVar("Row", bound=Journaled)

SCHEDULE = "schedule"
COMMAND_LINE = "command line"
CLAIM_LINK = "claim link"
MACHINES = {f"The {role}": role for role in (SCHEDULE, COMMAND_LINE, CLAIM_LINK)}
SHUT_OUT = (
    "That would touch a character whom you are shut out of. Leave it to other staff, or switch "
    "to a player's view if it is your own character's doing."
)


@dataclass(frozen=True)
class Machine:
    """An actor that is not a member: the schedule, or whoever runs a command on the server."""

    chronicle_id: int
    role: str = COMMAND_LINE


Actor = Member | Machine


def lock(chronicle_id: int) -> Chronicle:
    """Take the chronicle's one lock until the transaction ends, and read it afresh."""
    # NO KEY lets others go on inserting rows that point at the chronicle, such as notes.
    return Chronicle.objects.select_for_update(no_key=True).get(pk=chronicle_id)


class OpenEntry:
    """Changes rows and records a line for each change. `record` is saved on closing."""

    def __init__(self, chronicle: Chronicle, record: Entry) -> None:
        self.chronicle = chronicle
        self.record = record
        # An act such as turning the night, which decides nothing about anyone in particular.
        self.for_everyone = False
        self._drafts: list[Draft] = []
        self._bases: set[int] = set()
        self._changed: dict[tuple[str, int], Journaled] = {}
        self._unsaved: dict[tuple[str, int], set[str]] = {}
        self._routine = self._together = False
        self._loaded: dict[tuple[str, int], Journaled] = {("chronicle", chronicle.pk): chronicle}

    def load(self, row: Row) -> Row:
        """The row as it stands now that the lock is held."""
        return self.load_all(type(row), [row.pk])[0]

    def load_all(self, model: type[Row], ids: Iterable[int]) -> list[Row]:
        keys = [(model.subject, pk) for pk in ids]
        if missing := [key[1] for key in keys if key not in self._loaded]:
            for row in rows_by_id(model, self.chronicle.pk, missing):
                self._loaded[model.subject, row.pk] = row
        rows = [self._loaded.get(key) for key in keys]
        found = [row for row in rows if isinstance(row, model)]
        if len(found) != len(rows):
            raise Refusal(f"That {model._meta.verbose_name} is not in this chronicle.")
        return found

    def find(
        self, model: type[Row], among: Callable[[int], Rows] | None = None, /, **terms: Any
    ) -> list[Row]:
        """Load the rows that fit these filters. The terms must be hashable.

        `among` narrows them first. It takes the chronicle's id, and may only filter by it.
        """
        return self.load_all(model, ids_where(model, among, self.chronicle.pk, terms))

    def create(self, row: Row, *, about: int | None = None) -> Row:
        return self.create_all([row], about=about)[0]

    def create_all(self, rows: Sequence[Row], *, about: int | None = None) -> Sequence[Row]:
        if rows:
            for row in rows:
                row.chronicle_id = self.chronicle.pk
            type(rows[0])._default_manager.bulk_create(rows)
            for row in rows:
                self.record_birth(row, about=about)
        return rows

    def record_birth(self, row: Journaled, *, about: int | None = None) -> None:
        self._loaded[row.subject, row.pk] = row
        described = row.describe(row.lead)
        self._note(row, row.lead, row.blank, described, about or row.concerns(), born=True)

    def set(
        self,
        row: Journaled,
        field: str,
        value: Any,
        *,
        about: int | None = None,
        detail: Any = None,
        described: Tracked | None = None,
    ) -> None:
        """Change a value. An unchanged one leaves no line, unless it carries a detail.

        `about` files the line under a character that the row itself does not name.
        """
        if row.chronicle_id != self.chronicle.pk:
            raise Refusal(f"That {row._meta.verbose_name} is not in this chronicle.")
        before = getattr(row, field)
        if before == value and detail is None:
            return
        setattr(row, field, value)
        described = described or row.describe(field)
        self._note(row, field, before, described, about or row.concerns(), detail=detail)
        self._unsaved.setdefault((row.subject, row.pk), set()).add(field)
        if not self._together:
            self._flush()

    def add(
        self,
        row: Journaled,
        field: str,
        amount: int | Decimal,
        *,
        about: int | None = None,
        detail: Any = None,
    ) -> None:
        self.set(row, field, getattr(row, field) + amount, about=about, detail=detail)

    def depart_from(self, rules: Iterable[str], *, instead: bool = False) -> None:
        """Mark an override of these rules, after any that are noted already or `instead`."""
        noted = () if instead else self.record.detail.get("departures", ())
        self.record.override = True
        self.record.detail["departures"] = [*noted, *rules]

    def rely_on(self, entry_ids: Iterable[int]) -> None:
        self._bases.update(entry_ids)

    def rely_on_births(self, model: type[Journaled], ids: Iterable[int]) -> None:
        """Rely on the entries that created these rows."""
        self.rely_on(births_of(model, ids))

    def rely_on_value(self, row: Journaled, field: str) -> None:
        """Rely on the standing entry that last set this value."""
        self.rely_on(last_to_set(row.pk, subject=row.subject, field=field))

    def changed(self, model: type[Row], field: str | None = None) -> list[Row]:
        """The rows of this model that the entry has changed, in any field or in one."""
        keys = {
            (draft.subject, draft.subject_id)
            for draft in self._drafts
            if field in (None, draft.field)
        }
        return [row for key, row in self._changed.items() if key in keys and isinstance(row, model)]

    @property
    def characters(self) -> frozenset[int]:
        return frozenset(draft.character_id for draft in self._drafts if draft.character_id)

    def openly_touched(self, known: Iterable[Kind] = ()) -> frozenset[int | None]:
        """The characters with a line that their own player may read, or of a kind in `known`."""
        kinds = set(known)
        return frozenset(
            d.character_id for d in self._drafts if d.audience <= Audience.PLAYER or d.kind in kinds
        )

    @contextmanager
    def routine(self) -> Iterator[None]:
        """For changes by the hundred: saved together, and folded away in the audit."""
        outer, self._routine = self._routine, True
        with self.together():
            yield
        self._routine = outer

    @contextmanager
    def together(self) -> Iterator[None]:
        """Save the rows at the end, not one by one. Until then a query sees the old values."""
        outer, self._together = self._together, True
        yield
        self._together = outer
        if not outer:
            self._flush()

    def _note(
        self,
        row: Journaled,
        field: str,
        before: Any,
        described: Tracked,
        character_id: int | None,
        *,
        born: bool = False,
        detail: Any = None,
    ) -> None:
        self._changed[row.subject, row.pk] = row
        label = described.label
        if described.worded:
            label = self.chronicle.book.words.put(label)
        self._drafts.append(
            Draft(
                character_id,
                str(described.kind),
                int(described.audience),
                row.subject,
                row.pk,
                field,
                label[:200],
                self._routine,
                encode(before),
                encode(getattr(row, field)),
                row.snapshot() if born else None,
                detail,
            )
        )

    def _flush(self) -> None:
        update_rows((self._changed[key], fields) for key, fields in self._unsaved.items())
        self._unsaved.clear()

    def close(self) -> None:
        if not self._drafts:
            return
        self.record.title = self.record.title[:200]
        self.record.save()
        insert_lines(self.record.pk, self.chronicle.pk, self._drafts)
        Reliance.objects.bulk_create(
            Reliance(entry=self.record, basis_id=basis) for basis in sorted(self._bases)
        )


_open: ContextVar[OpenEntry | None] = ContextVar("open_entry", default=None)


@contextmanager
def open_entry(
    actor: Actor, action: str, title: str, *, reason: str = "", staff_note: str = ""
) -> Iterator[OpenEntry]:
    """Lock the chronicle and open an entry, or join the one that the caller has open.

    The entry and its changes commit together. One that changes nothing is not kept.
    It may not touch a character whom the actor is shut out of, unless it is `for_everyone`.
    """
    if outer := _open.get():
        if outer.chronicle.pk != actor.chronicle_id:
            raise RuntimeError("An entry cannot span two chronicles.")
        yield outer
        return
    with transaction.atomic():
        chronicle = lock(actor.chronicle_id)
        member = actor if isinstance(actor, Member) else None
        shut = _still_holds_role(member) if member else []
        record = Entry(
            chronicle=chronicle,
            actor=member,
            role=actor.role,
            action=action,
            title=title,
            reason=reason,
            staff_note=staff_note,
            at=clock.now(),
            night=chronicle.night,
        )
        entry = OpenEntry(chronicle, record)
        token = _open.set(entry)
        try:
            yield entry
        finally:
            _open.reset(token)
        if shut and not entry.for_everyone and not entry.characters.isdisjoint(shut):
            raise Refusal(SHUT_OUT)
        if record.override and not record.reason.strip():
            raise Refusal("An override needs a reason.")
        entry.close()


def _still_holds_role(member: Member) -> list[int]:
    """Returns the characters whom she is shut out of, now that the lock is held."""
    # The view authorised her before the lock was taken.
    shut: list[int] | None = next(iter(_shut_if_still(member.pk, member.true_role)), None)
    if shut is None:
        raise Refusal("Your role in this chronicle has just changed. Reload the page.")
    return shut if member.is_staff else []


@written_once
def _shut_if_still(member_id: int, role: str) -> Rows:
    still = Member.objects.filter(pk=member_id, role=role, active=True)
    return still.values_list("shut_characters", flat=True)
