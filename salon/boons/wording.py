"""Boons in words, for one reader."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from chronicle.models import Member
from salon.boons import rules, seeing
from salon.boons.models import STAGES, Boon, BoonStep
from salon.boons.rules import Move, Side, Stage
from sheets.models import Character
from sheets.roster.naming import name_for, with_faces

DID = {
    Move.RECORD: "{by} recorded {it}",
    Move.WRITE: "{it} was written down as agreed",
    Move.CONFIRM: "{by} confirmed {it}",
    Move.DECLINE: "{by} declined {it}",
    Move.WITHDRAW: "{by} withdrew {it}",
    Move.CALL: "{by} called {it} in",
    Move.CLAIM: "{by} said that {it} is repaid",
    Move.REPAY: "{by} marked {it} repaid",
    Move.DENY: "{by} said that {it} is not repaid",
    Move.TRANSFER: "{by} transferred {it} to {to}",
    Move.FORGIVE: "{by} forgave {it}",
    Move.BREAK: "{by} declared {it} broken",
    Move.DISPUTE: "{by} disputed {it}",
    Move.DROP: "{by} dropped the dispute over {it}",
    Move.REGISTER: "{by} brought {it} onto the register",
    Move.RULE: "{by} ruled {it} {outcome}",
    Move.PUNISH: "{by} punished the breaking of {it}",
    Move.AMEND: "{by} amended {it}",
}
RULED = {Stage.OWED.value: "still owed", Stage.CALLED.value: "still owed"}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def did(move: Move, it: str, *, by: str | None, to: str = "", outcome: str = "") -> str:
    outcome = RULED.get(outcome, outcome)
    return capital(DID[move].format(by=by or "the storytellers", it=it, to=to, outcome=outcome))


class Tag(NamedTuple):
    text: str
    tone: str = ""


class Shown(NamedTuple):
    """One boon in a list."""

    boon: Boon
    debtor: str
    creditor: str
    tags: list[Tag]

    @property
    def settled(self) -> bool:
        return self.boon.stage in rules.OVER


def show(reader: Member, boon: Boon) -> Shown:
    tone = {Stage.BROKEN.value: "alarm", Stage.CALLED.value: "gold"}.get(boon.stage, "")
    tags = [Tag(STAGES.get(boon.stage, "Struck out"), tone)]
    if boon.disputed_by:
        tags.append(Tag("In dispute", "alarm"))
    if boon.claimed:
        tags.append(Tag("Said to be repaid"))
    if boon.punished:
        tags.append(Tag("Punished"))
    if not boon.registered:
        tags.append(Tag("Private"))
    if boon.stage not in rules.OVER:
        ended = [side for side in Side if seeing.known_gone(reader, boon.party(side))]
        tags += [Tag(f"{capital(side)} has left play") for side in ended]
    return Shown(
        boon, capital(name_for(reader, boon.debtor)), name_for(reader, boon.creditor), tags
    )


class Event(NamedTuple):
    what: str
    words: str
    night: date
    stands: bool


def history(reader: Member, sight: seeing.Sight, *, confided: bool) -> list[Event]:
    """Only those `confided` in read what was said at each step, and the steps since reversed."""
    steps = with_faces(sight.boon.steps.order_by("pk"), "by", "holder", "to")
    if sight.parted:
        steps = steps.filter(pk__lte=sight.parted.pk)
    return [
        Event(
            _told(step, sight.boon.debtor, lambda who: name_for(reader, who)),
            step.words if confided else "",
            step.night,
            step.stands,
        )
        for step in (steps if confided else steps.filter(stands=True))
    ]


def _told(step: BoonStep, debtor: Character, name: Callable[[Character], str]) -> str:
    move, to = Move(step.move), name(step.to) if step.to else ""
    what = did(move, "it", by=name(step.by) if step.by else None, to=to, outcome=step.outcome)
    if move in (Move.RECORD, Move.WRITE):
        return f"{what}: {name(debtor)} owes {name(step.holder)}"
    if move == Move.AMEND:
        changes = [f"it passed from {name(step.holder)} to {to}"] if to else []
        changes += [f"it is now {STAGES[step.outcome].lower()}"] if step.outcome else []
        return f"{what}: {', and '.join(changes)}" if changes else what
    return what
