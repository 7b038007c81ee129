"""Who holds what Status, and the record of how."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from chronicle.models import Chronicle, Line, Member
from salon.status import rules
from salon.status.models import Act, Deed, Hold, Honour, Lending, Loan, Pool, Story
from salon.status.rules import CLAN, NO_CLAN, SECT, Mark, Rating, Temporary
from sheets.models import Character, Trait
from sheets.roster.naming import name_for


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
    found = _standings(characters, Q(chronicle_id=chronicle.pk), Q(chronicle_id=chronicle.pk))
    return {each.character.pk: seen_by(member, clans, each) for each in found}


def standing_of(character: Character) -> Standing:
    """The whole truth, for services. Pass it through `seen_by` before showing it."""
    return standings_of([character])[0]


def standings_of(characters: Sequence[Character]) -> list[Standing]:
    theirs = Q(character__in=characters)
    return _standings(list(characters), theirs, theirs | Q(lender__in=characters))


def marks_of(character: Character) -> list[Mark]:
    return _marks([character], Q(character=character))[character.pk]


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


def _standings(characters: list[Character], whose: Q, whose_loans: Q) -> list[Standing]:
    marks = _marks(characters, whose)
    kept = Pool.objects.filter(whose).values_list("character_id", "given", "spent")
    pools = {pk: (given, spent) for pk, given, spent in kept}
    out = Loan.objects.filter(whose_loans, state=Lending.OUT)
    loans = list(out.values_list("lender_id", "character_id"))
    lent, borrowed = Counter(pk for pk, _ in loans), Counter(pk for _, pk in loans)
    found = []
    for each in characters:
        given, spent = pools.get(each.pk, (0, 0))
        held = rules.permanent(marks[each.pk])
        pool = Temporary(held, given, spent, lent[each.pk], borrowed[each.pk])
        found.append(Standing(each, each.name, tuple(marks[each.pk]), pool))
    return found


def _marks(characters: list[Character], whose: Q) -> dict[int, list[Mark]]:
    clans = {each.pk: each.clan or NO_CLAN for each in characters}
    ratings, recorded = defaultdict(list), defaultdict(list)
    for row in Trait.objects.filter(whose, group__in=(SECT, CLAN)).order_by("pk"):
        clan = clans.get(row.character_id, NO_CLAN) if row.group == CLAN else ""
        ratings[row.character_id].append(Rating(row.pk, row.name, clan, row.rating, row.earned))
    for it in Honour.objects.filter(whose, state=Hold.HELD).order_by("pk"):
        recorded[it.character_id].append(
            Mark(it.name, it.clan, it.pk, it.trait_id, it.was_paid, it.office, it.acknowledges)
        )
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
    return found.select_related("character", "by")


def bare_changes(chronicle_id: int) -> QuerySet[Line]:
    """Lines that moved Status with no act behind them: a new sheet, an edit, a purchase."""
    lines = Line.objects.filter(chronicle_id=chronicle_id, kind="status")
    with_acts = lines.filter(subject=Act.subject).values("entry_id")
    return lines.filter(subject__in=(Trait.subject, Character.subject)).exclude(entry__in=with_acts)


def current_session(chronicle_id: int) -> Story | None:
    return Story.objects.filter(chronicle_id=chronicle_id, begun=True).order_by("pk").last()


def current_story(chronicle_id: int) -> Story | None:
    stories = Story.objects.filter(chronicle_id=chronicle_id, begun=True, new_story=True)
    return stories.order_by("pk").last()


def gained_this_story(character: Character, clan: str = "") -> int:
    gains = Act.objects.filter(character=character, stands=True, limited=True, in_clan=bool(clan))
    if story := current_story(character.chronicle_id):
        gains = gains.filter(session_id__gte=story.pk)
    return (gains.filter(scope=clan) if clan else gains).count()


def grants_this_session(by: Character, to: Character) -> int:
    session = current_session(to.chronicle_id)
    given = Act.objects.filter(character=to, by=by, deed=Deed.GRANTED, change=1, stands=True)
    return given.filter(session=session).count()
