"""An XP history, as what each entry added to the two totals."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from desk.grapevine.records import Record
from desk.grapevine.unpacking import Unpacking, brief, number, whole
from desk.imports.cargo import XpChange

EARN, DEDUCT, SET_EARNED, SPEND, REFUND, SET_UNSPENT, COMMENT = range(7)
ZERO = Decimal(0)


def total(work: Unpacking, experience: Record, name: str, of: str) -> Decimal | None:
    if not (experience["earned"] or experience["unspent"]):
        # Other tools write a bare element, which must not wipe out what she has.
        return None
    found = number(experience[name] or "0")
    if found is None:
        what = f"{of}: {name} XP of “{brief(work.name(experience[name]))}”"
        work.skip(what, "It is not a figure that XP can be, so her history gives the total.")
    return found


def history(work: Unpacking, experience: Record, of: str) -> list[XpChange]:
    changes, earned, unspent = [], ZERO, ZERO
    for entry in experience.each("entry"):
        kind, change = whole(entry["type"] or "0"), number(entry["change"] or "0")
        reason, secret = work.split(entry["reason"])
        if kind != COMMENT and (change is None or kind not in range(COMMENT)):
            what = f"{of}: the XP entry “{brief(reason)}”"
            work.skip(what, "Its amount or its type cannot be read, so it is kept as a comment.")
            kind = COMMENT
        change = change or ZERO
        added = {
            EARN: (change, change),
            DEDUCT: (-change, -change),
            SET_EARNED: (change - earned, ZERO),
            SPEND: (ZERO, -change),
            REFUND: (ZERO, change),
            SET_UNSPENT: (ZERO, change - unspent),
        }.get(COMMENT if kind is None else kind, (ZERO, ZERO))
        earned, unspent = earned + added[0], unspent + added[1]
        changes.append(XpChange(work.day(entry["date"], of), *added, reason, secret=secret))
    return changes


def entries(
    changes: Iterable[XpChange],
) -> Iterator[tuple[XpChange, int, Decimal, Decimal, Decimal]]:
    """The other way: each entry's type and amount, and the two balances after it."""
    earned = unspent = ZERO
    for each in changes:
        earned += each.earned
        if each.earned == each.unspent:
            unspent += each.unspent
            kind = COMMENT if not each.earned else EARN if each.earned > 0 else DEDUCT
            yield each, kind, abs(each.earned), earned, unspent
            continue
        if each.earned:
            yield each, SET_EARNED, earned, earned, unspent
        if each.unspent:
            unspent += each.unspent
            yield each, REFUND if each.unspent > 0 else SPEND, abs(each.unspent), earned, unspent
