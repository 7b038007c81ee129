from random import Random

from chronicle.house_rules.services import change_rule
from desk.demo.past import Troupe
from karma.chapters.services import begin_chapter

# The other chronicle keeps to XP, so that the demo shows both.
TRYING_IT = "elysium"


def play(troupe: Troupe, rng: Random) -> None:
    if troupe.chronicle().slug == TRYING_IT:
        reason = "We voted to try the tarot auction, and to keep XP as well"
        change_rule(troupe.storyteller, ("karma", "advancement"), "XP and karma", reason=reason)
        begin_chapter(troupe.storyteller, "The Empty Chair")
