"""A hand cannot carry a mark and still be drawn: tests/heritage/test_hands.py guards those."""

from heritage.matches import services
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STORYTELLER, Route, Text
from tests.support.heritage import a_legacy, a_match, play, rig

PLAYERS = (*SCENE_RUNNERS, *OWNER, "other_player")
ON = {"system": "heritage"}

ROUTES = [
    Route(
        "heritage",
        get=MEMBERS,
        post=PLAYERS,
        form={"name": Text("The Long Night")},
        reads=("page",),
        drawn=False,
        **ON,
    ),
    Route("heritage_learn", post=PLAYERS, **ON),
    Route(
        "legacy",
        ("legacy",),
        get=MEMBERS,
        post=STORYTELLER + OWNER,
        told_no=("other_player",),
        form={"name": Text("Older blood")},
        reads=("page", "seating"),
        drawn=False,
        case="played",
        **ON,
    ),
    Route(
        "legacy",
        ("new_legacy",),
        get=MEMBERS,
        post=STORYTELLER + OWNER,
        form={"kind": "custom", "pace": "slow", "clans": "dealt", "seat2": "open"},
        reads=("q", "seat2"),
        case="new",
        **ON,
    ),
    Route(
        "heritage_seat",
        ("match",),
        post=STORYTELLER + OWNER,
        told_no=("narrator", "other_player"),
        form={"do": "abandon"},
        **ON,
    ),
]
SECRETS = {"deck": ()}


def _mark_the_decks(state):
    for deck in (state.deck, *(seat.deck for seat in state.seats)):
        deck.append(mark("deck"))


def furnish(house):
    house.legacy = a_legacy(house.owner, f"Old blood{MARKUP}")
    house.finished_match = play(a_match(house.owner, house.other_player, legacy=house.legacy))
    house.vampire = house.legacy.vampires.earliest("pk")
    house.match = a_match(house.owner, house.other_player, legacy=house.legacy)
    house.match = rig(house.match, _mark_the_decks)
    house.new_legacy = a_legacy(house.owner, f"New blood{MARKUP}")


def crowd(house):
    for n in range(30):
        host = house.member(f"elder{n}")
        services.begin_match(host, a_legacy(host), invited=[house.owner], open_seats=1)
