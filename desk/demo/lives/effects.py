"""Answers with effects: some released with the earlier period, and some still held."""

from dataclasses import asdict
from decimal import Decimal
from random import Random
from typing import Any

from chronicle.models import Period
from chronicle.periods.reading import require_open
from desk.demo.past import Troupe
from downtime.effects.models import Effect, Sort
from downtime.effects.services import attach
from downtime.filed.models import ActionKind, Filing
from downtime.filed.reading import filed_in
from downtime.filed.services import Plan, file
from downtime.queue.services import Basis, answer
from salon.rumours.rules import Aim

Terms = dict[str, Any]

# Her place in the cast, what she did, what came of it, and its effects.
EARLIER: tuple[tuple[int, Plan, str, tuple[Terms, ...]], ...] = (
    (
        0,
        Plan(ActionKind.INVESTIGATE, "She sifts the depot's ashes before the insurers come."),
        "Under the fallen counter is a strongbox, forced from the inside. It holds a brass key "
        "and a little scorched money that nobody will admit to having lost.",
        (
            {"sort": Sort.XP, "xp": Decimal(1)},
            {"sort": Sort.MONEY, "cents": 60_00},
            {
                "sort": Sort.ITEM,
                "name": "A brass key, stamped 14",
                "text": "Warm to the touch, whatever the weather.",
                "secret": "It opens the Lodger's level of the mine.",
            },
        ),
    ),
    (
        1,
        Plan(ActionKind.MEET, "He stands the night clerk at the hotel a drink, and then another."),
        "By the third night the clerk is reading him the register unasked. It was not cheap.",
        (
            {"sort": Sort.MONEY, "cents": -5_00},
            {"sort": Sort.XP, "xp": Decimal("0.5")},
        ),
    ),
    (
        2,
        Plan(ActionKind.PATROL, "She walks the freight yards from midnight until the milk train."),
        "Nothing moves but the dogs, and they will not go near the last siding. She was seen.",
        (
            {
                "sort": Sort.RUMOUR,
                "text": "The dogs have given up the last siding in the yards.",
                "secret": "True. Something sleeps in the sealed car.",
                "aimed": asdict(Aim(everyone=True)),
            },
        ),
    ),
)
HELD: tuple[tuple[Terms, ...], ...] = (
    ({"sort": Sort.XP, "xp": Decimal(2)}, {"sort": Sort.MONEY, "cents": 40_00}),
    ({"sort": Sort.BACKGROUND, "heading": "backgrounds", "name": "Contacts"},),
    (
        {
            "sort": Sort.RUMOUR,
            "text": "Someone has been asking after dark what the Keeper paid for his ink.",
            "aimed": asdict(Aim(everyone=True)),
        },
    ),
    ({"sort": Sort.ITEM, "name": "A page from the hotel register"},),
)


def answer_earlier(troupe: Troupe, period: Period) -> None:
    """Called while the period that is about to be released is still open."""
    for place, plan, words, effects in EARLIER[: len(troupe.players)]:
        if (her := troupe.nth(place)).is_gone:
            continue
        filing = file(troupe.voice(her), her, period, plan)
        answer(troupe.storyteller, filing, words, ready=True, basis=Basis.of(filing))
        _attach(troupe, filing, effects)


def play(troupe: Troupe, rng: Random) -> None:
    ready = filed_in(require_open(troupe.chronicle())).filter(ready=True)
    for filing, effects in zip(ready.select_related("character"), HELD, strict=False):
        if not filing.character.is_gone:
            _attach(troupe, filing, effects)


def _attach(troupe: Troupe, filing: Filing, effects: tuple[Terms, ...]) -> None:
    for terms in effects:
        attach(troupe.storyteller, filing, Effect(**terms), override="The story calls for it.")
