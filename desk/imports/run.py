"""One pass over a cargo. A preview is the same pass, rolled back."""

import hashlib
import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Model

from chronicle.journal.writing import Actor, OpenEntry
from chronicle.models import Member
from sheets.models import Character

ACTION = "import.file"
ADDED, CHANGED, UNCHANGED, SKIPPED, CONFLICT = (
    "added",
    "changed",
    "unchanged",
    "skipped",
    "conflict",
)


class Finding(NamedTuple):
    """One row of the report."""

    outcome: str
    kind: str
    what: str
    how: str = ""
    # What a storyteller ticks to choose otherwise.
    key: str = ""


def folded(name: str) -> str:
    """A name as it is matched: without regard to case, spacing or how accents are composed."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def wording(row: Model) -> str:
    """What staff can rewrite in a plot or a note, so that an undo can tell if they have."""
    return digest(*(str(getattr(row, name, "")) for name in ("name", "summary", "state", "text")))


class Run:
    def __init__(
        self,
        actor: Actor,
        entry: OpenEntry,
        known: Iterable[str] = (),
        ticked: Collection[str] = (),
    ) -> None:
        self.ticked = ticked
        self.actor = actor
        self.member = actor if isinstance(actor, Member) else None
        self.entry = entry
        self.chronicle = entry.chronicle
        self.findings: list[Finding] = []
        self.fingerprints: list[str] = []
        self.rows: list[Model] = []
        self._known = set(known)
        ids = Character.rows_of(self.chronicle.pk).order_by("-pk").values_list("pk", flat=True)
        self.cast = {each.pk: each for each in entry.load_all(Character, ids)}
        self._named = {folded(each.name): each for each in self.cast.values()}

    def character(self, name: str) -> Character | None:
        """Whoever the file means by that name, unless the storyteller is shut out of her."""
        found = self.bearer(name)
        return found if found and self.oversees(found) else None

    def bearer(self, name: str) -> Character | None:
        return self._named.get(folded(name))

    def oversees(self, character: Character) -> bool:
        return not self.member or self.member.oversees(character.pk)

    def call(self, name: str, character: Character) -> None:
        self._named[folded(name)] = self.cast[character.pk] = character

    def added(self, kind: str, what: str, how: str = "") -> None:
        self.findings.append(Finding(ADDED, kind, what, how))

    def changed(self, kind: str, what: str, how: str) -> None:
        self.findings.append(Finding(CHANGED, kind, what, how))

    def unchanged(self, kind: str, what: str) -> None:
        self.findings.append(Finding(UNCHANGED, kind, what))

    def skipped(self, what: str, why: str) -> None:
        self.findings.append(Finding(SKIPPED, "", what, why))

    def offer(self, kind: str, what: str, how: str, *about: object) -> bool:
        """Something that happens only if she ticks it. A tick lapses if `about` has changed."""
        key = digest(*about)[:10]
        if key in self.ticked:
            return True
        self.findings.append(Finding(CONFLICT, kind, what, how, key))
        return False

    def has_met(self, kind: str, key: object) -> bool:
        return digest(kind, key) in self._known

    def is_new(self, kind: str, key: object) -> bool:
        """True only the first time that a standing import meets this. `key` is told by its repr."""
        mark = digest(kind, key)
        if mark in self._known:
            return False
        self._known.add(mark)
        self.fingerprints.append(mark)
        return True

    def made(self, row: Model) -> None:
        """A row outside the journal, which an undo deletes. Those made last go first."""
        self.rows.append(row)
