"""Boons: owed, on the register, and dated as the file has them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from chronicle.figures import listed
from desk.imports.cargo import Debt
from desk.imports.fitting import cut
from desk.imports.run import Run, folded
from desk.imports.world.keeping import Keeper, absent
from desk.imports.world.text import dated, paragraphs
from salon.boons import recording, rules
from salon.boons.models import Boon, BoonStep
from salon.boons.rules import LONGEST_TERMS
from sheets.models import Character

KIND = "Boons"


class Owed(NamedTuple):
    debt: Debt
    debtor: Character
    creditor: Character
    rank: str

    @property
    def terms(self) -> str:
        return cut(self.debt.terms, LONGEST_TERMS)

    def __str__(self) -> str:
        return dated(f"{self.debtor} owes {self.creditor} a {self.rank} boon", self.debt.day)


def take_in(run: Run, keeper: Keeper, debts: Sequence[Debt]) -> None:
    owed = [placed for debt in debts if (placed := _placed(run, keeper, debt))]
    if not owed:
        return
    here = Register(run)
    # Exact matches are claimed first, so that a reworded boon cannot take one of theirs.
    matched = [here.claim(each, same_terms=True) for each in owed]
    seen: Counter[object] = Counter()
    new = []
    for each, found in zip(owed, matched, strict=True):
        key = (each.debtor.pk, each.creditor.pk, each.rank, each.debt.day, each.terms)
        seen[key] += 1
        keeper.secret(str(each), each.debt.secret, each.debtor)
        if found:
            run.unchanged(KIND, str(each))
        elif each.debt.day and (boon := here.claim(each, same_terms=False)):
            why = f"It is here as no. {boon.pk}, on other terms, which stand."
            keeper.instead(str(each), why, each.debt.terms, each.debtor)
        elif run.is_new("boon", (key, seen[key])):
            keeper.fit(f"{each}: its terms", each.debt.terms, LONGEST_TERMS, each.debtor)
            new.append(each)
            run.added(KIND, str(each))
        else:
            run.unchanged(KIND, str(each))
    recording.write_confirmed(
        run.entry,
        [recording.Debt(e.debtor, e.creditor, e.rank, e.terms, since=e.debt.day) for e in new],
    )


def _placed(run: Run, keeper: Keeper, debt: Debt) -> Owed | None:
    what = f"{debt.debtor or 'Someone'} owes {debt.creditor or 'someone'}"
    what = dated(f"{what} a boon ({debt.weight or 'no weight given'})", debt.day)
    if keeper.shut_out(what, debt.debtor, debt.creditor):
        return None
    debtor, creditor = run.character(debt.debtor), run.character(debt.creditor)
    ranks = rules.ranks(run.chronicle.book.boons)
    rank = next((each for each in ranks if _weight(each) == _weight(debt.weight)), "")
    if not debtor or not creditor:
        why = absent(*(name for name in (debt.debtor, debt.creditor) if not run.character(name)))
    elif debtor == creditor:
        why = "Nobody owes a boon to herself."
    elif not rank:
        why = f"The ranks of boon here are {listed(ranks, 12)}."
    else:
        return Owed(debt, debtor, creditor, rank)
    text = paragraphs(debt.terms, debt.secret)
    keeper.instead(what, why, text, debtor or creditor, secret=bool(debt.secret))
    return None


def _weight(words: str) -> str:
    return folded(words).removesuffix("boon").strip(" -")


class Register:
    """The boons that are here, repaid ones too. Each stands for one line of the file at most."""

    def __init__(self, run: Run) -> None:
        self.holders: dict[int, set[int]] = defaultdict(set)
        steps = BoonStep.rows_of(run.chronicle.pk).filter(stands=True)
        for boon_id, holder_id in steps.values_list("boon_id", "holder_id"):
            self.holders[boon_id].add(holder_id)
        self.unclaimed: dict[tuple[int, str], list[Boon]] = defaultdict(list)
        for boon in Boon.rows_of(run.chronicle.pk).exclude(stage="").order_by("pk"):
            self.unclaimed[boon.debtor_id, boon.rank].append(boon)

    def claim(self, owed: Owed, *, same_terms: bool) -> Boon | None:
        alike, terms = self.unclaimed[owed.debtor.pk, owed.rank], folded(owed.terms)
        for place, boon in enumerate(alike):
            if (
                owed.debt.day in (None, boon.since)
                and owed.creditor.pk in {boon.creditor_id, *self.holders[boon.pk]}
                and (not same_terms or folded(cut(boon.terms, LONGEST_TERMS)) == terms)
            ):
                return alike.pop(place)
        return None
