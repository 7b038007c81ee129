"""A reader's own Influence, with what she can do about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from chronicle.models import Member
from salon.ledger.models import Cession, Stage
from salon.ledger.telling import sphere_query
from sheets.purchases import models as purchases
from sheets.seats import rules
from sheets.seats.reading import Holder
from sheets.traits.display import marks, trait_query


@dataclass(frozen=True)
class Own:
    holder: Holder
    dots: str
    query: str
    # Where her next level is priced and asked for.
    price_url: str
    asked: bool
    offer_id: int | None


def price_url(reader: Member, character_id: int, sphere: str) -> str:
    return reader.url("trait", character_id) + trait_query(rules.GROUP, sphere)


def own(reader: Member, holdings: Sequence[Holder]) -> list[Own]:
    me = reader.pk
    hers = [each for each in holdings if each.player_id == me]
    if not hers:
        return []
    waiting = purchases.Purchase.objects.filter(
        character__player=reader, group=rules.GROUP, stage=purchases.Stage.PENDING
    )
    asked = set(waiting.values_list("character_id", "name"))
    offered = Cession.objects.filter(character__player=reader, stage=Stage.OFFERED)
    offers = {(each.character_id, each.sphere): each.pk for each in offered}
    top = reader.chronicle.book.group[rules.GROUP].cap
    return [
        Own(
            each,
            marks(
                each.paid, max(top if isinstance(top, int) else 5, each.reach), "dots", each.earned
            ),
            sphere_query(each.sphere),
            price_url(reader, each.character_id, each.sphere),
            (each.character_id, each.sphere) in asked,
            offers.get((each.character_id, each.sphere)),
        )
        for each in sorted(hers, key=lambda each: (each.name, each.sphere))
    ]


def cessions_for(reader: Member) -> QuerySet[Cession]:
    found = Cession.objects.filter(chronicle_id=reader.chronicle_id)
    found = found.select_related("character", "heir")
    hers = Q(character__player=reader) | Q(heir__player=reader)
    return reader.readable(found, hers, "character", "heir")
