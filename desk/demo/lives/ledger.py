"""A contested sphere, some seats filled and one reserved, a cession and a fall."""

from contextlib import suppress
from random import Random

from chronicle.refusal import Refusal
from desk.demo.past import Troupe
from salon.ledger import ceding, staff
from sheets.characters.rules import TraitKey
from sheets.characters.services import Version, edit_character, version_of
from sheets.models import Character
from sheets.seats.rules import GROUP

# Both of the first two players hold it, so that they have something to fight over.
SHARED = "Street"
# By her place in the cast. A smaller cast leaves those seats empty.
SEATS = {
    0: {SHARED: 3, "Media": 2},
    1: {SHARED: 2, "Police": 2},
    2: {"Finance": 3, SHARED: 1},
    3: {"Underworld": 4, SHARED: 3},
    5: {"Occult": 3, "Health": 2},
    6: {"University": 3, "Occult": 3},
    9: {"High Society": 4, "Politics": 3},
    10: {"Police": 3, "Legal": 3},
    11: {"Transportation": 3, "Church": 3},
}
ELDERS = (
    ("Augusta Thorne", {"Police": 4, "High Society": 3, "Media": 3}),
    ("Lucian Abernathy", {"Occult": 4, "Bureaucracy": 4, "Politics": 4}),
    ("Philippa Coyle", {"Transportation": 4, "Politics": 3, "Health": 2}),
)


def opening_seats(place: int) -> dict[TraitKey, int]:
    """A player starts with these. Written in later, they would be free dots to the auditor."""
    return {(GROUP, name): level for name, level in SEATS.get(place, {}).items()}


def play(troupe: Troupe, rng: Random) -> None:
    teller, ada = troupe.storyteller, troupe.nth(0)
    everyone = Character.rows_of(teller.chronicle_id)
    prince, keeper, mistress = elders = [everyone.get(name=name) for name, _ in ELDERS]
    seated = [(elder, levels) for elder, (_, levels) in zip(elders, ELDERS, strict=True)]
    for character, levels in [*seated, (troupe.lodger, {"Occult": 5, "Underworld": 3})]:
        seen = version_of(character)
        traits = {**seen.traits, **{(GROUP, name): level for name, level in levels.items()}}
        if traits != seen.traits:
            why = "Entered in the Salon's ledger"
            edit_character(teller, character, Version(seen.details, traits), seen=seen, reason=why)
    staff.take(teller, mistress, "Health", reason="The company doctor was struck off.")
    staff.grant(teller, ada, "Church", reason="The sexton keeps her hours now.")
    staff.grant(teller, keeper, "Legal", reason="The probate judge dines with him.")
    ceding.offer(teller, prince, "Media", ada, note="The papers bore me. See that they stay dull.")
    # A sheet dealt at random may leave her no room to rise.
    with suppress(Refusal):
        ceding.accept(teller, ceding.offer(teller, keeper, "Bureaucracy", mistress))
