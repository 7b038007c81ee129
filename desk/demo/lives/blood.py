"""Named people, ghouls, a bond, and an offer of blood for the first player to answer."""

from contextlib import suppress
from random import Random

from chronicle.refusal import Refusal
from desk.demo.past import Troupe
from sheets.blood.bonds import set_bond
from sheets.blood.feeding import Meal, feed
from sheets.blood.ghouls import make_ghoul
from sheets.blood.giving import give_blood
from sheets.characters.reading import traits_of
from sheets.models import Character
from sheets.people.services import Card, name_person
from sheets.vitals.services import change_pool

PEOPLE = {
    "Allies": Card(
        "Deputy Ruiz",
        "A traffic stop on the pass road",
        "Word of who is moving what",
        "A body turns up on his shift",
    ),
    "Contacts": Card(
        "Marlene at the exchange",
        "A wrong number, at three in the morning",
        "Somebody who listens",
        "Her supervisor starts asking",
    ),
    "Retainers": Card(
        "Walt Hensley",
        "Asleep in the bus depot",
        "A wage and a dry room",
        "His daughter comes looking",
        hold="salary",
        salary=120_00,
    ),
    "Herd": Card(
        "The late shift",
        "The laundry's back door",
        "Coffee, and a ride home",
        "One of them faints at work",
        ground="The blocks behind the laundry",
    ),
    "Domain": Card("The blocks behind the laundry"),
}


def play(troupe: Troupe, rng: Random) -> None:
    teller, ada = troupe.storyteller, troupe.nth(0)
    for number, (member, character) in enumerate(troupe.players[:6]):
        traits = traits_of(character)
        for background, card in PEOPLE.items():
            if traits.get(("backgrounds", background)) or (not number and background == "Allies"):
                with suppress(Refusal):
                    name_person(member, character, background, card)
    set_bond(teller, ada, troupe.lodger, 1, seen=0, reason="She woke with a strange taste")
    # Each act is paid for out of blood found for it, so that nobody is left hungrier.
    for number in (0, 1)[: len(troupe.players)]:
        with suppress(Refusal):
            keeper = troupe.nth(number)
            make_ghoul(troupe.voice(keeper), keeper, "Biscuit, a stray", scene="Behind the diner")
            change_pool(teller, keeper, "blood", 1)
    elders = Character.rows_of(teller.chronicle_id).filter(player=None, revealed=True, blood__gt=0)
    if elder := elders.filter(kind="vampire", state="in_play").order_by("pk").first():
        give_blood(teller, elder, ada, 1, scene="A cup is set before her, and the room waits")
    if len(troupe.players) > 5:
        with suppress(Refusal):
            feed(teller, troupe.nth(5), Meal("Adult", 1, carried="rye whiskey", nights=2))
