"""Taking back XP that has been spent: reverse the chain, or leave a debt."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction

from chronicle.journal.reversal import AlreadyUsed, Blocked, Shortfall, reverse, trial
from chronicle.journal.tracking import Kind
from chronicle.journal.writing import lock
from chronicle.models import Entry, Line, Member
from chronicle.refusal import Refusal
from sheets.models import Character

UNSPENT = (Character.subject, "xp_unspent")
LONGEST_CHAIN = 60
MOVED = "has changed since you saw it, so nothing was reversed. Look it over and choose again."


@dataclass(frozen=True)
class Ways:
    debts: Sequence[Shortfall]
    debt_obstacle: Refusal | None
    # The later entries that would go, in the order of their going, and the XP left afterwards.
    chain: Sequence[Entry]
    balances: Sequence[tuple[str, Decimal]]
    chain_obstacle: Refusal | None

    @property
    def chain_seen(self) -> str:
        return _chain_key(self.chain)

    @property
    def debts_seen(self) -> str:
        return _debts_key(self.debts)


def ways_round(storyteller: Member, award: Entry, obstacle: Refusal | None) -> Ways | None:
    """Both ways, each tried and rolled back, if the obstacle is that XP has been spent."""
    if not (debts := _overspent(obstacle)):
        return None
    debt_obstacle = trial(storyteller, award, may_owe=[UNSPENT])
    with transaction.atomic():
        try:
            undone = _unwind(storyteller, award, "A trial", "")
        except Refusal as refusal:
            transaction.set_rollback(True)
            return Ways(debts, debt_obstacle, (), (), refusal)
        short = Character.objects.filter(pk__in=[debt.row.pk for debt in debts]).order_by("name")
        balances = list(short.values_list("name", "xp_unspent"))
        transaction.set_rollback(True)
    return Ways(debts, debt_obstacle, [entry for entry, _ in undone[:-1]], balances, None)


@transaction.atomic
def reverse_chain(
    storyteller: Member, award: Entry, *, seen: str, reason: str, staff_note: str = ""
) -> list[Entry]:
    """The reversals, with the award's last. `seen` is the preview's `chain_seen`."""
    undone = _unwind(storyteller, award, reason, staff_note)
    if _chain_key([entry for entry, _ in undone[:-1]]) != seen:
        raise Refusal(f"The chain {MOVED}")
    return [reversal for _, reversal in undone]


@transaction.atomic
def leave_debt(
    storyteller: Member, award: Entry, *, seen: str, reason: str, staff_note: str = ""
) -> Entry:
    """`seen` is the preview's `debts_seen`."""
    lock(storyteller.chronicle_id)
    obstacle = trial(storyteller, award)
    debts = _overspent(obstacle)
    if obstacle and not debts:
        raise obstacle
    if not debts or _debts_key(debts) != seen:
        raise Refusal(f"The debt {MOVED}")
    return reverse(storyteller, award, reason=reason, staff_note=staff_note, may_owe=[UNSPENT])


def _overspent(refusal: Refusal | None) -> list[Shortfall]:
    short = refusal.shortfalls if isinstance(refusal, AlreadyUsed) else ()
    return [each for each in short if (each.line.subject, each.line.field) == UNSPENT]


def _unwind(
    storyteller: Member, award: Entry, reason: str, staff_note: str
) -> list[tuple[Entry, Entry]]:
    """Reverse the award, clearing each obstacle as it appears: each entry with its reversal."""
    # A refused reversal rolls back to a savepoint, which would let go of a lock taken inside it.
    lock(storyteller.chronicle_id)
    undone: list[tuple[Entry, Entry]] = []
    pending = [award]
    while pending:
        if len(undone) + len(pending) > LONGEST_CHAIN + 1:
            raise Refusal(f"The chain is longer than {LONGEST_CHAIN} entries.")
        entry = pending[-1]
        try:
            reversal = reverse(storyteller, entry, reason=reason, staff_note=staff_note)
        except Blocked as blocked:
            pending.append(blocked.blocker)
        except Refusal as refusal:
            if debts := _overspent(refusal):
                pending.append(_newest_spend(entry, debts))
            elif entry == award:
                raise
            else:
                stuck = f"Entry {entry.pk} ({entry.title}) would have to go, and cannot. {refusal}"
                raise Blocked(stuck, entry) from None
        else:
            undone.append((pending.pop(), reversal))
    return undone


def _newest_spend(award: Entry, debts: Sequence[Shortfall]) -> Entry:
    later = Line.objects.filter(
        chronicle_id=award.chronicle_id,
        kind=Kind.XP,
        subject=UNSPENT[0],
        field=UNSPENT[1],
        subject_id__in=[debt.row.pk for debt in debts],
        entry_id__gt=award.pk,
        entry__reverses=None,
        entry__reversal=None,
    )
    net: dict[tuple[int, int], Decimal] = {}
    for entry_id, whose, before, after in later.values_list(
        "entry_id", "subject_id", "before", "after"
    ):
        net[entry_id, whose] = (
            net.get((entry_id, whose), 0) + Decimal(str(after)) - Decimal(str(before))
        )
    if spends := [entry_id for (entry_id, _), change in net.items() if change < 0]:
        return Entry.objects.get(pk=max(spends))
    raise Refusal(
        f"What {debts[0].row} has bought since does not cover it: the XP went on something earlier."
    )


def _chain_key(chain: Sequence[Entry]) -> str:
    return ",".join(str(entry.pk) for entry in chain)


def _debts_key(debts: Sequence[Shortfall]) -> str:
    return ",".join(f"{debt.row.pk}:{debt.left:.2f}" for debt in debts)
