from datetime import timedelta
from decimal import Decimal

from chronicle import clock
from desk.closing.services import Terms, end_session, rehearse
from desk.games import door, hands
from desk.games.feed import renew_feed
from desk.games.models import Feed
from desk.games.planning import Plan, open_doors, plan_game, reply
from sheets.beast.sins import note_sin
from tests.guards.house import MARKUP, mark, undone
from tests.guards.routes.row import (
    ANYONE,
    MEMBERS,
    OWNER,
    SCENE_RUNNERS,
    STAFF,
    STORYTELLER,
    Id,
    Route,
    Text,
)
from tests.support.game import fresh

OTHER = ("other_player",)
PLAN = {
    "title": Text("Court"),
    "starts": "2031-03-01T19:00",
    "hours": 4,
    "place": Text("The hall"),
    "about": Text("Bring a pencil"),
}


def _preview(house, settings):
    terms = Terms(0, Decimal(1), return_loans=False, restore_traits=False)
    with undone():
        house.previewed = rehearse(fresh(house.storyteller), house.game, terms).digest


class Feeding(Route):
    """An impossible token does not fit the address's pattern, so it is put in afterwards."""

    def url(self, house, swap=None, **query):
        token = house.id_of("feed_token", swap).replace("\0", "%00")
        return super().url(house, **query).replace(house.feed_token, token)


ROUTES = [
    Route("games", get=MEMBERS, reads=("month", "page")),
    Route("new_game", get=STORYTELLER, post=STORYTELLER, form=PLAN),
    Route("edit_game", ("next_game",), get=STORYTELLER, post=STORYTELLER, form=PLAN),
    Route("game", ("game",), get=MEMBERS, reads=("q", "page")),
    Route("game", ("next_game",), case="planned", get=MEMBERS),
    Route("renew_feed", post=MEMBERS),
    Feeding("calendar_feed", ("feed_token",), get=ANYONE, in_chronicle=False),
    Route("reply_to_game", ("next_game",), post=MEMBERS, form={"answer": "maybe"}),
    Route("game_stage", ("next_game",), post=SCENE_RUNNERS, form={"do": "open"}),
    Route("tonight", get=MEMBERS, get_status=(200, 302)),
    Route("game_desk", ("game",), get=STAFF, reads=("aside",)),
    Route("game_door", ("game",), get=SCENE_RUNNERS, reads=("q",)),
    Route("game_stream", ("game",), get=MEMBERS, reads=("door",)),
    Route(
        "door_command",
        ("game",),
        post=SCENE_RUNNERS,
        form={"do": "check_in", "member": Id("other_player"), "character": Id("bea")},
    ),
    Route(
        "door_command",
        ("game",),
        case="visitor",
        post=SCENE_RUNNERS,
        form={"do": ["visitor"], "name": Text("A traveller"), "home": Text("Denver")},
    ),
    Route(
        "floor_command",
        ("game",),
        post=SCENE_RUNNERS + OTHER,
        told_no=OWNER,
        form={"do": "raise", "need": Text("A ruling"), "where": Text("The stairs")},
    ),
    Route(
        "floor_command",
        ("game",),
        case="lower",
        post=SCENE_RUNNERS + OWNER,
        told_no=OTHER,
        form={"do": ["lower"], "row": Id("hand")},
    ),
    Route(
        "scanned_pass",
        ("coterie_mate",),
        get=SCENE_RUNNERS,
        post=SCENE_RUNNERS,
        form={"game": Id("game"), "character": Id("cy")},
    ),
    Route("session_end", ("game",), case="drawn", get=STORYTELLER),
    Route(
        "session_end",
        ("game",),
        get=STORYTELLER,
        post=STORYTELLER,
        prepare=_preview,
        drawn=False,
        form={
            "step": ["apply"],
            "closings": [0],
            "category": "Story",
            "attendance": 1,
            "shown": Id("previewed"),
        },
    ),
]
SECRETS = {"raisedhand": STAFF + OWNER}


def _plan(house, days):
    starts = clock.now().replace(microsecond=0) + timedelta(days=days)
    plan = Plan(f"Court{MARKUP}", starts, starts + timedelta(hours=4), MARKUP, MARKUP)
    return plan_game(house.storyteller, plan)


def furnish(house):
    past, house.game, house.next_game = (_plan(house, days) for days in (-7, -1, 7))
    open_doors(house.narrator, past)
    end_session(house.storyteller, past, Terms(0, Decimal(1), return_loans=False))
    for game in (house.game, house.next_game):
        reply(house.owner, game, "yes", house.ada.pk)
        reply(house.coterie_mate, game, "yes")
    open_doors(house.narrator, house.game)
    door.check_in(house.narrator, house.game, house.owner, house.ada.pk)
    door.admit_guest(house.narrator, house.game, MARKUP, visitor=True, home=MARKUP)
    need = mark("raisedhand") + MARKUP
    house.hand = hands.raise_hand(house.owner, house.game, need=need, where=MARKUP)
    renew_feed(house.owner)
    house.feed_token = Feed.objects.get(member=house.owner).token
    house.previewed = ""


def crowd(house):
    for n in range(30):
        member = house.member(f"comer{n}")
        her = house.character(f"Comer {n}", player=member, traits={"Humanity": 7})
        reply(member, house.next_game, "yes", her.pk)
        reply(house.owner, _plan(house, n - 15), "maybe")
        door.check_in(house.narrator, house.game, member, her.pk)
        door.admit_guest(house.narrator, house.game, f"Guest {n}")
        hands.raise_hand(member, house.game)
        note_sin(member, her, 7, "A theft")
