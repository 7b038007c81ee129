"""Everyone's Status at the two ends of a span, and each gain and loss between them.

The figures are replayed from the sheets' lines, and whatever no act of the court accounts for
gets a row of its own. So the rows always add up to the difference.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from chronicle.journal.models import MARKED
from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Entry, Line, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from desk.checks.marks import standing_marks
from desk.checks.words import Word, in_batches, words_for
from salon.status.models import Act, Deed
from salon.status.rules import ACKNOWLEDGED, CLAN, SECT
from sheets.characters.reading import characters_for
from sheets.models import Character, Trait
from sheets.purchases.earning import ACTS
from sheets.roster.naming import FACE, name_for

STORYTELLERS = "The storytellers"
# What happened, and by what right, where no act of the court says.
WITHOUT_AN_ACT = {
    "sheet.edit": ("Sheet edited", "the storytellers' word"),
    "xp.purchase": ("Paid for", "her own XP"),
    "xp.earn": ("Earned", "the storytellers' word"),
}


@dataclass(frozen=True)
class Span:
    """The entries after one id, through another."""

    after: int
    through: int
    only_new: bool = False


class Step(NamedTuple):
    """A gain or loss before it is put into words, which is enough to count it."""

    entry_id: int
    change: int
    # An act of the court, or else the trait that moved without one.
    act: Any = None
    name: str = ""
    in_clan: bool = False

    @property
    def is_temporary(self) -> bool:
        return self.act is not None and not self.act.honour_id


class Move(NamedTuple):
    word: Word
    deed: str
    name: str
    clan: str
    by_id: int | None
    by: str
    right: str
    why: str
    change: int = 0
    temporary: int = 0
    is_temporary: bool = False

    @property
    def told(self) -> str:
        if not self.by_id:
            return f"By {self.right}"
        # These acts name the one who gained by them.
        to = self.deed in (Deed.CEDED.label, Deed.FORFEITED.label)
        return f"{'To' if to else 'By'} {self.by} ({self.right})"


@dataclass
class Held:
    """Paid and unpaid alike, as an act of the court counts them."""

    traits: Counter[str] = field(default_factory=Counter)
    unpaid: int = 0
    in_clan: int = 0
    acknowledged: bool = False

    @property
    def total(self) -> int:
        return self.traits.total()

    @property
    def names(self) -> list[str]:
        return [name if n == 1 else f"{name} ×{n}" for name, n in sorted(self.traits.items()) if n]

    def __bool__(self) -> bool:
        return bool(self.total or self.in_clan or self.acknowledged)


class Whose(NamedTuple):
    pk: int
    name: str
    clan: str


@dataclass
class Account:
    character: Whose
    began: Held = field(default_factory=Held)
    ended: Held = field(default_factory=Held)
    steps: list[Step] = field(default_factory=list)
    # Empty until `Replay.tell` has put the steps into words.
    moves: list[Move] = field(default_factory=list)


class _Line(NamedTuple):
    entry_id: int
    character_id: int
    subject: str
    subject_id: int
    field: str
    before: Any
    after: Any


class Replay:
    """`accounts` are by name, with each one's steps oldest first.

    They are everyone's, or `only` one character's, or those of the characters with these ids.
    """

    def __init__(
        self, reader: Member, span: Span, only: Character | list[int] | None = None
    ) -> None:
        chronicle_id = reader.chronicle_id
        among = [] if only is None else [only if isinstance(only, list) else [only.pk]]
        found = {row[0]: Account(Whose._make(row)) for row in _cast(reader, *among)}
        starts = dict(_marks(chronicle_id)) if span.only_new else {}
        traits = {pk: (group, name) for pk, group, name in _traits(chronicle_id, *among)}
        touched: dict[tuple[int, int], list[_Line]] = defaultdict(list)
        for line in map(_Line._make, _lines(reader, span.after, span.through, *among)):
            if not (account := found.get(line.character_id)):
                continue
            _apply(account.ended, line, traits)
            if line.entry_id <= max(span.after, starts.get(line.character_id, 0)):
                _apply(account.began, line, traits)
            else:
                touched[line.entry_id, line.character_id].append(line)
        acted = {
            line.subject_id
            for hers in touched.values()
            for line in hers
            if line.subject == Act.subject
        }
        acts = {act.pk: act for ids in in_batches(acted) for act in _acts(ids)}
        reversals = set(_reversals(chronicle_id))
        for (entry_id, whose), hers in touched.items():
            sign = -1 if entry_id in reversals else 1
            found[whose].steps += _steps(entry_id, sign, hers, acts, traits)
        self._reader, self.accounts = reader, list(found.values())

    def tell(self) -> None:
        """Fill in each account's moves."""
        reader, accounts = self._reader, self.accounts
        steps = [step for each in accounts for step in each.steps]
        words = words_for(reader, {step.entry_id for step in steps})
        givers = {step.act.by_id for step in steps if step.act} | {
            court["by"] for word in words.values() if (court := word.entry.detail.get("court"))
        }
        names = {
            each.pk: name_for(reader, each)
            for ids in in_batches({pk or 0 for pk in givers})
            for each in _givers(reader.chronicle_id, ids)
        }
        for account in accounts:
            her = account.character
            account.moves = [
                move if reader.oversees(move.by_id) else move._replace(why="")
                for entry_id, run in groupby(account.steps, attrgetter("entry_id"))
                for move in _merged(_move(words[entry_id], her, step, names) for step in run)
            ]


def status_lines(reader: Member, through: int) -> QuerySet[Line]:
    lines = lines_for(reader).filter(kind=Kind.STATUS, entry_id__lte=through)
    return lines.filter(subject__in=(Trait.subject, Character.subject, Act.subject))


@written_once
def _lines(reader: Member, after: int, through: int, among: list[int] | None = None) -> Rows:
    lines = status_lines(reader, through).filter(Q(entry_id__gt=after) | ~Q(subject=Act.subject))
    lines = lines if among is None else lines.filter(character_id__in=among)
    return lines.order_by("pk").values_list(*_Line._fields)


@written_once
def _cast(reader: Member, among: list[int] | None = None) -> Rows:
    cast = characters_for(reader) if among is None else characters_for(reader).filter(pk__in=among)
    return cast.order_by("name").values_list(*Whose._fields)


@written_once
def _givers(chronicle_id: int, ids: list[int]) -> Rows:
    return Character.rows_of(chronicle_id).filter(pk__in=ids).only(*FACE).order_by()


@written_once
def _reversals(chronicle_id: int) -> Rows:
    marked = Entry.objects.filter(MARKED, chronicle_id=chronicle_id)
    return marked.filter(reverses__isnull=False).values_list("pk", flat=True)


@written_once
def _marks(chronicle_id: int) -> Rows:
    return standing_marks(chronicle_id).values_list("character_id", "last_entry")


@written_once
def _traits(chronicle_id: int, among: list[int] | None = None) -> Rows:
    rows = (
        Trait.rows_of(chronicle_id) if among is None else Trait.objects.filter(character__in=among)
    )
    return rows.filter(group__in=(SECT, CLAN)).values_list("pk", "group", "name")


def _apply(held: Held, line: _Line, traits: dict[int, tuple[str, str]]) -> None:
    if line.subject == Character.subject:
        held.acknowledged = line.after
    elif line.subject == Trait.subject and line.subject_id in traits:
        (group, name), change = traits[line.subject_id], line.after - line.before
        if group == CLAN:
            held.in_clan += change
        else:
            held.traits[name] += change
            held.unpaid += change if line.field == "earned" else 0


def _steps(
    entry_id: int,
    sign: int,
    lines: list[_Line],
    acts: dict[int, Any],
    traits: dict[int, tuple[str, str]],
) -> Iterator[Step]:
    hers = [acts[line.subject_id] for line in lines if line.subject == Act.subject]
    accounted: dict[int | None, int] = defaultdict(int)
    for act in hers:
        accounted[act.honour__trait_id] += sign * act.change
        yield Step(entry_id, sign * act.change, act)
    changes: dict[int, int] = defaultdict(int)
    for line in lines:
        if (
            line.subject == Trait.subject
            and line.subject_id in traits
            and line.before != line.after
        ):
            changes[line.subject_id] += line.after - line.before
        elif line.subject == Character.subject and not any(a.honour__acknowledges for a in hers):
            name = ACKNOWLEDGED if line.after else f"No longer {ACKNOWLEDGED}"
            yield Step(entry_id, 0, name=name)
    for pk, change in changes.items():
        if pk not in accounted or change != accounted[pk]:
            group, name = traits[pk]
            yield Step(entry_id, change - accounted[pk], name=name, in_clan=group == CLAN)


def _move(word: Word, character: Whose, step: Step, names: dict[int, str]) -> Move:
    if (act := step.act) is None:
        clan = (character.clan or "Clan") if step.in_clan else ""
        return _bare(word, character, step.name, clan, step.change, names)
    sign = -1 if word.entry.reverses_id else 1
    deed, clan = Deed(act.deed).label, act.scope if act.in_clan else ""
    by = names.get(act.by_id, STORYTELLERS)
    move = Move(word, deed, act.name, clan, act.by_id, by, act.right, act.why)._replace(
        change=step.change, temporary=sign * act.temporary, is_temporary=step.is_temporary
    )
    return _undone(move) if word.entry.reverses_id else move


def _merged(moves: Iterable[Move]) -> Iterator[Move]:
    """Several traits that came or went together, as with an office or a new sheet, are one move."""

    def manner(move: Move) -> tuple[object, ...]:
        return (
            move.deed,
            move.clan,
            move.by_id,
            move.right,
            move.why,
            move.change < 0,
            move.is_temporary,
        )

    for _, run in groupby(moves, manner):
        first, *rest = alike = list(run)
        if not rest:
            yield first
            continue
        yield first._replace(
            name=", ".join(dict.fromkeys(move.name for move in alike if move.name)),
            change=first.change + sum(move.change for move in rest),
            temporary=first.temporary + sum(move.temporary for move in rest),
        )


def _bare(
    word: Word, character: Whose, name: str, clan: str, change: int, names: dict[int, str]
) -> Move:
    deed, right = WITHOUT_AN_ACT.get(
        word.entry.action, ("Put on the sheet", "the storytellers' word")
    )
    by = None
    if court := word.entry.detail.get("court"):
        by = court["by"]
        deed = "Given up" if by == character.pk else ACTS[court["how"]].removesuffix(" by")
        right = "an act of the court"
    if word.entry.detail.get("in_tokens"):
        right = "her player's tokens"
    giver = "" if word.entry.action == "xp.purchase" else names.get(by or 0, STORYTELLERS)
    move = Move(word, deed, name, clan, by, giver, right, word.entry.reason, change)
    return _undone(move) if word.entry.reverses_id else move


def _undone(move: Move) -> Move:
    right = f"reversing entry {move.word.entry.reverses_id}"
    return move._replace(
        deed="Reversed", by_id=None, by=STORYTELLERS, right=right, why=move.word.entry.reason
    )


@written_once
def _acts(ids: list[int]) -> Rows:
    return Act.objects.filter(pk__in=ids).values_list(
        *("pk", "deed", "name", "scope", "in_clan", "by_id", "right", "why", "change", "temporary"),
        *("honour_id", "honour__trait_id", "honour__acknowledges"),
        named=True,
    )
