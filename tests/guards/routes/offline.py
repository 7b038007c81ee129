"""The copy that a phone keeps."""

from tests.guards.routes.row import ANYONE, MEMBERS, SIGNED_IN, Route

ROUTES = [
    Route("offline", get=MEMBERS),
    Route("offline_worker", get=ANYONE, in_chronicle=False),
    Route("offline_reader", get=ANYONE, in_chronicle=False),
    Route("offline_copy", get=SIGNED_IN, in_chronicle=False),
]
SECRETS = {}


def furnish(house):
    pass


def crowd(house):
    pass
