"""Who holds what Status, and the record of how."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from chronicle.models import Chronicle, Line, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from salon.status import queries, rules
from salon.status.models import Act, Lending, Loan, Story
from salon.status.rules import CLAN, NO_CLAN, Mark, Rating, Temporary
from sheets.models import Character, Trait
from sheets.roster.naming import name_for, with_faces


@dataclass(frozen=True)
class Standing:
    character: Character
    # What the reader calls her.
    name: str
    marks: tuple[Mark, ...]
    # Only her own player and staff know it.
    pool: Temporary | None

    @property
    def acknowledged(self) -> bool:
        return self.character.acknowledged

    @property
    def permanent(self) -> int:
        return rules.permanent(self.marks)

    @property
    def unpaid(self) -> int:
        return sum(not mark.paid for mark in self.marks if not mark.clan)

    @property
    def temporary(self) -> int | None:
        return self.pool.total if self.pool else None

    @property
    def traits(self) -> list[str]:
        """The names of what she holds in the sect, with repeats and an office's titles."""
        return [mark.name for mark in self.marks if mark.paid and not mark.clan]

    @property
    def clans(self) -> dict[str, int]:
        return dict(Counter(mark.clan for mark in self.marks if mark.clan and mark.counts))


def standings(chronicle: Chronicle, member: Member) -> dict[int, Standing]:
    """By character id, everyone whom she may know of, the departed too. Five queries."""
    known = Character.rows_of(chronicle.pk)
    known = member.readable(known, Q(revealed=True) | Q(player=member), "pk")
    characters = list(known.order_by("name"))
    clans = clans_of(each for each in characters if each.player_id == member.pk)
    # By chronicle, which costs less than a list of everyone's ids.
    here = Q(chronicle_id=chronicle.pk)
    marks = _marks(characters, queries.ratings(here), queries.honours(here))
    found = _standings(characters, marks, queries.pools(here), queries.loans(here))
    return {each.character.pk: seen_by(member, clans, each) for each in found}


def standing_of(character: Character) -> Standing:
    """The whole truth, for services. Pass it through `seen_by` before showing it."""
    return standings_of([character])[0]


def standings_of(characters: Sequence[Character]) -> list[Standing]:
    if not characters:
        return []
    ids = [each.pk for each in characters]
    return _standings(
        characters, marks_among(characters), queries.pools_of(ids), queries.loans_of(ids)
    )


def marks_of(character: Character) -> list[Mark]:
    return marks_among([character])[character.pk]


def marks_among(characters: Sequence[Character]) -> dict[int, list[Mark]]:
    ids = [each.pk for each in characters]
    return _marks(characters, queries.ratings_of(ids), queries.honours_of(ids)) if ids else {}


def permanent_of(character: Character, clan: str = "") -> int:
    return rules.permanent(marks_of(character), clan)


def temporary_of(character: Character) -> Temporary:
    pool = standing_of(character).pool
    assert pool
    return pool


def lendable(lender: Character) -> list[str]:
    """The names of her traits that are not out on loan, newest first."""
    held = [mark.name for mark in reversed(marks_of(lender)) if mark.counts and not mark.clan]
    out = Loan.objects.filter(lender=lender, state=Lending.OUT)
    return rules.unlent(held, out.values_list("name", flat=True))


def clans_of(characters: Iterable[Character]) -> set[str]:
    """The clans whose Status the player of these characters may see."""
    return {each.clan for each in characters if each.clan and not each.is_gone} - {NO_CLAN}


def seen_by(member: Member, clans: Collection[str], standing: Standing) -> Standing:
    character = standing.character
    if member.oversees(character.pk) or character.player_id == member.pk:
        return standing
    marks = tuple(mark for mark in standing.marks if not mark.clan or mark.clan in clans)
    return replace(standing, name=name_for(member, character), marks=marks, pool=None)


def _standings(
    characters: Sequence[Character],
    marks: dict[int, list[Mark]],
    kept: Iterable[Any],
    out: Iterable[Any],
) -> list[Standing]:
    pools, loans = {pk: (given, spent) for pk, given, spent in kept}, list(out)
    lent, borrowed = Counter(pk for pk, _ in loans), Counter(pk for _, pk in loans)
    found = []
    for each in characters:
        given, spent = pools.get(each.pk, (0, 0))
        held = rules.permanent(marks[each.pk])
        pool = Temporary(held, given, spent, lent[each.pk], borrowed[each.pk])
        found.append(Standing(each, each.name, tuple(marks[each.pk]), pool))
    return found


def _marks(
    characters: Sequence[Character], rated: Iterable[Any], honours: Iterable[Any]
) -> dict[int, list[Mark]]:
    clans = {each.pk: each.clan or NO_CLAN for each in characters}
    ratings, recorded = defaultdict(list), defaultdict(list)
    for pk, her, group, name, paid, earned in rated:
        clan = clans.get(her, NO_CLAN) if group == CLAN else ""
        ratings[her].append(Rating(pk, name, clan, paid, earned))
    for her, *mark in honours:
        recorded[her].append(Mark(*mark))
    return {
        each.pk: rules.lay_out(ratings[each.pk], recorded[each.pk], each.acknowledged)
        for each in characters
    }


def acts(chronicle_id: int) -> QuerySet[Any]:
    """Every act, unfiltered, with both characters and `entry_id`, in one query."""
    born = Line.objects.filter(subject=Act.subject, subject_id=OuterRef("pk"), born__isnull=False)
    found: QuerySet[Any] = Act.rows_of(chronicle_id).annotate(
        entry_id=Subquery(born.values("entry_id")[:1])
    )
    return with_faces(found, "character", "by")


def bare_changes_to(character_id: int) -> QuerySet[Line]:
    """Lines that moved her Status with no act behind them: a new sheet, an edit, a purchase."""
    lines = Line.objects.filter(character_id=character_id, kind="status")
    acted = Line.objects.filter(entry=OuterRef("entry"), subject=Act.subject)
    return lines.filter(~Exists(acted), subject__in=(Trait.subject, Character.subject))


def current_session(chronicle_id: int) -> Story | None:
    return next(iter(_latest_session(chronicle_id)), None)


@written_once
def _latest_session(chronicle_id: int) -> Rows:
    return Story.objects.filter(chronicle_id=chronicle_id, begun=True).order_by("-pk")[:1]


def current_story(chronicle_id: int) -> Story | None:
    return next(iter(_latest_story(chronicle_id)), None)


@written_once
def _latest_story(chronicle_id: int) -> Rows:
    stories = Story.objects.filter(chronicle_id=chronicle_id, begun=True, new_story=True)
    return stories.order_by("-pk")[:1]


def gained_this_story(character: Character, clan: str = "") -> int:
    story = current_story(character.chronicle_id)
    return sum(
        (in_clan and scope == clan if clan else not in_clan)
        and (not story or (session_id or 0) >= story.pk)
        for in_clan, scope, session_id in _limited_gains(character.pk)
    )


@written_once
def _limited_gains(character_id: int) -> Rows:
    gains = Act.objects.filter(character_id=character_id, stands=True, limited=True)
    return gains.values_list("in_clan", "scope", "session_id")
