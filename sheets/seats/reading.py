"""Who holds what. Nothing here is filtered for a reader."""

from dataclasses import dataclass

from django.db.models import Q

from chronicle.models import Chronicle, System
from sheets.characters.models import GONE
from sheets.models import Trait
from sheets.seats import rules
from sheets.seats.rules import GROUP, Holding, Overfill, Seat


@dataclass(frozen=True, kw_only=True)
class Holder(Holding):
    name: str
    public_name: str
    revealed: bool
    player_id: int | None


def in_use(chronicle: Chronicle) -> bool:
    return System.INFLUENCE in chronicle.systems


def holders(chronicle: Chronicle, sphere: str | None = None) -> list[Holder]:
    """Every holding, paid or earned, but those of visitors and the departed. One query."""
    rows = Trait.objects.filter(Q(rating__gt=0) | Q(earned__gt=0), chronicle=chronicle, group=GROUP)
    columns = ("character__name", "character__known_as", "character__revealed")
    found = (
        rows.filter(character__visiting=False)
        .exclude(character__state__in=GONE)
        .values_list("character_id", "name", "rating", "earned", *columns, "character__player_id")
    )
    spelling = {each.casefold(): each for each in rules.spheres(chronicle.book)}
    everyone = [
        Holder(
            pk,
            spelling.setdefault(held.casefold(), held),
            paid,
            earned,
            name=name,
            public_name=known_as or name,
            revealed=revealed,
            player_id=player,
        )
        for pk, held, paid, earned, name, known_as, revealed, player in found.order_by("pk")
    ]
    return [each for each in everyone if not sphere or each.sphere.casefold() == sphere.casefold()]


def overfilled(chronicle: Chronicle) -> list[Overfill]:
    """Each level with more holders than seats. Its `holders` are `Holder`s."""
    return rules.overfills(chronicle.book, holders(chronicle)) if in_use(chronicle) else []


def closed(chronicle: Chronicle) -> frozenset[Seat]:
    """The levels that have no room for a newcomer."""
    if not (in_use(chronicle) and chronicle.book.seats.limited):
        return frozenset()
    return rules.full(chronicle.book, holders(chronicle))
