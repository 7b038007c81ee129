"""Hands and decks hold nothing typed, so tests/heritage/table guards them on these pages."""

from heritage.matches.reading import place_of
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, Route
from tests.support.heritage import play

ROUTES = [
    Route(
        "heritage_match",
        ("match",),
        get=MEMBERS,
        post=OWNER,
        told_no=(*STAFF, "other_player"),
        form={"move": "end"},
        system="heritage",
    ),
    Route("heritage_match", ("finished_match",), get=MEMBERS, case="over", system="heritage"),
    Route("heritage_match_stream", ("match",), get=MEMBERS, system="heritage"),
]
SECRETS = {}


def furnish(house):
    hers = place_of(house.owner, house.match)
    house.match = play(house.match, lambda at: at.turn == hers and at.recruited and not at.pending)


def crowd(house):
    pass
