"""What those who are not parties do with a boon: rule on a dispute, or amend the record."""

from dataclasses import replace
from typing import NamedTuple

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from salon.boons import recording, rules, seeing, telling
from salon.boons.models import Boon
from salon.boons.recording import Debt
from salon.boons.rules import Move, Stage
from salon.boons.services import check_disinterested, check_unchanged, refuse_if_gone
from sheets.models import Character


def may_judge(member: Member, boon: Boon, harpy: Character | None) -> bool:
    """`harpy` is the keeper of the register whom she plays, if any."""
    if member.is_storyteller:
        return True
    return bool(harpy) and seeing.is_public(boon) and not seeing.is_party(member, boon)


def rule(member: Member, boon: Boon, ruling: Stage, *, words: str, seen: int | None = None) -> Boon:
    with open_entry(member, "boon.rule", "A disputed boon was ruled on", reason=words) as entry:
        boon = recording.load(entry, boon)
        harpy = None if member.is_storyteller else seeing.harpy_of(member)
        if not may_judge(member, boon, harpy):
            raise Refusal(
                "A Harpy rules on a registered boon to which she is no party. "
                "Any other is for a storyteller."
            )
        if not boon.disputed_by:
            raise Refusal("This boon is not in dispute, so there is nothing to rule on.")
        check_unchanged(boon, seen)
        if ruling not in rules.RULINGS:
            raise Refusal("A boon is ruled to be still owed, repaid, broken or void.")
        if not words.strip():
            raise Refusal("A ruling needs its reasons. Both sides read them.")
        check_disinterested(entry, member, boon.debtor, boon.creditor)
        standing = rules.ruled(boon.standing, ruling)
        recording.advance(entry, boon, standing, Move.RULE, by=harpy, words=words)
        telling.tell_parties(member, boon, Move.RULE, by=harpy)
        telling.tell_judges(member, boon, Move.RULE)
        return boon


class Amendment(NamedTuple):
    creditor: Character
    rank: str
    terms: str
    stage: str
    registered: bool
    punished: bool

    @classmethod
    def of(cls, boon: Boon) -> "Amendment":
        return cls(*(getattr(boon, field) for field in cls._fields))


def amend(
    storyteller: Member,
    boon: Boon,
    wanted: Amendment,
    *,
    reason: str,
    staff_note: str = "",
    seen: int | None = None,
) -> Boon:
    """Set the record to what it should be, whatever the rules ask, as an override."""
    with open_entry(
        storyteller, "boon.amend", "A boon was amended", reason=reason, staff_note=staff_note
    ) as entry:
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller amends a boon.")
        boon, creditor = recording.load(entry, boon), entry.load(wanted.creditor)
        check_unchanged(boon, seen)
        if boon.stage == Stage.STRUCK:
            raise Refusal("This boon was struck out. Record a new one if something is owed.")
        if wanted == Amendment.of(boon):
            raise Refusal("That is how the boon stands already. Change something first.")
        if wanted.stage not in (boon.stage, *rules.AGREED):
            raise Refusal("A boon cannot be put back to before it was confirmed. Make it void.")
        holder, moved = boon.creditor, creditor != boon.creditor
        if moved:
            refuse_if_gone(storyteller, creditor)
        # A rank that the house rules have dropped may stay, so long as the boon does not move.
        if moved or wanted.rank != boon.rank:
            recording.check(entry, Debt(boon.debtor, creditor, wanted.rank))
        check_disinterested(entry, storyteller, boon.debtor, holder, creditor)
        entry.record.override = True
        standing = boon.standing
        if wanted.stage != boon.stage:
            standing = rules.put_at(standing, Stage(wanted.stage))
        standing = replace(standing, registered=wanted.registered, punished=wanted.punished)
        to = creditor if moved else None
        recording.advance(entry, boon, standing, Move.AMEND, by=None, words=reason, to=to)
        entry.set(boon, "rank", wanted.rank)
        entry.set(boon, "terms", wanted.terms)
        telling.tell_parties(storyteller, boon, Move.AMEND, former=holder)
        return boon
