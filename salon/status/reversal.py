"""What must still be true of Status after a reversal."""

from collections import Counter

from chronicle.journal.tracking import Kind
from chronicle.journal.writing import OpenEntry
from chronicle.models import Line
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from salon.status.holding import tally
from salon.status.models import Hold, Honour, Lending, Loan, Petition, Pledge, Stage
from salon.status.reading import temporary_of
from salon.status.rules import CLAN, SECT
from sheets.models import Character, Trait


def check(entry: OpenEntry) -> None:
    touched = set(_touched_by(entry.record.reverses_id or 0))
    touched |= {loan.lender_id for loan in entry.changed(Loan)}
    characters = entry.load_all(Character, sorted(filter(None, touched)))
    for character in characters:
        _check_record(character)
        _check_loans(entry, character)
    tally(characters)
    _close_reopened(entry)


@written_once
def _touched_by(entry_id: int) -> Rows:
    undone = Line.objects.filter(entry_id=entry_id, kind=Kind.STATUS)
    return undone.values_list("character_id", flat=True)


def _check_record(character: Character) -> None:
    held = list(Honour.objects.filter(character=character, state=Hold.HELD))
    for row in Trait.objects.filter(character=character, group__in=(SECT, CLAN)):
        hers = [each for each in held if each.trait_id == row.pk]
        if len(hers) > row.rating + row.earned or sum(it.was_paid for it in hers) > row.rating:
            raise Refusal(
                f"{character} would have less {row.name} than the court's record gives her. "
                "Reverse the later act first, or strip it on her Status page."
            )
    if sum(each.acknowledges for each in held) > character.acknowledged:
        raise Refusal(
            f"{character} has been Acknowledged again since. Reverse that first, "
            "or strip it on her Status page."
        )


def _check_loans(entry: OpenEntry, lender: Character) -> None:
    out = Loan.objects.filter(lender=lender, state=Lending.OUT)
    each = Counter(out.values_list("character_id", flat=True))
    if not each or lender.is_gone:
        return
    pool = temporary_of(lender)
    back = [
        it for it in entry.changed(Loan) if it.lender_id == lender.pk and it.state == Lending.OUT
    ]
    twice = any(each[it.character_id] > entry.chronicle.book.status.loans_each for it in back)
    if twice or pool.lent > pool.permanent + pool.given:
        raise Refusal(f"{lender} would have more Status on loan than she may. Recall a loan first.")


def _close_reopened(entry: OpenEntry) -> None:
    """What was carried out and then undone does not wait again: she can ask afresh."""
    done = Line.objects.filter(entry_id=entry.record.reverses_id or 0, after=Stage.DONE.value)
    reopened: list[Petition | Pledge] = [*entry.changed(Petition), *entry.changed(Pledge)]
    for row in (each for each in reopened if each.stage == Stage.WAITING):
        if row.character.is_gone or done.filter(subject=row.subject, subject_id=row.pk).exists():
            entry.set(row, "stage", Stage.WITHDRAWN.value)
