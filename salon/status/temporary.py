"""Temporary Status: spending, giving, lending and refreshing. Each joins the caller's entry."""

from collections.abc import Iterable

from django.db.models import Q

from chronicle.journal.writing import OpenEntry
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from salon.status import rules
from salon.status.models import Deed, Lending, Loan, Pool
from salon.status.reading import lendable, temporary_of
from salon.status.recording import Right, check_about, depart, record, tell_of, who
from sheets.models import Character
from sheets.roster.naming import face, public_name

MOST_GIVEN = 100
A_LENDERS = "the lender"


def spend_temporary(entry: OpenEntry, character: Character, right: Right, count: int = 1) -> int:
    """Her own goes first, then what she borrowed. Returns 0 where the rulebook keeps no pool."""
    return _use(entry, character, right, count, Deed.SPENT)


def strip_temporary(entry: OpenEntry, character: Character, right: Right, count: int = 1) -> int:
    if taken := _use(entry, character, right, count, Deed.TAKEN):
        tell_of(entry, character, f"{character} was stripped of {taken} temporary Status {right}.")
    return taken


def give_temporary(entry: OpenEntry, character: Character, right: Right, count: int = 1) -> int:
    """More than her permanent Status gives her, until the next refresh."""
    if count < 1 or not entry.chronicle.book.status.temporary:
        return 0
    character = entry.load(character)
    pool = _pool(entry, character)
    if pool.given + count > MOST_GIVEN:
        raise Refusal(f"Nobody can be given more than {MOST_GIVEN} between refreshes.")
    entry.add(pool, "given", count)
    record(entry, character, Deed.GIVEN, right, temporary=count)
    tell_of(entry, character, f"{character} was given {count} temporary Status {right}.")
    return count


def lend(entry: OpenEntry, lender: Character, to: Character, right: Right, name: str = "") -> Loan:
    book, lender, to = entry.chronicle.book, entry.load(lender), entry.load(to)
    check_about(entry, to)
    if lender == to:
        raise Refusal("She cannot lend Status to herself.")
    if not temporary_of(lender).own:
        raise Refusal(f"{lender} has no Status of her own left to lend. She could recall a loan.")
    out = list(Loan.objects.filter(lender=lender, state=Lending.OUT))
    if (already := sum(loan.character_id == to.pk for loan in out)) >= book.status.loans_each:
        limit = f"She may lend {book.status.loans_each} to one person"
        depart(entry, [f"{limit}, and {who(entry, to)} has {already} of hers."], right)
    name = _free_name(entry, lender, name)
    loan = entry.create(Loan(character=to, lender=lender, name=name, night=entry.chronicle.night))
    record(entry, to, Deed.LENT, right, name=name, temporary=1)
    tell_of(entry, to, f"{face(lender)} lent {name} to {to}.")
    return loan


def recall(entry: OpenEntry, loan: Loan, right: Right) -> None:
    loan = entry.load(loan)
    if loan.state != Lending.OUT:
        raise Refusal(f"That loan is over: it was {loan.state or 'reversed'}.")
    entry.rely_on_value(loan, "state")
    entry.set(loan, "state", Lending.RECALLED.value)
    record(entry, loan.character, Deed.RECALLED, right, name=loan.name, temporary=-1)
    tell_of(entry, loan.character, f"{loan.character} no longer has the loan of {loan}.")


def recall_unbacked(entry: OpenEntry, lender: Character) -> None:
    """She cannot have more out on loan than she has."""
    if out := _lent_by(lender.pk):
        pool = temporary_of(lender)
        right = Right(A_LENDERS, lender, why="She no longer had it to lend.")
        for loan in out[pool.permanent + pool.given :]:
            recall(entry, loan, right)


@written_once
def _lent_by(lender_id: int) -> Rows:
    return Loan.objects.filter(lender_id=lender_id, state=Lending.OUT).order_by("pk")


def refresh(entry: OpenEntry, right: Right, characters: Iterable[Character] | None = None) -> int:
    """Back to her permanent Status, for these or for everyone. Loans stay out."""
    used = Pool.rows_of(entry.chronicle.pk).filter(Q(spent__gt=0) | Q(given__gt=0))
    if characters is not None:
        used = used.filter(character__in=characters)
    pools = entry.load_all(Pool, used.order_by("pk").values_list("pk", flat=True))
    owners = entry.load_all(Character, [pool.character_id for pool in pools])
    for pool, character in zip(pools, owners, strict=True):
        before = temporary_of(character).total
        entry.set(pool, "spent", 0)
        entry.set(pool, "given", 0)
        now = temporary_of(character).total
        record(entry, character, Deed.REFRESHED, right, temporary=now - before)
        recall_unbacked(entry, character)
        tell_of(entry, character, f"{character}'s temporary Status is refreshed, to {now}.")
    return len(pools)


def _use(entry: OpenEntry, character: Character, right: Right, count: int, deed: Deed) -> int:
    if count < 1 or not entry.chronicle.book.status.temporary:
        return 0
    character = entry.load(character)
    has = temporary_of(character)
    if has.total < count:
        if deed == Deed.TAKEN:
            raise Refusal(f"{who(entry, character)} has too little temporary Status to lose.")
        raise Refusal(
            f"This takes {count} temporary Status, and {who(entry, character)} has {has.total}. "
            "She can borrow some, or wait for the storytellers to refresh it."
        )
    own = min(count, has.own)
    if own:
        entry.add(_pool(entry, character), "spent", own)
    borrowed = Loan.objects.filter(character=character, state=Lending.OUT).order_by("pk")
    for loan in entry.load_all(Loan, borrowed.values_list("pk", flat=True)[: count - own]):
        entry.rely_on_value(loan, "state")
        entry.set(loan, "state", Lending.SPENT.value)
        entry.add(_pool(entry, loan.lender), "spent", 1)
        gone = f"The {loan.name} that {loan.lender} lent to {public_name(character)} is spent."
        tell_of(entry, loan.lender, gone)
    record(entry, character, deed, right, temporary=-count)
    return count


def _pool(entry: OpenEntry, character: Character) -> Pool:
    if pool := Pool.objects.filter(character=character).first():
        return entry.load(pool)
    with entry.routine():
        return entry.create(Pool(character=character))


def _free_name(entry: OpenEntry, lender: Character, name: str) -> str:
    book = entry.chronicle.book
    if not rules.is_named(book):
        return rules.spelt(book, name)
    free = lendable(lender)
    if not name:
        return free[0] if free else book.group[rules.SECT].title
    if found := next((each for each in free if each.casefold() == name.casefold()), None):
        return found
    raise Refusal(f"{lender} has no {name} that is not already lent. Choose another trait.")
