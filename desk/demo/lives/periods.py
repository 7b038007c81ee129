from datetime import datetime, time, timedelta
from random import Random

from chronicle import clock
from chronicle.periods.reading import current, periods_of
from desk.demo.lives import filed
from desk.demo.past import Troupe
from downtime.periods.services import open_period
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim
from salon.rumours.services import Wording, send

HELD = (
    Wording(
        "The Book of Lineage is missing a page, and the Keeper has told no one.",
        Aim(everyone=True),
        "True. It names the Lodger's childer.",
    ),
    Wording(
        "One invitation to the Harpy's ball has gone to someone forty years dead.",
        Aim(everyone=True),
        "True, and he means to come.",
    ),
)


def play(troupe: Troupe, rng: Random) -> None:
    """Played before influence and again after it, so that each period has a rumour held."""
    teller, chronicle = troupe.storyteller, troupe.chronicle()
    day = clock.now().astimezone(chronicle.zone).date() + timedelta(days=6)
    deadline = datetime.combine(day, time(23, 59), chronicle.zone)
    period = current(chronicle) or open_period(teller, "After the Prince's levee", deadline)
    later = periods_of(chronicle).count() > 1
    if not later:
        filed.play_earlier(troupe, rng)
    wording = HELD[later]
    send(teller, wording, seal=Earshot(chronicle).preview(wording.aim).seal, hold_for=period)
