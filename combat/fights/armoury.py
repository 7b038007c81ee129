"""The catalogue and item cards, as a fight reads them."""

from collections import defaultdict
from collections.abc import Sequence

from chronicle.models import Chronicle
from combat.tracker.rules.state import Gear
from sheets.items.catalogue import missing_from
from sheets.items.models import Item, Listing, Ware
from sheets.models import Character


def _gear(key: str, name: str, ware: Ware | None) -> Gear:
    if not ware:
        return Gear(key=key, name=name)
    figures = {field: getattr(ware, field) for field in Gear.model_fields if field != "key"}
    return Gear.model_validate(figures | {"key": key, "name": name})


def _tells_in_a_fight(chronicle: Chronicle, gear: Gear) -> bool:
    assert chronicle.book.combat
    needed = (each.item for each in chronicle.book.combat.manoeuvres.values() if each.item)
    figures = gear.damage is not None or gear.armour or gear.break_successes or gear.fire
    return bool(figures or gear.is_a(*needed))


def gear_of(chronicle: Chronicle, characters: Sequence[Character]) -> dict[int, list[Gear]]:
    """By character id. The key of each is its card's id."""
    carried = defaultdict(list)
    cards = Item.objects.filter(character__in=characters, held=True).select_related("ware")
    for card in cards.order_by("pk"):
        gear = _gear(str(card.pk), card.name, card.ware)
        if card.character_id and _tells_in_a_fight(chronicle, gear):
            carried[card.character_id].append(gear)
    return carried


def armoury(chronicle: Chronicle) -> dict[str, Gear]:
    """By name, all that a narrator can put in someone's hands for a scene."""
    assert chronicle.book.combat
    had = Ware.rows_of(chronicle.pk).exclude(listing="")
    wares = [*had, *(Ware(**entry) for entry in missing_from(chronicle.pk))]
    # What a manoeuvre needs is to hand without an entry, unless it was renamed or withdrawn.
    known = {name.casefold() for ware in wares for name in (ware.name, ware.origin)}
    needed = (each.item for each in chronicle.book.combat.manoeuvres.values() if each.item)
    every = {name: _gear("", name, None) for name in needed if name.casefold() not in known}
    listed = (ware for ware in wares if ware.listing == Listing.LISTED)
    every |= {ware.name: _gear("", ware.name, ware) for ware in listed}
    return {
        name: gear for name, gear in sorted(every.items()) if _tells_in_a_fight(chronicle, gear)
    }
