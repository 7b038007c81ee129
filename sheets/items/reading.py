"""What the catalogue lists, and what a character holds or is waiting for."""

from django.db.models import Q, QuerySet

from chronicle.figures import Part, dollars
from chronicle.models import Chronicle, Member, System
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.characters.rules import Sheet
from sheets.items import rules
from sheets.items.models import TOOLS, Answer, Item, ItemOffer, Listing, Requisition, Ware
from sheets.models import Character, State


def wares_for(member: Member) -> QuerySet[Ware]:
    """Withdrawn entries are for staff alone."""
    listings = Listing.values if member.is_staff else [Listing.LISTED]
    return Ware.objects.filter(chronicle_id=member.chronicle_id, listing__in=listings)


def held_items() -> QuerySet[Item]:
    return Item.objects.filter(held=True).select_related("ware").order_by("name", "pk")


def items_of(character: Character) -> QuerySet[Item]:
    return held_items().filter(character=character)


def items_for(member: Member) -> QuerySet[Item]:
    """The cards on the sheets that she may read, and for staff those in the box."""
    readable = Q(character__in=characters_for(member))
    if member.is_staff:
        readable |= Q(character=None)
    held = Item.objects.filter(readable, chronicle_id=member.chronicle_id, held=True)
    return held.select_related("ware", "character")


def tools_of(character: Character) -> list[Part]:
    """Each kit or workspace that she holds, with its change to the difficulty of its work."""
    tools = items_of(character).filter(sort__in=TOOLS).select_related("chronicle")
    parts = (rules.tool(each.chronicle.book, each.name, each.sort, each.work) for each in tools)
    return [part for part in dict.fromkeys(parts) if part.amount]


def open_requests(chronicle_id: int) -> QuerySet[Requisition]:
    waiting = Requisition.objects.filter(chronicle_id=chronicle_id, answer=Answer.WAITING)
    return waiting.select_related("ware", "character").order_by("pk")


def open_offers(chronicle_id: int) -> QuerySet[ItemOffer]:
    waiting = ItemOffer.objects.filter(chronicle_id=chronicle_id, answer=Answer.WAITING)
    return waiting.select_related("item__ware", "character", "to").order_by("pk")


def speaks_for(member: Member, character: Character) -> bool:
    """Whether her word is this character's agreement. No storyteller's is, for a player's."""
    if character.player_id:
        return character.player_id == member.pk
    return member.is_storyteller and member.oversees(character.pk)


def asleep(character: Character) -> str:
    if character.state != State.TORPOR:
        return ""
    return f"{character} is in torpor. She cannot buy, pass on or accept anything until she rises."


def offers_to_answer(member: Member) -> QuerySet[ItemOffer]:
    hers = Q(to__player=member)
    if member.is_storyteller:
        hers |= Q(to__player=None)
    waiting = open_offers(member.chronicle_id)
    return (
        member.sift(waiting, "character", "to", unless=Q(to__player=member))
        .filter(hers)
        .exclude(to__state__in=(*GONE, State.TORPOR))
    )


def terms_of(ware: Ware) -> rules.Terms:
    return rules.Terms(ware.access, tuple(ware.spheres), ware.heavy, ware.exotica)


def price_of(chronicle: Chronicle, ware: Ware) -> int:
    """What she is charged. With holdings off there are no purses."""
    return ware.price if chronicle.has_holdings else 0


def ways_to(chronicle: Chronicle, sheet: Sheet, ware: Ware) -> dict[str, int]:
    influence = System.INFLUENCE in chronicle.systems
    return rules.ways(chronicle.book, sheet, terms_of(ware), influence=influence)


def obstacles(
    chronicle: Chronicle, character: Character, sheet: Sheet, ware: Ware, way: str = ""
) -> list[str]:
    """Every rule that stands between her and this entry. A storyteller may override them."""
    price = price_of(chronicle, ware)
    short = f"{ware} costs {dollars(price)}; {character} has {dollars(character.purse)}."
    found = (
        asleep(character),
        f"{ware} has been withdrawn from the catalogue." if ware.listing != Listing.LISTED else "",
        rules.heavy_obstacle(chronicle.book, sheet) if ware.heavy else "",
        rules.access_obstacle(terms_of(ware), ways_to(chronicle, sheet, ware), way),
        short if price and price > character.purse else "",
    )
    return [each for each in found if each]
