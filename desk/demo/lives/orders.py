"""A few players have changed their standing orders. The first player's are left to her."""

from dataclasses import replace
from random import Random

from desk.demo.past import Troupe
from downtime.models import Fief
from downtime.orders.rules import usual
from downtime.orders.services import give_orders
from sheets.models import Character


def play(troupe: Troupe, rng: Random) -> None:
    orders = usual(troupe.chronicle().book)
    fiefs = Fief.standing(troupe.storyteller.chronicle_id).order_by("hunting_difficulty", "pk")
    habits = [
        *(replace(orders, fief_id=fief.pk, level=rng.randint(3, 5)) for fief in fiefs[1:4]),
        replace(orders, wilderness=True, roams=False),
        replace(orders, followed=False),
    ]
    for (member, character), hers in zip(troupe.players[1:], habits, strict=False):
        if not Character.objects.get(pk=character.pk).is_gone:
            give_orders(member, character, hers)
