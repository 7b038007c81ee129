"""Everything worth a look, gathered under its entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from chronicle.figures import listed
from chronicle.journal.display import Stored
from chronicle.journal.models import MARKED
from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Entry, Line, Member
from desk.audit.stories import Story, columns, tell
from desk.checks.awards import (
    awards_over_the_cap,
    awards_without_a_check_in,
    duplicate_awards,
    duplicate_grants,
)
from desk.checks.finding import Concern, Finding
from desk.checks.hindsight import Hindsight
from desk.checks.prices import prices_off_the_book
from desk.checks.seats import overfilled_seats
from sheets.characters.reading import withdrawn_ids

# XP with what it buys, and status with what gives and costs it.
XP = (Kind.XP, Kind.TRAIT, Kind.INFLUENCE)
STATUS = (Kind.STATUS, Kind.OFFICE, Kind.BOON)
AUDITED = (*XP, *STATUS)
FINDERS = (
    duplicate_awards,
    duplicate_grants,
    awards_over_the_cap,
    awards_without_a_check_in,
    prices_off_the_book,
    overfilled_seats,
)
FLAGS = ("override", "own_character", "reverses", "actor", "role", "detail")
FEW_LINES = 4
FEW_FINDINGS = 6


@dataclass(frozen=True)
class Item:
    entry_id: int
    findings: list[Finding]
    characters: frozenset[int]

    @property
    def concerns(self) -> set[Concern]:
        return {each.concern for each in self.findings}


@dataclass(frozen=True)
class Shown:
    story: Story
    findings: list[Finding]
    more_findings: int
    more_lines: int


def worth_a_look(reader: Member, lines: QuerySet[Line]) -> list[Item]:
    """Newest first, of the entries that wrote any of these lines."""
    then = Hindsight(reader.chronicle)
    then.names |= dict.fromkeys(reader.shut_out_of, "someone you are shut out of")
    found: dict[int, list[Finding]] = defaultdict(list)
    for finder in FINDERS:
        for finding in finder(then):
            found[finding.entry_id].append(finding)
    marked = Entry.objects.filter(MARKED, chronicle_id=reader.chronicle_id)
    flags = {entry.pk: entry for entry in marked.only(*FLAGS)}
    touched: dict[int, set[int]] = defaultdict(set)
    lines = lines.exclude(character_id__in=withdrawn_ids(reader.chronicle_id))
    pairs = lines.filter(entry_id__in=[*flags, *found]).values_list("entry_id", "character_id")
    for entry_id, whose in pairs.distinct():
        touched[entry_id].update([whose] if whose else ())
    items = []
    for entry_id, characters in sorted(touched.items(), reverse=True):
        hers = [each for each in found[entry_id] if each.character_id in characters]
        whole = list(_flagged(then, flags[entry_id], characters)) if entry_id in flags else []
        if whole or hers:
            about = characters if whole else {each.character_id or 0 for each in hers}
            items.append(Item(entry_id, whole + hers, frozenset(about)))
    return items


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


def audited(reader: Member) -> QuerySet[Line]:
    return lines_for(reader).filter(kind__in=AUDITED)


def shown(reader: Member, items: Sequence[Item], lines: QuerySet[Line]) -> list[Shown]:
    """Each with its entry and a few of its lines, those of the characters in question first."""
    rows = defaultdict(list)
    wanted = lines.filter(entry_id__in=[item.entry_id for item in items])
    for line in map(Stored._make, columns(wanted.order_by("routine", "pk"))):
        rows[line.entry_id].append(line)
    few = [line for item in items for line in _telling(item, rows[item.entry_id])]
    stories = {story.entry.pk: story for story in tell(reader, few)}
    return [
        Shown(
            stories[item.entry_id],
            item.findings[:FEW_FINDINGS],
            max(len(item.findings) - FEW_FINDINGS, 0),
            max(len(rows[item.entry_id]) - FEW_LINES, 0),
        )
        for item in items
        if item.entry_id in stories
    ]


def _telling(item: Item, lines: list[Stored]) -> list[Stored]:
    named = {each.character_id for each in item.findings if each.character_id}
    return sorted(lines, key=lambda line: line.character_id not in named)[:FEW_LINES]
