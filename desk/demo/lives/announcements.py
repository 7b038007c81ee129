from random import Random

from chronicle.announcements.services import announce
from desk.demo.past import Troupe

HALL = """\
The hall's side door is the one to use from now on; the front is locked at seven.

There is no signal past the cloakroom, so open your sheet before you come in, or ask at the door \
for paper. Candles must be the electric kind."""


def play(troupe: Troupe, rng: Random) -> None:
    teller = troupe.storyteller
    announce(teller, HALL)
    announce(
        teller,
        "Our house rules are written down at last. Read “Manners at the table” before you play.",
        teller.url("rules"),
    )
