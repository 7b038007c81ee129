"""The life of a boon: who may do what to it, and where that leaves it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from chronicle.rulebooks.chapters.boons import Boons

LONGEST_TERMS = 300


class Stage(StrEnum):
    # What is left when its recording is reversed.
    STRUCK = ""
    PROPOSED = "proposed"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    OWED = "owed"
    CALLED = "called"
    BROKEN = "broken"
    REPAID = "repaid"
    FORGIVEN = "forgiven"
    VOID = "void"


OUTSTANDING = (Stage.OWED, Stage.CALLED, Stage.BROKEN)
SETTLED = (Stage.REPAID, Stage.FORGIVEN, Stage.VOID)
AGREED = (*OUTSTANDING, *SETTLED)
RULINGS = (Stage.OWED, Stage.REPAID, Stage.BROKEN, Stage.VOID)


class Side(StrEnum):
    DEBTOR = "debtor"
    CREDITOR = "creditor"

    @property
    def other(self) -> "Side":
        return Side.CREDITOR if self == Side.DEBTOR else Side.DEBTOR


class Move(StrEnum):
    RECORD = "record"
    WRITE = "write"
    CONFIRM = "confirm"
    DECLINE = "decline"
    WITHDRAW = "withdraw"
    CALL = "call"
    CLAIM = "claim"
    REPAY = "repay"
    DENY = "deny"
    TRANSFER = "transfer"
    FORGIVE = "forgive"
    BREAK = "break"
    DISPUTE = "dispute"
    DROP = "drop"
    REGISTER = "register"
    RULE = "rule"
    PUNISH = "punish"
    AMEND = "amend"


ANSWERS = (Move.CONFIRM, Move.DECLINE, Move.WITHDRAW)
CREDITORS = (Move.CALL, Move.REPAY, Move.DENY, Move.TRANSFER, Move.FORGIVE, Move.BREAK)
PARTIES = (
    *(*ANSWERS, Move.CALL, Move.CLAIM, Move.REPAY, Move.DENY, Move.TRANSFER, Move.FORGIVE),
    *(Move.BREAK, Move.DISPUTE, Move.DROP, Move.REGISTER),
)
NEED_WORDS = (Move.CALL, Move.DENY, Move.BREAK, Move.DISPUTE)
# What may still be done when the other side is known to have left play.
CLOSING = (Move.DECLINE, Move.WITHDRAW, Move.REPAY, Move.FORGIVE, Move.DROP)

OVER = {
    Stage.STRUCK: "was struck out by a storyteller",
    Stage.DECLINED: "was declined",
    Stage.WITHDRAWN: "was withdrawn",
    Stage.REPAID: "has been repaid",
    Stage.FORGIVEN: "has been forgiven",
    Stage.VOID: "was ruled void",
}


@dataclass(frozen=True, slots=True)
class Standing:
    """All of a boon that a move depends on, or changes besides its creditor."""

    stage: str
    registered: bool = True
    # The side that has to confirm it, and the side that disputes it.
    awaits: str = ""
    disputed_by: str = ""
    # The debtor says that she has repaid it.
    claimed: bool = False
    # Its stage is the outcome of a ruling.
    ruled: bool = False
    punished: bool = False


def ranks(book: Boons) -> list[str]:
    return sorted(book.ranks, key=lambda name: book.ranks[name].value)


def worth(book: Boons, rank: str) -> int:
    """A rank that the house rules have since dropped is worth nothing."""
    return book.ranks[rank].value if rank in book.ranks else 0


def grave_ranks(book: Boons) -> list[str]:
    return [name for name in ranks(book) if book.ranks[name].costs_status]


def obstacle(book: Boons, boon: Standing, move: Move, side: Side, *, ended: bool = False) -> str:
    """Why this side cannot make this move. `ended`: she knows that the other has left play."""
    if move not in PARTIES:
        return "That is not for a party to a boon to do."
    if boon.stage in OVER:
        return f"This boon {OVER[Stage(boon.stage)]}. Record a new one if something is owed."
    if ended and move not in CLOSING:
        return f"Its {side.other} has left play. A storyteller can settle it or pass it to an heir."
    if move in ANSWERS:
        return _obstacle_to_answer(boon, move, side)
    if boon.stage == Stage.PROPOSED:
        return f"This is not a boon until its {boon.awaits} confirms it."
    if move in CREDITORS:
        if side != Side.CREDITOR:
            return "Only its creditor can do that."
        return _obstacle_to_creditor(book, boon, move)
    if move == Move.CLAIM:
        if side != Side.DEBTOR:
            return "Only its debtor says that. Mark it repaid instead."
        if boon.disputed_by:
            return "It is in dispute. Wait for the ruling."
        return "She has said so already. It waits for the creditor." if boon.claimed else ""
    if move == Move.REGISTER:
        if boon.registered:
            return "It is on the register already."
        if side == Side.DEBTOR and not book.debtor_may_register:
            return "By the house rules only its creditor brings a boon onto the register."
        return ""
    if move == Move.DROP:
        return "" if boon.disputed_by == side else "Only the side that disputes it can drop that."
    return _obstacle_to_dispute(boon)


def _obstacle_to_answer(boon: Standing, move: Move, side: Side) -> str:
    if boon.stage != Stage.PROPOSED:
        return "This boon has been confirmed. Dispute it if it is wrong."
    if move == Move.WITHDRAW:
        return "Only the side that recorded it withdraws it." if side == boon.awaits else ""
    return "" if side == boon.awaits else f"It is for its {boon.awaits} to answer."


def _obstacle_to_creditor(book: Boons, boon: Standing, move: Move) -> str:
    if move in (Move.REPAY, Move.FORGIVE):
        return ""
    if boon.disputed_by:
        return "It is in dispute. Wait for the ruling."
    if move == Move.DENY:
        return "" if boon.claimed else "Its debtor has not said that it is repaid."
    if boon.claimed:
        return "Its debtor says that it is repaid. Answer that first."
    if boon.stage == Stage.BROKEN:
        return "It has been declared broken. It can still be repaid or forgiven."
    if move == Move.CALL and boon.stage == Stage.CALLED:
        return "It has been called in already."
    if move == Move.BREAK and boon.stage == Stage.OWED and book.called_before_broken:
        return "A boon is broken only once it has been called in. Call it in first."
    return ""


def _obstacle_to_dispute(boon: Standing) -> str:
    if boon.disputed_by:
        return "It is in dispute already. Wait for the ruling."
    if boon.ruled or (boon.punished and boon.stage == Stage.BROKEN):
        return "It has been judged as it stands. Take it to a storyteller."
    return ""


def after(boon: Standing, move: Move, side: Side) -> Standing:
    """Where a move that meets no obstacle leaves it."""
    match move:
        case Move.CLAIM:
            return replace(boon, claimed=True)
        case Move.DENY:
            # A fresh disagreement may be disputed, but not so as to put off a punishment.
            return replace(boon, claimed=False, ruled=boon.ruled and boon.stage == Stage.BROKEN)
        case Move.DISPUTE:
            return replace(boon, disputed_by=side.value)
        case Move.DROP:
            return replace(boon, disputed_by="")
        case Move.REGISTER:
            return replace(boon, registered=True)
    return put_at(boon, LEADS_TO[move])


LEADS_TO = {
    Move.CONFIRM: Stage.OWED,
    Move.DECLINE: Stage.DECLINED,
    Move.WITHDRAW: Stage.WITHDRAWN,
    Move.CALL: Stage.CALLED,
    Move.REPAY: Stage.REPAID,
    # The call was the old creditor's, and lapses with the transfer.
    Move.TRANSFER: Stage.OWED,
    Move.FORGIVE: Stage.FORGIVEN,
    Move.BREAK: Stage.BROKEN,
}


def put_at(boon: Standing, stage: Stage) -> Standing:
    """At a new stage nothing is left waiting for an answer."""
    return Standing(stage.value, boon.registered, punished=boon.punished and stage != Stage.OWED)


def ruled(boon: Standing, ruling: Stage) -> Standing:
    """A ruling that it is still owed leaves a call in force."""
    was_called = ruling == Stage.OWED and boon.stage == Stage.CALLED
    return replace(put_at(boon, Stage.CALLED if was_called else ruling), ruled=True)


def may_be_punished(boon: Standing) -> bool:
    return boon.stage == Stage.BROKEN and not boon.disputed_by and not boon.punished
