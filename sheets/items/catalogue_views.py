from itertools import groupby

from django.db.models import Case, Q, Value, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import counted
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, number, searched
from sheets.characters.reading import character_or_404, may_play, still_played_by
from sheets.items import catalogue
from sheets.items.display import ware_card
from sheets.items.forms import ListingForm, WareForm
from sheets.items.models import Listing, Shelf
from sheets.items.reading import wares_for
from sheets.models import Character, State

SHELF_ORDER = Case(*(When(shelf=shelf, then=Value(n)) for n, shelf in enumerate(Shelf.values)))


@page(EVERYONE)
def equipment(request: HttpRequest, me: Member) -> HttpResponse:
    query, shelf = searched(request), request.GET.get("shelf", "")
    shelves = [*Shelf.choices, *([(Listing.WITHDRAWN.value, "Withdrawn")] if me.is_staff else [])]
    shelf = shelf if shelf in dict(shelves) else ""
    found = wares_for(me).filter(listing=shelf if shelf == Listing.WITHDRAWN else Listing.LISTED)
    if shelf in Shelf.values:
        found = found.filter(shelf=shelf)
    for word in query.split():
        found = found.filter(
            Q(name__icontains=word) | Q(text__icontains=word) | Q(work__icontains=word)
        )
    wares = in_order(request, found.order_by(SHELF_ORDER, "price", "pk"), size=60)
    context = {
        "query": query,
        "shelf": shelf,
        "shelves": shelves,
        "page": wares,
        "shown": [
            (Shelf(key).label, [(ware, ware_card(me.chronicle, ware)) for ware in run])
            for key, run in groupby(wares, lambda ware: ware.shelf)
        ],
        "buyer": (buyer := _buyer(request, me)),
        # A storyteller may still sell to a sleeper, as an override.
        "asleep": buyer and buyer.state == State.TORPOR and not me.is_storyteller,
        "withdrawn": me.is_staff and wares_for(me).filter(listing=Listing.WITHDRAWN).count(),
        "missing": len(catalogue.missing_from(me.chronicle_id)) if me.is_storyteller else 0,
    }
    return render(request, "sheets/items/catalogue.html", context)


def _buyer(request: HttpRequest, me: Member) -> Character | None:
    """The character named in the address, or else the first that she plays."""
    if pk := number(request.GET.get("for")):
        named = character_or_404(me, pk)
        return named if may_play(me, named) and not named.is_gone else None
    return still_played_by(me).first()


@page(STORYTELLERS, post_only=True)
def stock(request: HttpRequest, me: Member) -> HttpResponse:
    def add() -> Done:
        added = counted(catalogue.stock(me), "entry", "entries")
        return Done(me.url("equipment"), f"Added {added}.")

    return press(request, me, add, back=me.url("equipment"))


@page(STORYTELLERS)
def ware(request: HttpRequest, me: Member, pk: int | None = None) -> HttpResponse:
    row = get_object_or_404(wares_for(me), pk=pk) if pk is not None else None
    form = WareForm(posted(request), me, row)

    def save() -> Done:
        values, reason = form.values, form.cleaned_data["reason"]
        if row:
            catalogue.change_ware(me, row, values, seen=form.cleaned_data["drawn"], reason=reason)
        else:
            catalogue.add_ware(me, values, reason=reason)
        return Done(f"{me.url('equipment')}?shelf={values['shelf']}", f"Saved {values['name']}.")

    return submit(request, me, form, save) or render(
        request, "sheets/items/ware.html", {"form": form, "ware": row}
    )


@page(STORYTELLERS, post_only=True)
def listing(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    row, form = get_object_or_404(wares_for(me), pk=pk), ListingForm(request.POST)

    def change() -> Done:
        wanted = Listing(form.cleaned_data["listing"])
        catalogue.set_listing(me, row, wanted)
        return Done(me.url("equipment"), f"{row} is {wanted.value}.")

    return press(request, me, change, back=me.url("ware", pk), form=form)
