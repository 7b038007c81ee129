"""How the court came by its standing, and what it has lately done with it."""

from contextlib import suppress
from random import Random

from chronicle.refusal import Refusal
from desk.demo.past import Troupe
from salon.status import petitions, powers, reading, rulings
from salon.status.rulings import Ruling
from sheets.models import Character

OLD_HONOURS = (
    "Held the pass in the winter of the strike.",
    "Kept the Masquerade when the mill burned.",
    "Sheltered the court through the flood of '21.",
    "Brought the Book of Lineage out of Denver unharmed.",
)
NEW_HONOURS = (
    ("Trustworthy", "Carried a sealed letter across town, and it arrived sealed."),
    ("Admired", "For the recital at the Opera House."),
    ("Feared", "Saw the hunters off the Yards."),
    ("Just", "Spoke for a rival who was not there to answer."),
)
PRESENTATION = "Presented at Elysium, and recited the Traditions."
PRESENTED = 12


def play(troupe: Troupe, rng: Random) -> None:
    teller, ada = troupe.storyteller, troupe.nth(0)
    cast = Character.rows_of(teller.chronicle_id)
    prince, keeper, freight = (
        cast.get(name=name) for name in ("Augusta Thorne", "Lucian Abernathy", "Philippa Coyle")
    )
    players = [troupe.nth(n) for n in range(min(len(troupe.players), PRESENTED))]
    _write_up_the_past(troupe, prince, [keeper, freight], players, rng)
    rulings.begin(teller, new_story=True, title="What the Mine Closed On", refresh=True)
    # Sheets are dealt at random and the cast may be tiny, so any of these may not fit.
    for character, (name, why) in zip(players, NEW_HONOURS, strict=False):
        with suppress(Refusal):
            rulings.grant(teller, character, Ruling(why, prince, "Prince"), name=name)
    with suppress(Refusal):
        patron = Ruling("The clan has heard her play, and approves.", right="the clan's elders")
        rulings.grant(teller, ada, patron, name="Gifted", clan=ada.clan)
    with suppress(Refusal):
        powers.lend(teller, keeper, ada, reason="So that the Sheriff will hear her out.")
    if len(players) > 2:
        rude, proud = players[1:3]
        with suppress(Refusal):
            rulings.strip(teller, rude, Ruling("Bared fangs in Elysium.", prince, "Prince"))
        with suppress(Refusal):
            why = "She has sat on the clan's business for a year."
            use = powers.use_of(powers.PLEDGE, prince, reason=why, amount=1)
            petitions.use_power(troupe.voice(proud), proud, use)


def _write_up_the_past(
    troupe: Troupe,
    prince: Character,
    elders: list[Character],
    players: list[Character],
    rng: Random,
) -> None:
    teller = troupe.storyteller
    for character in (prince, *elders, *players):
        by, right = (None, "the Inner Circle") if character == prince else (prince, "Prince")
        deeds = [] if character in players else rng.sample(OLD_HONOURS, 3)
        for mark in reading.marks_of(character):
            if not mark.honour_id and (mark.acknowledges or deeds):
                why = PRESENTATION if mark.acknowledges else deeds.pop()
                rulings.account_for(teller, character, Ruling(why, by, right), mark.token)
