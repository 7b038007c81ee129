"""What her XP or tokens could buy, laid out for choosing."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404, HttpRequest

from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Group
from chronicle.web.forms import tidy
from sheets.characters.rules import LONGEST_NAME, TraitKey
from sheets.purchases import rules
from sheets.purchases.reading import spelt
from sheets.purchases.rules import BOUGHT_OFF, TAKEN_ONCE, Buyer, Quote, ware_of
from sheets.traits.display import groups_of, trait_query


class Offer(NamedTuple):
    quote: Quote
    query: str


@dataclass(frozen=True)
class Shelves:
    raising: list[Group]
    buying_off: list[Offer]
    earned: list[Offer]


def for_sale(chronicle: Chronicle) -> list[Group]:
    return [group for group in groups_of(chronicle) if rules.is_sold(chronicle.book, group.key)]


def _offers(chronicle: Chronicle, buyer: Buyer, keys: list[TraitKey]) -> list[Offer]:
    return [Offer(rules.quote(chronicle.book, buyer, key), trait_query(*key)) for key in keys]


def shelves(chronicle: Chronicle, buyer: Buyer) -> Shelves:
    groups = for_sale(chronicle)
    burdens = {each.key for each in groups if ware_of(chronicle.book, each.key) in BOUGHT_OFF}
    raising = [each for each in groups if each.key not in burdens]
    earned = [key for key in sorted(buyer.earned) if any(key[0] == each.key for each in raising)]
    # Free Status is only ever granted, though a dot left unpaid from before can still be asked for.
    book = chronicle.book
    raising = [g for g in raising if g.kind != "status" or rules.awaits_payment(book, g.key)]
    return Shelves(
        raising,
        _offers(chronicle, buyer, [key for key in sorted(buyer.sheet.traits) if key[0] in burdens]),
        _offers(chronicle, buyer, earned),
    )


def offers_in(chronicle: Chronicle, buyer: Buyer, group: Group) -> list[Offer]:
    """What she has first, then the rest of the rulebook's list; what needs a tutor comes last."""
    hers = sorted({key[1] for key in (*buyer.sheet.traits, *buyer.earned) if key[0] == group.key})
    ware = ware_of(chronicle.book, group.key)
    names = [*group.names, *hers] if group.fixed else [*hers, *group.names, *group.points]
    if ware in BOUGHT_OFF:
        names = hers
    elif ware in TAKEN_ONCE:
        names = [name for name in names if name not in hers]
    offers = _offers(chronicle, buyer, [(group.key, name) for name in dict.fromkeys(names)])
    return sorted(offers, key=lambda offer: offer.quote.lesson is not None)


def group_asked(request: HttpRequest, chronicle: Chronicle) -> Group:
    for group in groups_of(chronicle):
        if group.key == request.GET.get("group"):
            return group
    raise Http404


def trait_asked(request: HttpRequest, chronicle: Chronicle, buyer: Buyer) -> TraitKey:
    """A specialty may arrive in two halves, from the form that names one."""
    halves = (tidy(request.GET.get(half, "").replace("\0", "")) for half in ("name", "field"))
    name = ": ".join(filter(None, halves))
    if not 0 < len(name) <= LONGEST_NAME:
        raise Http404
    return spelt(chronicle, buyer, group_asked(request, chronicle).key, name)
