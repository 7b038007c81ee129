"""How each of a party's moves is offered: its button, what it will do, and what she is asked."""

from typing import NamedTuple

from salon.boons.rules import Move


class Act(NamedTuple):
    button: str
    effect: str
    done: str
    asks: str = "Remarks"


ACTS = {
    Move.CONFIRM: Act("Confirm it", "From now on it is owed.", "The boon is confirmed."),
    Move.DECLINE: Act(
        "Decline it", "Nothing is owed, and it never appears on the register.", "You declined it."
    ),
    Move.WITHDRAW: Act(
        "Withdraw it", "Nothing is owed, and it never appears on the register.", "You withdrew it."
    ),
    Move.CALL: Act(
        "Call it in",
        "Its debtor is told what is asked of her, and must repay it.",
        "The boon is called in.",
        "What is asked of her",
    ),
    Move.CLAIM: Act(
        "Say that it is repaid",
        "Its creditor is asked to agree. Until she does, it is still owed.",
        "Its creditor is asked to agree.",
        "How it was repaid",
    ),
    Move.REPAY: Act("Mark it repaid", "The debt is closed for good.", "The boon is repaid."),
    Move.DENY: Act(
        "It is not repaid",
        "It stays owed. Its debtor is told why.",
        "The boon is still owed.",
        "Why not",
    ),
    Move.TRANSFER: Act(
        "Transfer it",
        "Its debtor will owe the new holder, and both are told. Any call on it lapses.",
        "The boon has changed hands.",
    ),
    Move.FORGIVE: Act(
        "Forgive it", "The debt is closed for good, unpaid.", "The boon is forgiven."
    ),
    Move.BREAK: Act(
        "Declare it broken",
        "Its debtor may dispute this. If it is on the register, the whole court can see that it "
        "is broken and the Harpy may punish her.",
        "The boon is declared broken.",
        "What she failed to do",
    ),
    Move.DISPUTE: Act(
        "Dispute it",
        "Until a ruling it cannot be called in, transferred, declared broken or punished. The "
        "Harpy or a storyteller rules on a registered boon, and a storyteller on a private one.",
        "The boon is in dispute.",
        "What is wrong",
    ),
    Move.DROP: Act(
        "Drop the dispute", "The boon stands as it did before.", "The dispute is dropped."
    ),
    Move.REGISTER: Act(
        "Bring it onto the register",
        "The whole court will see the boon, what it is for and who has held it. The Harpy will "
        "also read what was said at each step. It cannot be made private again.",
        "The boon is on the register.",
    ),
}
