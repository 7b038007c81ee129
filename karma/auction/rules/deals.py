"""The three ways to deal, what a deal is worth, and how a large game splits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from chronicle.figures import Part, counted
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.auction import Auction as HouseRules
from karma.cards.rules.deck import DECK, MAJORS, MINORS, Card

COMMENSURATE, AWARDS, COVERAGE = "Commensurate Achievement", "Minimum Awards", "Minimum Coverage"
MOST_SEATS = 20


@dataclass(frozen=True)
class Deal:
    method: str
    # Of Majors for Minimum Awards, and otherwise of cards.
    number: int
    # Which half of the deck Commensurate Achievement deals from.
    major: bool = False

    def __str__(self) -> str:
        if self.method == AWARDS:
            return f"{AWARDS}: until {counted(self.number, 'Major shows', 'Majors show')}"
        kind = "card" if self.method == COVERAGE else "Major" if self.major else "Minor"
        return f"{self.method}: {counted(self.number, kind)}"

    @property
    def most(self) -> int:
        if self.method == COVERAGE:
            return len(DECK)
        return len(MAJORS if self.major or self.method == AWARDS else MINORS)


def usual_deal(rules: HouseRules, method: str, players: int, *, major: bool = False) -> Deal:
    numbers = {
        COMMENSURATE: players + rules.commensurate_spare,
        AWARDS: rules.majors,
        COVERAGE: players + rules.spare,
    }
    return Deal(method, min(numbers[method], Deal(method, 1, major).most), major)


def dealt(deal: Deal, shuffled: Sequence[Card]) -> list[Card]:
    if not 1 <= deal.number <= deal.most:
        raise Refusal(f"The number for this deal of {deal.method} is from 1 to {deal.most}.")
    if deal.method == COVERAGE:
        return list(shuffled[: deal.number])
    if deal.method == COMMENSURATE:
        return [card for card in shuffled if card.is_major == deal.major][: deal.number]
    majors = [place for place, card in enumerate(shuffled) if card.is_major]
    return list(shuffled[: majors[deal.number - 1] + 1])


def worth(cards: Iterable[Card], major_worth: int) -> list[Part]:
    """In Minors."""
    kinds = [card.is_major for card in cards]
    majors, minors = kinds.count(True), kinds.count(False)
    terms = (
        Part(f"{counted(majors, 'Major')} at {major_worth}", majors * major_worth),
        Part(f"{counted(minors, 'Minor')} at 1", minors),
    )
    return [term for term in terms if term.amount]


def likely_worth(deal: Deal, major_worth: int) -> int:
    """The mean over all shuffles, to the nearest Minor."""
    if deal.method == COMMENSURATE:
        each = Fraction(major_worth if deal.major else 1)
    elif deal.method == AWARDS:
        # The Majors cut the Minors into one more run than there are Majors.
        each = major_worth + Fraction(len(MINORS), len(MAJORS) + 1)
    else:
        each = Fraction(len(MINORS) + len(MAJORS) * major_worth, len(DECK))
    return round(deal.number * each)


def tables_needed(players: int, seats: int) -> int:
    return max(-(-players // seats), 1)


def even_split(players: int, tables: int) -> list[int]:
    """How many sit at each table."""
    each, over = divmod(players, tables)
    return [each + (table < over) for table in range(tables)]
