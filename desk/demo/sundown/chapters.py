"""Two chapters: one settled and closed, and one whose end is still to be settled."""

from random import Random

from desk.demo.sundown.cast import Company
from karma.chapters.gains import note_gain, propose, settle
from karma.chapters.hiding import hide
from karma.chapters.reading import current_chapter
from karma.chapters.rules import Sort, Thing
from karma.chapters.services import begin_chapter, close_chapter, end_chapter
from karma.tokens.services import nominate

CASH = Thing(Sort.RESOURCE, "Finance", 2, "Cash")
FIRST: tuple[tuple[str, list[Thing]], ...] = (
    ("The purser's strongbox, and some brass idols", [CASH]),
    (
        "An ambulance that nobody signed for",
        [
            Thing(Sort.RESOURCE, "Assets", 2, "Ambulance"),
            Thing(Sort.OBLIGATION, "Enemies", 1, "The dispatcher"),
        ],
    ),
    ("A word in the coroner's ear", [Thing(Sort.RESOURCE, "Contacts", 1, "The morgue")]),
    ("A crate of flares", []),
    ("The key to lot 114", [Thing(Sort.RESOURCE, "Assets", 1, "A lock-up")]),
)
SECOND = (
    ("A launch with the harbourmaster's flag still on it", "Assets", "Launch"),
    ("The night nurse owes him her job", "Contacts", "St Brannock's"),
    ("Photographs of who lit the cannery", "Secrets", "The cannery fire"),
)
PRAISE = (
    "Talked the tide into waiting",
    "Went back in for the dog",
    "Lied to the Warden without one false word",
)


def first(company: Company, rng: Random) -> None:
    """Played, and left ending with its gains settled."""
    storyteller = company.storyteller
    chapter = begin_chapter(storyteller, "Low Water")
    noted = [
        (note_gain(player, character, words), things)
        for (player, character), (words, things) in zip(company.players, FIRST, strict=False)
    ]
    _nominate(company, PRAISE[:1])
    end_chapter(storyteller, chapter)
    for gain, things in noted:
        settle(storyteller, gain, things)


def second(company: Company, rng: Random) -> None:
    """The first is closed, and the second is played and left ending."""
    storyteller = company.storyteller
    if before := current_chapter(storyteller.chronicle_id):
        close_chapter(storyteller, before)
    chapter = begin_chapter(storyteller, "The Cannery Fire")
    noted = [
        (player, note_gain(player, character, words), Thing(Sort.RESOURCE, kind, 2, detail))
        for (player, character), (words, kind, detail) in zip(company.players, SECOND, strict=False)
    ]
    for _, character in company.players[:1]:
        note_gain(company.narrator, character, "Named Warden of the Breakwater", pencil=True)
        stalker = Thing(Sort.OBLIGATION, "Stalkers", 2, "The tug's other pilot")
        hide(storyteller, character, stalker, note="He saw her walk out of the water.")
    _nominate(company, PRAISE[1:])
    end_chapter(storyteller, chapter)
    for player, gain, thing in noted[1:]:
        propose(player, gain, [thing])


def _nominate(company: Company, praise: tuple[str, ...]) -> None:
    """The first player keeps her token, for whoever tries the demo to give."""
    pairs = zip(company.players[1:], company.players, praise, strict=False)
    for (giver, _), (_, to), why in pairs:
        nominate(giver, to, why)
