"""A few break-ins: two settled, one for the storytellers to settle, and a night out granted."""

from contextlib import suppress
from random import Random

from chronicle.refusal import Refusal
from desk.demo.past import Troupe
from downtime.rounds.nights_out import grant_night_out
from downtime.rounds.reading import outing_of
from downtime.theft.services import Haul, settle, steal

BREAK_INS = (
    (
        0,
        "Whatever the keeper writes in that green book. She goes in by the coal chute at four.",
        Haul(
            "It was under the till, with the week's float. Two pages have been cut out.",
            cents=64_00,
            card="A green account book",
            text="Eleven years of debts, in pencil. Some debtors are dead, and still paying.",
        ),
    ),
    (
        5,
        "Cash, and quickly. The rent is due.",
        Haul("A coffee can of fives behind the fuse box. The dog saw everything.", cents=135_00),
    ),
    (6, "The spare keys, long enough to press them in soap and hang them back.", None),
)


def play(troupe: Troupe, rng: Random) -> None:
    teller = troupe.storyteller
    for number, wanted, haul in BREAK_INS:
        thief = troupe.nth(number)
        # In a small cast, an earlier incident may have laid her up.
        with suppress(Refusal):
            theft = steal(troupe.voice(thief), thief, rng.choice(troupe.sites), wanted)
            if haul:
                settle(teller, theft, haul)
    guest = troupe.nth(5)
    if not guest.is_gone and (outing := outing_of(troupe.chronicle(), guest)):
        why = "She missed the game to cover a shift"
        grant_night_out(teller, guest, allowed=outing.allowed, reason=why)
