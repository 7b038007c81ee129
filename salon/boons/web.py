"""Who owes whom: the outstanding boons that a reader may know of, added up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from salon.boons import rules, seeing
from salon.boons.rules import Side, Stage
from sheets.models import Character


class Person(NamedTuple):
    name: str
    # Nothing, for those who are not one known character.
    pk: int = 0


Key = TypeVar("Key", Person, tuple[Person, Person])

# All of them are one, so that a reader cannot even count them.
UNKNOWN = Person("Someone unknown")


class Thread(NamedTuple):
    """One boon."""

    debtor: Person
    creditor: Person
    rank: str
    worth: int
    broken: bool
    private: bool


class Tally(NamedTuple):
    """Several boons."""

    threads: list[Thread]
    worth: int

    @property
    def broken(self) -> int:
        return sum(thread.broken for thread in self.threads)

    @property
    def private(self) -> int:
        return sum(thread.private for thread in self.threads)

    @property
    def all_private(self) -> bool:
        return self.private == len(self.threads)

    @property
    def ranks(self) -> str:
        dearest_first = sorted(self.threads, key=lambda thread: -thread.worth)
        counts = Counter(thread.rank for thread in dearest_first)
        return ", ".join(f"{count} {rank}" for rank, count in counts.items())


def _outstanding(reader: Member) -> QuerySet[Any, Any]:
    """Oldest first. The two ids are each the `pk` of a `Person`."""
    everyone = Character.objects.filter(chronicle_id=reader.chronicle_id)
    # They are few, and a join would be paid for on every boon.
    gone = everyone.filter(seeing.gone(reader))
    boons = seeing.readable(reader).filter(stage__in=rules.OUTSTANDING)
    boons = boons.exclude(debtor__in=gone).exclude(creditor__in=gone).order_by("pk")
    ids = (seeing.known_id(reader, side) for side in Side)
    return boons.values_list(*ids, "rank", "stage", "registered")


every_row = written_once(_outstanding)


@written_once
def _rows_around(reader: Member, pk: int) -> Rows:
    return _outstanding(reader).filter(Q(debtor=pk) | Q(creditor=pk))


def people(reader: Member, ids: Collection[int]) -> dict[int, Person]:
    """By these ids, which are of characters whom she knows, or 0."""
    return dict.fromkeys(ids, UNKNOWN) | {
        pk: Person(name if player == reader.pk or reader.oversees(pk) else known_as or name, pk)
        for pk, name, known_as, player in _names(list(ids))
    }


@planned_once
def _names(ids: list[int]) -> Rows:
    return Character.objects.filter(pk__in=ids).values_list("pk", "name", "known_as", "player")


def threads_of(
    reader: Member, rows: Collection[tuple[Any, ...]], named: Mapping[int, Person]
) -> list[Thread]:
    book = reader.chronicle.book.boons
    worths = {rank: rules.worth(book, rank) for rank in {row[2] for row in rows}}
    return [
        Thread(named[debtor], named[creditor], rank, worths[rank], stage == Stage.BROKEN, not kept)
        for debtor, creditor, rank, stage, kept in rows
    ]


def threads_around(reader: Member, her: Character) -> list[Thread]:
    rows = _rows_around(reader, her.pk)
    return threads_of(reader, rows, people(reader, {pk for row in rows for pk in row[:2]}))


def _tallied(threads: Iterable[Thread], key: Callable[[Thread], Key]) -> list[tuple[Key, Tally]]:
    """The greatest worth first."""
    grouped: dict[Key, list[Thread]] = defaultdict(list)
    for thread in threads:
        grouped[key(thread)].append(thread)
    worth = attrgetter("worth")
    worths = sorted((-sum(map(worth, these)), whose, these) for whose, these in grouped.items())
    return [(whose, Tally(these, -total)) for total, whose, these in worths]


def largest(threads: Iterable[Thread], side: Side) -> list[tuple[Person, Tally]]:
    """Everyone on that side of these boons, the most deeply involved first."""
    return _tallied(threads, attrgetter(side))


def pairs(threads: Iterable[Thread]) -> list[tuple[Person, Person, Tally]]:
    return [(*pair, tally) for pair, tally in _tallied(threads, attrgetter(*Side))]
