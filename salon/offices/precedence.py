"""The order of precedence a page at a time. Only those on the page are sorted or loaded whole."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from chronicle.models import Member
from salon.offices import rules
from salon.offices.models import Term
from salon.status.reading import marks_among
from salon.status.rules import SECT, is_named
from sheets.models import Character, Trait
from sheets.roster.naming import ABOUT, FACE

# Her id, true name, public name if it differs, claimed clan, Acknowledgment and player.
Face = tuple[int, str, str, str, bool, int | None]


class Row(NamedTuple):
    number: int | None
    pk: int
    name: str
    public_name: str
    clan: str
    acknowledged: bool
    is_hers: bool
    permanent: int
    offices: Sequence[Term]
    # Only where the rulebook names them.
    traits: Sequence[str]


def claimed_clans(member: Member) -> list[str]:
    in_town = Character.rows_of(member.chronicle_id).filter(ABOUT)
    return list(in_town.values_list("claimed_clan", flat=True).distinct())


class Order:
    """Everyone in town, ranked by public faces alone, so the order is the same for all."""

    def __init__(self, member: Member, terms: Sequence[Term]) -> None:
        self.member, self.book = member, member.chronicle.book
        self.terms: dict[int, list[Term]] = defaultdict(list)
        for term in terms:
            self.terms[term.character_id].append(term)
        self.offices = {
            pk: rules.highest_office(self.book, (term.office for term in hers))
            for pk, hers in self.terms.items()
        }
        self.ratings = Trait.objects.filter(chronicle_id=member.chronicle_id, group=SECT)
        self.permanent: dict[int, int] = defaultdict(int)
        for pk, rating in self.ratings.values_list("character_id", "rating"):
            self.permanent[pk] += rating
        town = Character.rows_of(member.chronicle_id).filter(ABOUT)
        faces = town.values_list("pk", "name", "known_as", "claimed_clan", "acknowledged", "player")
        alike: dict[tuple[bool, int, int], list[Face]] = defaultdict(list)
        for her in faces:
            pk = her[0]
            alike[her[4], self.permanent[pk], self.offices.get(pk, rules.NO_OFFICE)].append(her)
        self.clans = {her[3] for her in faces}
        self.equals: dict[rules.Claim, list[Face]] = defaultdict(list)
        for grounds, these in alike.items():
            self.equals[rules.claim_of(self.book, *grounds)] += these
        counts = {claim: len(these) for claim, these in self.equals.items()}
        self.places = rules.places_of(counts)
        self.placed = sum(count for claim, count in counts.items() if not claim.unplaced)

    def place_of(self, her: Character) -> int | None:
        return self._place(her.pk, her.acknowledged) if her.revealed else None

    def _place(self, pk: int, acknowledged: bool) -> int | None:
        office = self.offices.get(pk, rules.NO_OFFICE)
        return self.places.get(rules.claim_of(self.book, acknowledged, self.permanent[pk], office))

    def leading(self, count: int, words: str = "") -> list[Face]:
        """At least the first `count` of those who match, in order."""
        wanted, found = words.casefold().split(), list[Face]()
        traits: dict[int, list[str]] = defaultdict(list)
        if wanted and is_named(self.book):
            for pk, name in self.ratings.filter(rating__gt=0).values_list("character_id", "name"):
                traits[pk].append(name)

        def matches(her: Face) -> bool:
            known = (self._name(her), her[3], *traits[her[0]], *self.terms.get(her[0], ()))
            text = " ".join(map(str, known)).casefold()
            return all(word in text for word in wanted)

        for claim in sorted(self.equals):
            if len(found) >= count:
                break
            these = filter(matches, self.equals[claim]) if wanted else self.equals[claim]
            found += sorted(these, key=lambda her: ((her[2] or her[1]).casefold(), her[0]))
        return found

    def whole(self) -> list[Row]:
        return self.rows(self.leading(sum(map(len, self.equals.values()))))

    def _name(self, her: Face) -> str:
        pk, name, known_as, _, _, player = her
        return name if player == self.member.pk or self.member.oversees(pk) else known_as or name

    def rows(self, page: Sequence[Face]) -> list[Row]:
        marks = {}
        if is_named(self.book):
            theirs = Character.objects.filter(pk__in=[her[0] for her in page]).only(*FACE)
            marks = marks_among(list(theirs))
        found = []
        for her in page:
            pk, name, known_as, clan, acknowledged, player = her
            found.append(
                Row(
                    self._place(pk, acknowledged),
                    pk,
                    self._name(her),
                    known_as or name,
                    clan,
                    acknowledged,
                    player == self.member.pk,
                    self.permanent[pk],
                    self.terms.get(pk, ()),
                    [mark.name for mark in marks.get(pk, ()) if mark.counts and not mark.clan],
                )
            )
        return found
