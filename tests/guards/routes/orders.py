from functools import partial

from downtime.orders.rules import Orders
from downtime.orders.services import give_orders
from tests.downtime.steps import drain
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Id, Route

Hunting = partial(Route, system="hunting")

ROUTES = [
    Hunting("standing_orders", get=MEMBERS, reads=("who", "as")),
    Hunting(
        "standing_orders",
        case="as_ada",
        query={"as": Id("ada")},
        get=STAFF + OWNER,
        post=STORYTELLER + OWNER,
        form={"level": 6, "ground": "wild"},
    ),
    Hunting(
        "hunting_pressure",
        get=STAFF,
        reads=("first", "last", "ground", "poaching", "q", "before"),
    ),
]
# Orders hold no words of anyone's.
SECRETS = {}


def furnish(house):
    give_orders(house.owner, house.ada, Orders(followed=True, level=3, fief_id=house.fief.pk))
    # Someone has to be hungry, or the pages skip the queries that a hungry crowd makes.
    drain(house, house.cy, to=4)


def crowd(house):
    """The hunts that the map counts are crowded with the rest of hunting."""
