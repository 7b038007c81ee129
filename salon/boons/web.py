"""Who owes whom: the outstanding boons that a reader may know of, added up."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from chronicle.models import Member
from salon.boons import rules, seeing
from salon.boons.rules import Side, Stage
from sheets.models import Character
from sheets.roster.naming import name_for


class Person(NamedTuple):
    name: str
    # Nothing, for those who are not one known character.
    pk: int = 0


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


@dataclass
class Tally:
    """Several boons."""

    threads: list[Thread] = field(default_factory=list)

    @property
    def worth(self) -> int:
        return sum(thread.worth for thread in self.threads)

    @property
    def broken(self) -> int:
        return sum(thread.broken for thread in self.threads)

    @property
    def private(self) -> int:
        return sum(thread.private for thread in self.threads)

    @property
    def ranks(self) -> str:
        dearest_first = sorted(self.threads, key=lambda thread: -thread.worth)
        counts = Counter(thread.rank for thread in dearest_first)
        return ", ".join(f"{count} {rank}" for rank, count in counts.items())


def threads_for(reader: Member, around: Character | None = None) -> list[Thread]:
    boons = seeing.readable(reader).filter(stage__in=rules.OUTSTANDING)
    boons = boons.exclude(seeing.gone(reader, Side.DEBTOR) | seeing.gone(reader, Side.CREDITOR))
    if around:
        boons = boons.filter(Q(debtor=around) | Q(creditor=around))
    known = seeing.known_characters(reader).only("name", "known_as", "revealed", "player_id")
    people = {each.pk: Person(name_for(reader, each), each.pk) for each in known}
    book = reader.chronicle.book.boons
    columns = boons.order_by("pk").values_list("debtor", "creditor", "rank", "stage", "registered")
    return [
        Thread(
            people.get(debtor, UNKNOWN),
            people.get(creditor, UNKNOWN),
            rank,
            rules.worth(book, rank),
            stage == Stage.BROKEN,
            not registered,
        )
        for debtor, creditor, rank, stage, registered in columns
    ]


def largest(threads: Iterable[Thread], side: Side) -> list[tuple[Person, Tally]]:
    """Everyone on that side of these boons, the most deeply involved first."""
    tallies: dict[Person, Tally] = defaultdict(Tally)
    for thread in threads:
        tallies[getattr(thread, side)].threads.append(thread)
    return sorted(tallies.items(), key=lambda each: (-each[1].worth, each[0]))


def pairs(threads: Iterable[Thread]) -> list[tuple[Person, Person, Tally]]:
    tallies: dict[tuple[Person, Person], Tally] = defaultdict(Tally)
    for thread in threads:
        tallies[thread.debtor, thread.creditor].threads.append(thread)
    found = [(debtor, creditor, tally) for (debtor, creditor), tally in tallies.items()]
    return sorted(found, key=lambda each: (-each[2].worth, each[:2]))
