from collections.abc import Callable

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STAFF, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import ReasonForm
from chronicle.web.paging import in_order, newest_first
from sheets.characters.reading import (
    character_or_404,
    characters_for,
    forbid_unless,
    may_play,
    sheet_of,
)
from sheets.items import cards, passing, reading
from sheets.items.display import item_card
from sheets.items.forms import HandOnForm, IssueForm, OfferForm, ReplyForm, SecretForm, UseUpForm
from sheets.items.models import Answer, Item, ItemOffer
from sheets.items.rules import heavy_obstacle
from sheets.roster.naming import name_for


@page(EVERYONE)
def items(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, chronicle = character_or_404(me, pk), me.chronicle
    offers = list(
        reading.open_offers(chronicle.pk).filter(Q(character=character) | Q(to=character))
    )
    made = {each.item_id: (each.pk, name_for(me, each.to)) for each in offers}
    held = in_order(request, reading.items_of(character), size=60)
    context = {
        "character": character,
        "page": held,
        "held": [
            (item, item_card(chronicle, item), made.get(item.pk), passing.why_it_stays(item))
            for item in held
        ],
        "offered": [
            (each, item_card(chronicle, each.item), name_for(me, each.character))
            for each in offers
            if each.to_id == pk and not character.is_gone
        ],
        "asked": list(reading.open_requests(chronicle.pk).filter(character=character)),
        "asleep": reading.asleep(character),
        "too_heavy": heavy_obstacle(chronicle.book, sheet_of(character)),
        "may_play": may_play(me, character) and not character.is_gone,
        "speaks": reading.speaks_for(me, character) and not character.is_gone,
    }
    return render(request, "sheets/items/tab.html", context)


@page(STAFF)
def box(request: HttpRequest, me: Member) -> HttpResponse:
    kept = Item.rows_of(me.chronicle_id).filter(character=None, held=True).select_related("ware")
    shown = newest_first(request, kept, size=48)
    held = [(item, item_card(me.chronicle, item)) for item in shown]
    return render(request, "sheets/items/box.html", {"page": shown, "held": held})


@page(SCENE_RUNNERS)
def issue(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = character_or_404(me, pk), IssueForm(posted(request), me)

    def give() -> Done:
        card = cards.issue(me, character, **form.cleaned_data)
        return Done(me.url("items", pk), f"{character} holds {card}.")

    return submit(request, me, form, give) or render(
        request, "sheets/items/issue.html", {"character": character, "form": form}
    )


def _item_or_404(me: Member, pk: int) -> Item:
    readable = Item.objects.filter(chronicle_id=me.chronicle_id).select_related("character", "ware")
    return get_object_or_404(
        me.sift(readable) if me.is_staff else readable.filter(character__player=me), pk=pk
    )


def _card_page(
    request: HttpRequest,
    me: Member,
    item: Item,
    form: forms.Form,
    act: Callable[[], str],
    words: tuple[str, str],
) -> HttpResponse:
    """A card beside one form. `act` returns what to say; `words` are a heading and a button."""
    back = me.url("items", item.character_id) if item.character_id else me.url("item_box")
    context = {"item": item, "card": item_card(me.chronicle, item), "form": form, "back": back}
    return submit(request, me, form, lambda: Done(back, act())) or render(
        request, "sheets/items/act.html", context | {"heading": words[0], "button": words[1]}
    )


@page(EVERYONE)
def offer(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    item, form = _item_or_404(me, pk), OfferForm(posted(request), me)
    forbid_unless(item.character is not None and reading.speaks_for(me, item.character))

    def act() -> str:
        offered = passing.offer(me, item, form.cleaned_data["to"])
        return f"Offered {item} to {name_for(me, offered.to)}."

    return _card_page(request, me, item, form, act, ("Pass it on", "Make the offer"))


@page(EVERYONE)
def use_up(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    item, form = _item_or_404(me, pk), UseUpForm(posted(request))
    forbid_unless(item.character is not None and may_play(me, item.character))

    def act() -> str:
        cards.use_up(me, item, **form.cleaned_data)
        return f"{item} is gone."

    return _card_page(request, me, item, form, act, ("Used up or thrown away", "Tear up the card"))


@page(SCENE_RUNNERS)
def take(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    item, form = _item_or_404(me, pk), ReasonForm(posted(request))

    def act() -> str:
        cards.take_away(me, item, **form.why)
        return f"{item} is {'gone' if item.is_a_name else 'in the box'}."

    button = "Take it away" if item.is_a_name else "Put it in the storytellers' box"
    return _card_page(request, me, item, form, act, ("Take a card away", button))


@page(SCENE_RUNNERS)
def hand_on(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    item, form = _item_or_404(me, pk), HandOnForm(posted(request), me)

    def act() -> str:
        cards.hand_on(me, item, form.cleaned_data["to"], **form.why)
        return f"{form.cleaned_data['to']} holds {item}."

    return _card_page(request, me, item, form, act, ("Hand a card over", "Hand it over"))


@page(SCENE_RUNNERS)
def secret(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    item = _item_or_404(me, pk)
    drawn = {"secret": item.secret}
    form = SecretForm(posted(request), initial={**drawn, "drawn": drawn})

    def act() -> str:
        typed = form.cleaned_data
        cards.write_secret(me, item, typed["secret"], seen=typed["drawn"]["secret"])
        return "The note is saved."

    return _card_page(request, me, item, form, act, ("What staff know of it", "Save the note"))


@page(EVERYONE, post_only=True)
def reply(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    hers = characters_for(me)
    party = ItemOffer.objects.filter(Q(character__in=hers) | Q(to__in=hers))
    offered, form = get_object_or_404(party, pk=pk), ReplyForm(request.POST)
    giving = request.POST.get("answer") == Answer.WITHDRAWN
    speaker = offered.character if giving else offered.to
    forbid_unless(reading.speaks_for(me, speaker))
    tab = me.url("items", speaker.pk)

    def answer() -> Done:
        if giving:
            passing.withdraw(me, offered)
            return Done(tab, "The offer is withdrawn.")
        if form.cleaned_data["answer"] == Answer.DECLINED:
            passing.decline(me, offered)
            return Done(tab, f"Declined {offered}.")
        return Done(tab, f"{passing.accept(me, offered)} is hers.")

    return press(request, me, answer, back=tab, form=form)
