"""Writing a boon and its history into an open entry, for this subject and for others."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date
from typing import NamedTuple

from chronicle.figures import listed
from chronicle.journal.tracking import Audience, Kind, Tracked
from chronicle.journal.writing import OpenEntry
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from salon.boons import rules
from salon.boons.models import Boon, BoonStep
from salon.boons.rules import Move, Stage, Standing
from sheets.models import Character
from sheets.roster.naming import face

HAPPENED = {
    Move.RECORD: "recorded",
    Move.WRITE: "written down as agreed",
    Move.CONFIRM: "confirmed",
    Move.DECLINE: "declined",
    Move.WITHDRAW: "withdrawn",
    Move.CALL: "called in",
    Move.CLAIM: "said to be repaid",
    Move.REPAY: "marked repaid",
    Move.DENY: "said not to be repaid",
    Move.TRANSFER: "transferred",
    Move.FORGIVE: "forgiven",
    Move.BREAK: "declared broken",
    Move.DISPUTE: "disputed",
    Move.DROP: "taken out of dispute",
    Move.REGISTER: "brought onto the register",
    Move.RULE: "ruled on",
    Move.PUNISH: "punished as broken",
    Move.AMEND: "amended",
}


class Debt(NamedTuple):
    debtor: Character
    creditor: Character
    rank: str
    terms: str = ""
    registered: bool = True
    # For one that was agreed before tonight.
    since: date | None = None


def write_confirmed(entry: OpenEntry, debts: Sequence[Debt]) -> Sequence[Boon]:
    """Boons that need nobody's confirmation, such as rent, in the same queries however many.

    The caller tells the parties.
    """
    return write(entry, debts, Standing(Stage.OWED.value), Move.WRITE, by=None)


def write(
    entry: OpenEntry, debts: Sequence[Debt], standing: Standing, move: Move, by: Character | None
) -> Sequence[Boon]:
    boons = []
    for debt in debts:
        check(entry, debt)
        values = asdict(standing) | debt._asdict()
        boon = Boon(**values | {"since": debt.since or entry.chronicle.night})
        boon.readers = _readers(entry, by, debt.debtor)
        boons.append(boon)
    entry.create_all(boons)
    steps = [_step(entry, boon, move, by) for boon in boons]
    for step in steps:
        step.night = step.boon.since
    entry.create_all(steps)
    return boons


def check(entry: OpenEntry, debt: Debt) -> None:
    if {debt.debtor.chronicle_id, debt.creditor.chronicle_id} != {entry.chronicle.pk}:
        raise Refusal("That character is not in this chronicle.")
    if debt.debtor == debt.creditor:
        raise Refusal("Nobody owes a boon to herself. Name someone else.")
    if debt.rank not in (known := rules.ranks(entry.chronicle.book.boons)):
        raise Refusal(f"There is no {debt.rank} boon here. The ranks are {listed(known, 12)}.")


def load(entry: OpenEntry, boon: Boon) -> Boon:
    """The boon and its parties as they stand now that the lock is held."""
    boon = entry.load(boon)
    boon.debtor, boon.creditor = entry.load_all(Character, [boon.debtor_id, boon.creditor_id])
    return boon


def advance(
    entry: OpenEntry,
    boon: Boon,
    standing: Standing,
    move: Move,
    *,
    by: Character | None,
    words: str = "",
    to: Character | None = None,
) -> None:
    # Each step relies on the last, so a history is only ever undone from its end.
    last = boon.steps.filter(stands=True).order_by("-pk").values_list("pk", flat=True)[:1]
    entry.rely_on_births(BoonStep, list(last))
    step = _step(entry, boon, move, by)
    step.words, step.to = words, to
    if move == Move.RULE or (move == Move.AMEND and standing.stage != boon.stage):
        step.outcome = standing.stage
    boon.readers = _readers(entry, by, boon.debtor)
    with entry.together():
        for field, value in asdict(standing).items():
            entry.set(boon, field, value)
        if to:
            # For staff alone, like every line that spells out a true name.
            received = replace(boon.tracked["creditor_id"], label=f"Holder of boon no. {boon.pk}")
            entry.set(boon, "creditor_id", to.pk, about=to.pk, described=received)
            boon.creditor = to
    entry.create(step)


def mark_punished(entry: OpenEntry, boon: Boon, *, by: Character | None, words: str = "") -> None:
    """Note, in the entry that takes the Status, that this broken boon has been punished.

    That entry then relies on the one that declared it broken. `by` is the Harpy.
    """
    boon = load(entry, boon)
    if not rules.may_be_punished(boon.standing):
        raise Refusal(
            "That boon has been punished already."
            if boon.punished
            else "Only a boon that stands broken, and is not in dispute, can be punished."
        )
    advance(entry, boon, replace(boon.standing, punished=True), Move.PUNISH, by=by, words=words)
    actor, player = entry.record.actor, boon.creditor.player_id
    if actor and player and player != actor.pk:
        text = f"{face(boon.debtor)} has been punished for the {boon} owed to {boon.creditor}."
        tell([Word(player, text, actor.url("boon", boon.pk))])


def _step(entry: OpenEntry, boon: Boon, move: Move, by: Character | None) -> BoonStep:
    step = BoonStep(
        boon=boon, move=move.value, by=by, holder=boon.creditor, night=entry.chronicle.night
    )
    label = f"The {boon} owed to her (no. {boon.pk}) {HAPPENED[move]}"
    step.line = Tracked(label, Kind.BOON, _readers(entry, by, boon.creditor))
    return step


def _readers(entry: OpenEntry, by: Character | None, whose: Character) -> Audience:
    """An entry names the member who made it, which would tell another player who plays `by`."""
    played_by_another = by and by.player_id and whose.player_id != entry.record.actor_id
    return Audience.STAFF if played_by_another else Audience.PLAYER
