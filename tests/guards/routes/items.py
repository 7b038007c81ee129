from functools import partial

from sheets.endings import retiring
from sheets.endings import services as endings
from sheets.items import buying, cards, catalogue, passing
from sheets.items.models import Item
from sheets.models import State
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import (
    MEMBERS,
    OWNER,
    SCENE_RUNNERS,
    STAFF,
    STORYTELLER,
    Route,
    Text,
)

Storytellers = partial(Route, get=STORYTELLER, post=STORYTELLER)
Runners = partial(Route, get=SCENE_RUNNERS, post=SCENE_RUNNERS)
Players = partial(Route, get=OWNER + STORYTELLER, post=OWNER + STORYTELLER)
WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}
WARE = {
    "name": Text("Lantern"),
    "text": Text("Smokes"),
    "shelf": "fire",
    "price": 12,
    "legality": "legal",
    "access": 1,
    "damage": 2,
    "reason": Text("Asked for"),
}


def _ask_to_retire(house, settings):
    for each in (house, house.elsewhere):
        each.retirement = retiring.ask(each.owner, each.ada, MARKUP)


ROUTES = [
    Route("equipment", get=MEMBERS, reads=("q", "shelf", "for", "page")),
    Route("stock_catalogue", post=STORYTELLER),
    Storytellers("new_ware", form=WARE),
    Storytellers("ware", ("plain_ware",), form=WARE),
    Route("ware_listing", ("plain_ware",), post=STORYTELLER, form={"listing": "withdrawn"}),
    Route("item_box", get=STAFF, reads=("before",)),
    Storytellers("requisition", ("requisition",), form={"answer": "agreed", **WHY}),
    Route("drop_requisition", ("requisition",), post=OWNER + STORYTELLER),
    Route("about_town", get=MEMBERS, reads=("q",)),
    Route("items", ("ada",), get=STAFF + OWNER, reads=("page",)),
    Players("buy_item", ("ada", "plain_ware"), form={"quoted": 5_00}),
    Runners(
        "issue_item",
        ("ada",),
        form={
            "sort": "thing",
            "name": Text("A key"),
            "text": Text("Iron"),
            "secret": Text("Fits the vault"),
            "reason": Text("Found"),
        },
    ),
    Route("offer_item", ("card",), get=OWNER, post=OWNER, form={"to": "Bea"}),
    Players("use_up_item", ("card",)),
    Runners("take_item", ("card",), form=WHY),
    Runners("hand_on_item", ("boxed_card",), form={"to": "Bea", **WHY}),
    Runners("item_note", ("card",), form={"secret": Text("Cursed")}),
    Route("item_offer", ("item_offer",), post=OWNER, form={"answer": "agreed"}),
    Storytellers(
        "end_character",
        ("ada",),
        case="preview",
        form={"state": "retired", "heir": "Bea"},
        post_status=200,
        post_writes=False,
        keyed=False,
    ),
    Storytellers("ending", ("departed",), form={"successor": "Bea", **WHY}),
    Route("announce_ending", ("departed",), post=STORYTELLER),
    Route("retire", ("ada",), get=OWNER, post=OWNER, form={"wishes": Text("To the coast")}),
    Route("withdraw_retirement", ("retirement",), post=OWNER, prepare=_ask_to_retire),
    Route(
        "decline_retirement",
        ("retirement",),
        post=STORYTELLER,
        form={"reason": Text("One more story")},
        prepare=_ask_to_retire,
    ),
]
SECRETS = {
    "card": STAFF + OWNER,
    "cardnote": STAFF,
    "boxedcard": STAFF,
    "account": STORYTELLER,
    "lastwords": STAFF,
}


def _ware(house, name, **terms):
    values = {"name": name + MARKUP, "text": MARKUP, "price": 5_00, **terms}
    return catalogue.add_ware(house.storyteller, values)


def _ask_for(house, ware):
    terms = {"way": "Underworld Influence", "account": mark("account") + MARKUP}
    return buying.buy(house.owner, house.ada, ware, quoted=5_00, **terms)


def _issue(house, character, name, **card):
    return cards.issue(house.storyteller, character, name=name + MARKUP, reason=MARKUP, **card)


def _end(house, name, *, announce):
    her, plan = house.character(name, player=None), endings.Plan(State.RETIRED, announce=announce)
    seal = endings.preview(house.storyteller, her, plan).seal
    endings.end(house.storyteller, her, plan, seal=seal, reason=mark("lastwords") + MARKUP)
    return her


def furnish(house):
    house.plain_ware = _ware(house, "Picks", sort="kit", work=MARKUP)
    house.requisition = _ask_for(house, _ware(house, "Papers", access=2))
    note = mark("cardnote") + MARKUP
    house.card = _issue(house, house.ada, mark("card"), text=MARKUP, secret=note)
    gift = _issue(house, house.unrevealed, "A gift", secret=note)
    house.item_offer = passing.offer(house.storyteller, gift, house.ada)
    seized = _issue(house, house.unrevealed, mark("boxedcard"))
    cards.take_away(house.storyteller, seized, reason=MARKUP)
    house.boxed_card = Item.objects.latest("pk")
    house.departed = _end(house, f"Departed{MARKUP}", announce=False)
    _end(house, f"Mourned{MARKUP}", announce=True)


def crowd(house):
    for n in range(30):
        ware = _ware(house, f"Ware {n}", access=1)
        _ask_for(house, ware)
        passing.offer(house.owner, _issue(house, house.ada, f"Card {n}", ware=ware), house.bea)
        gift = _issue(house, house.unrevealed, f"Gift {n}", ware=ware)
        passing.offer(house.storyteller, gift, house.ada)
        cards.take_away(house.storyteller, _issue(house, house.bea, f"Loot {n}"), reason="Seized")
        _end(house, f"Gone {n}", announce=True)
        player = house.member(f"leaver{n}")
        retiring.ask(player, house.character(f"Leaver {n}", player=player), "Enough")
