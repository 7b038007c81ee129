from functools import partial

from salon.rumours import proposals, services
from salon.rumours.rules import Aim
from salon.rumours.services import Wording
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import (
    MEMBERS,
    OWNER,
    SCENE_RUNNERS,
    STAFF,
    STORYTELLER,
    Route,
    Text,
)
from tests.salon.rumours.steps import send

Runners = partial(Route, get=SCENE_RUNNERS, post=SCENE_RUNNERS)
WORDS = {"text": Text("The well is dry"), "truth": Text("It is not")}
AIM = {"characters": Id("bea"), "sphere": "Police", "level": 2}

ROUTES = [
    Route("rumours", get=MEMBERS, reads=("q", "stage", "before", "page", "as")),
    Route("rumours_heard", get=MEMBERS, reads=("q", "page", "as")),
    Route("rumours_heard", case="hers", get=STAFF + OWNER, query={"as": Id("ada")}),
    Route(
        "propose_rumour",
        get=MEMBERS,
        post=OWNER,
        form={"character": Id("ada"), "text": Text("He lies"), "wishes": Text("Quietly")},
        reads=("before",),
        told_no=(*STAFF, "other_player"),
    ),
    Runners("new_rumour", form={**WORDS, **AIM, "act": "draft"}, reads=("q",)),
    Route("rumour", ("draft_rumour",), get=STAFF, post=SCENE_RUNNERS, form=WORDS | {"act": "send"}),
    Route(
        "rumour",
        ("proposed_rumour",),
        case="proposed",
        get=STAFF,
        post=STORYTELLER,
        form={**WORDS, "act": "draft"},
    ),
    Route("rumour", ("sent_rumour",), case="sent", get=STAFF),
    Runners("rumour_truth", ("sent_rumour",), form={"truth": Text("Half of it")}),
    Runners(
        "withdraw_rumour",
        ("sent_rumour",),
        form={"reason": Text("Sent in error"), "staff_note": Text("Too soon")},
    ),
    Route(
        "decline_rumour",
        ("proposed_rumour",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"reason": Text("Too bold")},
    ),
    Route("discard_rumour", ("draft_rumour",), post=SCENE_RUNNERS),
    Route("take_back_rumour", ("proposed_rumour",), post=OWNER),
]
SECRETS = {
    "rumourforada": STAFF + OWNER,
    "rumourforcoterie": (*STAFF, *OWNER, "coterie_mate"),
    "rumourtruth": SCENE_RUNNERS,
    "rumourdraft": STAFF,
    "rumourwithdrawn": STAFF,
    "rumourproposed": STAFF + OWNER,
    "rumourwishes": STAFF,
    "rumourreworded": STAFF,
}


def _secret(name):
    return mark(f"rumour{name}") + MARKUP


def furnish(house):
    teller, ada = house.storyteller, house.ada
    house.sent_rumour = send(house, MARKUP, truth=_secret("truth"))
    send(house, _secret("forada"), clans=(ada.clan,), characters=(house.unrevealed.pk,))
    send(house, _secret("forcoterie"), coteries=(house.coterie.pk,))
    services.withdraw(teller, send(house, _secret("withdrawn")), reason=MARKUP)
    draft = Wording(_secret("draft"), Aim(characters=(ada.pk,)))
    house.draft_rumour = services.save_draft(house.narrator, draft)
    # Everyone hears this one, and must not learn whose it was.
    send(house, "Taken up", rumour=proposals.propose(house.owner, ada, _secret("proposed")))
    waiting = proposals.propose(house.owner, ada, _secret("proposed"), wishes=_secret("wishes"))
    house.proposed_rumour = services.save_draft(teller, Wording(_secret("reworded")), waiting)


def crowd(house):
    for n in range(30):
        send(house, f"Whisper {n}", characters=(house.ada.pk, house.bea.pk))
        proposals.propose(house.owner, house.ada, f"Slander {n}")
