from functools import partial

from salon.ledger import ceding, staff
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text
from tests.salon.ledger.steps import set_details

Influence = partial(Route, system="influence")
UNDERWORLD = {"sphere": "Underworld"}
WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}

ROUTES = [
    Influence("ledger", get=MEMBERS, reads=("q", "view", "page")),
    Influence("ledger", get=MEMBERS, query={"view": "table"}, case="table"),
    Influence("sphere", get=MEMBERS, query=UNDERWORLD, reads=("q", "page")),
    Influence("sphere_history", get=MEMBERS, query=UNDERWORLD, reads=("page",)),
    Influence("earn_level", get=STORYTELLER, case="asking"),
    Influence(
        "earn_level",
        get=STORYTELLER,
        post=STORYTELLER,
        query={"sphere": "Church", "who": "Bea"},
        form=WHY,
    ),
    Influence(
        "lose_level", ("ada",), get=STORYTELLER, post=STORYTELLER, query=UNDERWORLD, form=WHY
    ),
    Influence(
        "cede_level",
        ("ada",),
        get=OWNER + STORYTELLER,
        post=OWNER + STORYTELLER,
        query=UNDERWORLD,
        form={"heir": "Bea", "note": Text("With my blessing")},
    ),
    Influence(
        "cession",
        ("cession",),
        get=STAFF + OWNER,
        post=OWNER + STORYTELLER,
        form={"answer": "accept"},
    ),
]
SECRETS = {"cessionnote": STAFF + OWNER, "levelreason": STAFF}


def furnish(house):
    teller = house.storyteller
    # So that one player who is nothing to Ada does read the ledger.
    set_details(house, house.bea, acknowledged=True)
    traits = {("influence", "Underworld"): 4, ("influence", "Transportation"): 2}
    fence = house.character(f"Fence{MARKUP}", player=None, traits=traits)
    staff.grant(teller, house.unrevealed, "Underworld", reason=MARKUP)
    staff.take(teller, fence, "Underworld", reason=mark("levelreason") + MARKUP)
    note = mark("cessionnote") + MARKUP
    house.cession = ceding.offer(teller, fence, "Transportation", house.ada, note=note)


def crowd(house):
    for n in range(30):
        traits = {("influence", "Underworld"): 1, ("influence", "University"): 2}
        holder = house.character(f"Holder {n}", player=None, traits=traits)
        staff.grant(house.storyteller, holder, "Underworld", reason="Earned")
        ceding.offer(house.storyteller, holder, "University", house.ada)
