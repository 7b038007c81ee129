"""Three drafts: one half made, one waiting for an answer and one sent back."""

from random import Random
from typing import Any

from chronicle.models import Member
from desk.demo.past import Troupe
from sheets.creation import services
from sheets.creation.dealing import NEONATE, deal
from sheets.creation.models import Draft
from sheets.seats.reading import closed

UNFINISHED = ("virtues:", "backgrounds:", "influence:")


def play(troupe: Troupe, rng: Random) -> None:
    chronicle = troupe.chronicle()

    def write(number: int, name: str, *, without: tuple[str, ...] = ()) -> tuple[Member, Draft]:
        author = troupe.players[number % len(troupe.players)][0]
        hand = deal(
            chronicle.book, tuple(chronicle.systems), NEONATE, rng, closed=closed(chronicle)
        )
        dealt = hand.picks(chronicle.book)
        picks: dict[str, Any] = {k: v for k, v in dealt.items() if not k.startswith(without)}
        picks |= {"name": name, "letter": "She came in on the night bus, and means to stay."}
        draft = services.begin(author)
        return author, services.save_step(author, draft, "who", picks, seen=0, page="demo")

    write(0, "Marisol Finch", without=UNFINISHED)
    for number, name in ((1, "Tobias Wren"), (2, "Ottoline Graves")):
        author, draft = write(number, name)
        services.submit(author, draft, seen=draft.revision)
    draft.refresh_from_db()
    note = "The sums are right. Tell me who her sire is, and why she left."
    services.send_back(troupe.storyteller, draft, note, seen=draft.revision)
