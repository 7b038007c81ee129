"""The whole town's boons, added up by id. There may be thousands, so only those shown get names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from chronicle.figures import counted
from chronicle.models import Member
from salon.boons import rules, web
from salon.boons.rules import Side
from salon.boons.web import Person, Tally

IN_A_COLUMN = 8

Pair = tuple[int, int]
Column = list[tuple[Person, int]]


class Others(Person):
    """Everyone who has no place of her own in a column."""


class Bundle(NamedTuple):
    """The boons between two places in the columns."""

    worth: int
    # These are not worked out for a place that stands for everyone else.
    broken: int = 0
    all_private: bool = False


class Summary(NamedTuple):
    # For each side, those most deeply involved, with their worth.
    largest: dict[Side, Column]
    # The same, but where there are more, the last place stands for everyone else.
    columns: dict[Side, Column]
    between: dict[tuple[Person, Person], Bundle]


class Totals:
    """Of the outstanding boons that one reader may know of. Ties go to the older boon."""

    def __init__(self, reader: Member) -> None:
        self._reader, self._rows = reader, web.every_row(reader)
        book = reader.chronicle.book.boons
        worths = defaultdict(int, {rank: rules.worth(book, rank) for rank in rules.ranks(book)})
        owes, owed = defaultdict[int, int](int), defaultdict[int, int](int)
        debts = defaultdict[Pair, int](int)
        for debtor, creditor, rank, _, _ in self._rows:
            worth = worths[rank]
            owes[debtor] += worth
            owed[creditor] += worth
            debts[debtor, creditor] += worth
        self._sides = {Side.DEBTOR: Counter(owes), Side.CREDITOR: Counter(owed)}
        # Each debtor's id with a creditor's, the greatest worth between them first.
        self.debts = sorted(debts.items(), key=itemgetter(1), reverse=True)

    def tallied(self, debts: Sequence[tuple[Pair, int]]) -> list[tuple[Person, Person, Tally]]:
        """These few of the `debts`, in full and in the order given."""
        wanted = {pair for pair, _ in debts}
        debtors = {debtor for debtor, _ in wanted}
        rows = [row for row in self._rows if row[0] in debtors and row[:2] in wanted]
        named = web.people(self._reader, {pk for pair in wanted for pk in pair})
        pairs = web.pairs(web.threads_of(self._reader, rows, named))
        by_ids = {(each[0].pk, each[1].pk): each for each in pairs}
        return [by_ids[pair] for pair, _ in debts]

    def summary(self) -> Summary:
        tops = {side: each.most_common(IN_A_COLUMN) for side, each in self._sides.items()}
        named = web.people(self._reader, {pk for top in tops.values() for pk, _ in top})
        largest = {side: [(named[pk], worth) for pk, worth in tops[side]] for side in Side}
        columns = {side: _folded(largest[side], self._sides[side]) for side in Side}
        return Summary(largest, columns, self._between(*columns.values()))

    def _between(self, debtors: Column, creditors: Column) -> dict[tuple[Person, Person], Bundle]:
        lefts, rights = (
            {her.pk: her for her, _ in column if not isinstance(her, Others)}
            for column in (debtors, creditors)
        )
        rows = [row for row in self._rows if row[0] in lefts and row[1] in rights]
        threads = web.threads_of(self._reader, rows, lefts | rights)
        found = {
            (debtor, creditor): Bundle(tally.worth, tally.broken, tally.all_private)
            for debtor, creditor, tally in web.pairs(threads)
        }
        # Whatever a place has left over is with the last place opposite, which is everyone else.
        for debtor, worth in debtors:
            left = worth - sum(each.worth for pair, each in found.items() if pair[0] == debtor)
            if left and not isinstance(debtor, Others):
                found[debtor, creditors[-1][0]] = Bundle(left)
        for creditor, worth in creditors:
            left = worth - sum(each.worth for pair, each in found.items() if pair[1] == creditor)
            if left:
                found[debtors[-1][0], creditor] = Bundle(left)
        return found


def _folded(largest: Column, everyone: Counter[int]) -> Column:
    if len(everyone) <= IN_A_COLUMN:
        return largest
    kept = largest[:-1]
    others = Others(counted(len(everyone) - len(kept), "other"))
    return [*kept, (others, everyone.total() - sum(worth for _, worth in kept))]
