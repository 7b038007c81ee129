"""Everything worth a look, gathered under its entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from chronicle.figures import listed
from chronicle.journal.models import MARKED
from chronicle.journal.reading import picked
from chronicle.models import Entry, Line, Member
from chronicle.prepared import Rows
from desk.checks.awards import (
    awards_over_the_cap,
    awards_without_a_check_in,
    duplicate_awards,
    duplicate_grants,
)
from desk.checks.finding import Concern, Finding
from desk.checks.hindsight import Hindsight
from desk.checks.prices import prices_off_the_book
from desk.checks.scope import Scope
from desk.checks.seats import overfilled_seats
from sheets.models import Character

FINDERS = (
    duplicate_awards,
    duplicate_grants,
    awards_over_the_cap,
    awards_without_a_check_in,
    prices_off_the_book,
    overfilled_seats,
)
FLAGS = ("override", "own_character", "reverses", "actor", "role", "detail")


@dataclass(frozen=True)
class Item:
    entry_id: int
    findings: list[Finding]

    @property
    def concerns(self) -> set[Concern]:
        return {each.concern for each in self.findings}

    @property
    def is_whole(self) -> bool:
        """Whether it bears on everyone whom the entry touched."""
        return any(each.character_id is None for each in self.findings)

    @property
    def named(self) -> set[int]:
        return {each.character_id for each in self.findings if each.character_id}


def audited(reader: Member) -> Scope:
    return Scope(reader)


def worth_a_look(reader: Member, scope: Scope) -> list[Item]:
    """Newest first, of the entries that wrote any of these lines."""
    then = Hindsight(reader.chronicle, scope.character_id)
    then.names |= dict.fromkeys(reader.shut_out_of, "someone you are shut out of")
    found: dict[int, list[Finding]] = defaultdict(list)
    for finder in FINDERS:
        for finding in finder(then):
            found[finding.entry_id].append(finding)
    flags = {each.pk: each for each in scope.ask(_marked, reader.chronicle_id) if each.shows}
    wanted = scope.fitting({*flags, *found})
    # An override or a reversal may touch the whole cast, and its sentence names none of them.
    own = {pk for pk, entry in flags.items() if entry.own_character} & wanted
    touched: dict[int, set[int]] = defaultdict(set)
    for entry_id, whose in scope.ask(_touched, [*own, *wanted.intersection(found)]):
        touched[entry_id].update([whose] if whose else ())
    then.recall(whose for pk in own for whose in touched[pk])
    items = []
    for entry_id in sorted(wanted, reverse=True):
        characters = touched[entry_id]
        hers = [each for each in found[entry_id] if each.character_id in characters]
        whole = list(_flagged(then, flags[entry_id], characters)) if entry_id in flags else []
        if whole or hers:
            items.append(Item(entry_id, whole + hers))
    return items


def _marked(lines: QuerySet[Line], chronicle_id: int) -> Rows:
    entries = Entry.objects.filter(MARKED, chronicle_id=chronicle_id).only(*FLAGS)
    return entries.annotate(shows=Exists(_not_withdrawn(lines).filter(entry=OuterRef("pk"))))


def _touched(lines: QuerySet[Line], entry_ids: list[int]) -> Rows:
    theirs = picked(_not_withdrawn(lines), Q(entry_id__in=entry_ids))
    return theirs.values_list("entry_id", "character_id").distinct()


def _not_withdrawn(lines: QuerySet[Line]) -> QuerySet[Line]:
    """Leave out those whom an undone import made."""
    withdrawn = Character._base_manager.filter(pk=OuterRef("character_id"), withdrawn=True)
    return lines.filter(~Exists(withdrawn))


def _flagged(then: Hindsight, entry: Entry, touched: set[int]) -> Iterator[Finding]:
    if entry.override:
        rules = " ".join(entry.detail.get("departures", ())[:3])
        why = (
            f"Staff set a rule aside. {rules}" if rules else "Staff did by hand what no rule gave."
        )
        yield Finding(Concern.OVERRIDE, entry.pk, None, why)
    if entry.own_character:
        own = sorted(
            then.names[pk]
            for pk in touched
            if entry.actor_id in (then.fact(pk, "player_id", entry.pk - n) for n in (0, 1))
        )
        whom = listed(own) or "one of the characters in it"
        why = f"The {entry.role} who did this was playing {whom}."
        yield Finding(Concern.OWN, entry.pk, None, why)
    if entry.reverses_id:
        why = "It undoes an earlier entry."
        yield Finding(Concern.REVERSAL, entry.pk, None, why, entry.reverses_id)


def counts(items: Sequence[Item]) -> Counter[Concern]:
    return Counter(concern for item in items for concern in item.concerns)


def counts_by_character(items: Sequence[Item], scope: Scope) -> Counter[int]:
    """How many of these items, which were found in this scope, bear on each."""
    whole = scope.ask(_entries_each, [item.entry_id for item in items if item.is_whole])
    counted = Counter[int](dict(whole))
    counted.update(pk for item in items if not item.is_whole for pk in item.named)
    return counted


def _entries_each(lines: QuerySet[Line], entry_ids: list[int]) -> Rows:
    theirs = picked(lines, Q(entry_id__in=entry_ids)).values_list("character_id")
    return theirs.annotate(entries=Count("entry_id", distinct=True))
