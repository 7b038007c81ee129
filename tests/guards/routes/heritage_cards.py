from tests.guards.ids import Id
from tests.guards.routes.row import MEMBERS, Route

ROUTES = [
    Route(
        "heritage_cards",
        get=MEMBERS,
        query={"legacy": Id("legacy"), "kind": "boons"},
        reads=("q",),
        system="heritage",
    )
]
SECRETS = {}


def furnish(house):
    pass


def crowd(house):
    pass
