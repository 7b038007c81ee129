from dataclasses import asdict
from decimal import Decimal

from downtime.effects.models import Effect
from downtime.filed.models import Filing
from salon.rumours.rules import Aim
from sheets.purse.services import spend
from tests.downtime.effects.steps import answered, attach, xp
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text
from tests.support.game import fresh


def _attaching(sort, **form):
    typed = {f"effect-{name}": value for name, value in form.items()}
    who = {"get": STORYTELLER, "post": STORYTELLER}
    if sort == "money":
        return Route("attach_money", ("rewarded",), form=typed, system="holdings", **who)
    who["reads"] = ("q",) if sort == "rumour" else ()
    return Route("attach_effect", ("rewarded",), form=typed, words=(sort,), case=sort, **who)


def _she_cannot_pay(house, settings):
    ada = fresh(house.ada)
    spend(house.storyteller, ada, ada.purse)


ROUTES = [
    Route("effects", ("rewarded",), get=STAFF, reads=("back",)),
    _attaching("xp", xp=2),
    _attaching("money", cents=20),
    _attaching("background", name="Contacts"),
    _attaching("item", name=Text("A key"), text=Text("Brass")),
    _attaching("rumour", text=Text("The well is dry")),
    Route("remove_effect", ("rewarded",), post=STORYTELLER, form={"effect": Id("fine")}),
    Route(
        "override_effect",
        ("fine",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"reason": Text("She owes it")},
        prepare=_she_cannot_pay,
    ),
    Route(
        "take_back_release",
        ("past_period",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"reason": Text("Too soon")},
    ),
]
SECRETS = {"heldcard": STAFF, "heldgossip": STAFF, "heldtruth": SCENE_RUNNERS}


def furnish(house):
    house.rewarded = filing = answered(house, house.ada, MARKUP, regardless="For the guards")
    xp(house, filing, 1)
    house.fine = attach(house, filing, "money", cents=-1_00)
    attach(house, filing, "item", name=mark("heldcard") + MARKUP, text=MARKUP)
    said = {"text": mark("heldgossip") + MARKUP, "secret": mark("heldtruth") + MARKUP}
    attach(house, filing, "rumour", aimed=asdict(Aim(everyone=True)), **said)


def crowd(house):
    like = house.rewarded
    where = {"chronicle": house.chronicle, "period": like.period, "character": house.bea}
    words = {"kind": like.kind, "filed_at": like.filed_at, "answered_by": house.storyteller}
    filings = Filing.objects.bulk_create(Filing(ready=True, **where, **words) for _ in range(30))
    held = {"chronicle": house.chronicle, "attached_by": house.storyteller, "sort": "xp"}
    award = {"xp": Decimal(1), "heading": "Downtime", "earned_on": like.filed_at.date()}
    Effect.objects.bulk_create(
        Effect(filing=each, **held, **award) for each in [*filings, *[like] * 10]
    )
