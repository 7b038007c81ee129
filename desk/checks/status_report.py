"""Everyone's Status at the two ends of a span, and each gain and loss between them.

The figures are replayed from the sheets' lines, and whatever no act of the court accounts for
gets a row of its own. So the rows always add up to the difference.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import QuerySet

from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Line, Member
from desk.checks.marks import standing_marks
from desk.checks.words import Word, words_for
from salon.status.models import Act, Deed
from salon.status.rules import ACKNOWLEDGED, CLAN, SECT
from sheets.models import Character, Trait
from sheets.purchases.earning import ACTS
from sheets.roster.naming import name_for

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


@dataclass
class Account:
    character: Character
    began: Held = field(default_factory=Held)
    ended: Held = field(default_factory=Held)
    moves: list[Move] = field(default_factory=list)


class _Line(NamedTuple):
    entry_id: int
    character_id: int
    subject: str
    subject_id: int
    field: str
    before: Any
    after: Any


def accounts(reader: Member, span: Span, only: Character | None = None) -> list[Account]:
    """By name, with each one's moves oldest first."""
    chronicle_id = reader.chronicle_id
    found = {each.pk: Account(each) for each in Character.rows_of(chronicle_id).order_by("name")}
    lines = lines_for(reader).filter(kind=Kind.STATUS, entry_id__lte=span.through)
    lines = lines.filter(subject__in=(Trait.subject, Character.subject, Act.subject))
    lines = lines.filter(character_id=only.pk) if only else lines
    within = lines.filter(entry_id__gt=span.after)
    marks = standing_marks(chronicle_id).values_list("character_id", "last_entry")
    starts = dict(marks) if span.only_new else {}
    rows = Trait.rows_of(chronicle_id).filter(group__in=(SECT, CLAN))
    traits = {pk: (group, name) for pk, group, name in rows.values_list("pk", "group", "name")}
    wanted = (within | lines.exclude(subject=Act.subject)).order_by("pk")
    touched: dict[tuple[int, int], list[_Line]] = defaultdict(list)
    for line in map(_Line._make, wanted.values_list(*_Line._fields)):
        if not (account := found.get(line.character_id)):
            continue
        _apply(account.ended, line, traits)
        if line.entry_id <= max(span.after, starts.get(line.character_id, 0)):
            _apply(account.began, line, traits)
        else:
            touched[line.entry_id, line.character_id].append(line)
    words, acts = words_for(reader, within), _acts(within)
    names = {pk: name_for(reader, account.character) for pk, account in found.items()}
    for (entry_id, whose), hers in touched.items():
        character = found[whose].character
        found[whose].moves += (
            move if reader.oversees(move.by_id) else move._replace(why="")
            for move in _merged(_moves(words[entry_id], character, hers, acts, traits, names))
        )
    return [found[only.pk]] if only else [found[pk] for pk in found if reader.oversees(pk)]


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


def _moves(
    word: Word,
    character: Character,
    lines: list[_Line],
    acts: dict[int, Any],
    traits: dict[int, tuple[str, str]],
    names: dict[int, str],
) -> Iterator[Move]:
    hers = [acts[line.subject_id] for line in lines if line.subject == Act.subject]
    sign = -1 if word.entry.reverses_id else 1
    accounted: dict[int | None, int] = defaultdict(int)
    for act in hers:
        accounted[act.honour__trait_id] += sign * act.change
        deed, clan = Deed(act.deed).label, act.scope if act.in_clan else ""
        by = names.get(act.by_id, STORYTELLERS)
        move = Move(word, deed, act.name, clan, act.by_id, by, act.right, act.why)._replace(
            change=sign * act.change, temporary=sign * act.temporary, is_temporary=not act.honour_id
        )
        yield _undone(move) if word.entry.reverses_id else move
    changes: dict[int, int] = defaultdict(int)
    for line in lines:
        if (
            line.subject == Trait.subject
            and line.subject_id in traits
            and line.before != line.after
        ):
            changes[line.subject_id] += line.after - line.before
        elif line.subject == Character.subject and not any(a.honour__acknowledges for a in hers):
            move = _bare(word, character, ACKNOWLEDGED, "", 0, names)
            yield move if line.after else move._replace(name=f"No longer {ACKNOWLEDGED}")
    for pk, change in changes.items():
        if pk not in accounted or change != accounted[pk]:
            group, name = traits[pk]
            clan = (character.clan or "Clan") if group == CLAN else ""
            yield _bare(word, character, name, clan, change - accounted[pk], names)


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
        yield first._replace(
            name=", ".join(dict.fromkeys(move.name for move in alike if move.name)),
            change=first.change + sum(move.change for move in rest),
            temporary=first.temporary + sum(move.temporary for move in rest),
        )


def _bare(
    word: Word, character: Character, name: str, clan: str, change: int, names: dict[int, str]
) -> Move:
    deed, right = WITHOUT_AN_ACT.get(
        word.entry.action, ("Put on the sheet", "the storytellers' word")
    )
    by = None
    if court := word.entry.detail.get("court"):
        by = court["by"]
        deed = "Given up" if by == character.pk else ACTS[court["how"]].removesuffix(" by")
        right = "an act of the court"
    giver = "" if word.entry.action == "xp.purchase" else names.get(by or 0, STORYTELLERS)
    move = Move(word, deed, name, clan, by, giver, right, word.entry.reason)
    return (_undone(move) if word.entry.reverses_id else move)._replace(change=change)


def _undone(move: Move) -> Move:
    right = f"reversing entry {move.word.entry.reverses_id}"
    return move._replace(
        deed="Reversed", by_id=None, by=STORYTELLERS, right=right, why=move.word.entry.reason
    )


def _acts(lines: QuerySet[Line]) -> dict[int, Any]:
    acts = Act.objects.filter(pk__in=lines.filter(subject=Act.subject).values("subject_id"))
    columns = acts.values_list(
        *("pk", "deed", "name", "scope", "in_clan", "by_id", "right", "why", "change", "temporary"),
        *("honour_id", "honour__trait_id", "honour__acknowledges"),
        named=True,
    )
    return {act.pk: act for act in columns}
