"""Purchases made, refused and waiting. Ada is offered things, but none of her XP is touched."""

from contextlib import suppress
from decimal import Decimal
from random import Random

from chronicle.refusal import Refusal
from desk.demo.past import Troupe
from sheets.characters.reading import traits_of
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.claims import claim_xp
from sheets.experience.services import award_xp, today
from sheets.models import Character
from sheets.purchases.earning import earn
from sheets.purchases.models import Purchase, Step
from sheets.purchases.reproofs import reprove
from sheets.purchases.requests import decline
from sheets.purchases.services import approve, ask

OBFUSCATE = ("disciplines", "Obfuscate")


def play(troupe: Troupe, rng: Random) -> None:
    teller, ada = troupe.storyteller, troupe.nth(0)
    prince = Character.rows_of(teller.chronicle_id).get(name="Augusta Thorne")
    earn(teller, ada, ("backgrounds", "Contacts"), reason="The night clerk owes her now.")
    claim_xp(
        troupe.players[0][0],
        ada,
        amount=Decimal(1),
        category=teller.chronicle.book.experience.categories[-2],
        earned_on=today(teller.chronicle),
        note="Stayed behind to stack the chairs.",
    )
    # In a small cast, the storytellers' own character does the spending.
    spender = troupe.nth(1) if len(troupe.players) > 1 else troupe.lodger
    _spend(troupe, spender, prince)
    for group, name in traits_of(spender):
        if group.startswith("negative"):
            reprove(teller, spender, (group, name), Step.WARNED, reason="Three games, no sign.")
            break


def _spend(troupe: Troupe, spender: Character, prince: Character) -> None:
    teller = troupe.storyteller
    award_xp(teller, [spender], Decimal(24), category="Story", reason="The affair at the mine")

    def asks(group: str, name: str, note: str, tutor: Character | None = None) -> Purchase:
        return ask(troupe.voice(spender), spender, (group, name), tutor=tutor, note=note)

    # Sheets are dealt at random, so she may already have one of these.
    with suppress(Refusal):
        bought = asks("merits", "Inoffensive to Animals", "The pit ponies have stopped shying.")
        approve(teller, bought, price=bought.price)
    with suppress(Refusal):
        decline(teller, asks("merits", "Sanctity", ""), reason="Not after last Saturday.")
    with suppress(Refusal):
        asks("willpower", "Willpower", "Held the door against the Sheriff.")
    if teller.chronicle.book.advancement.tutors:
        seen = version_of(prince)
        taught = Version(seen.details, {**seen.traits, OBFUSCATE: 5})
        edit_character(teller, prince, taught, seen=seen, reason="An old secret of hers")
    with suppress(Refusal):
        asks(*OBFUSCATE, "Owes a major boon for the lessons.", prince)
