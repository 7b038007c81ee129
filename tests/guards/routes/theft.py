from functools import partial

from chronicle.house_rules.services import change_rule
from downtime.theft.services import Haul, settle, steal
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Id, Route, Text

InTown = partial(Route, system="holdings")
AsAda = partial(InTown, query={"as": Id("ada")})
PLAY_HER = STORYTELLER + OWNER


def _by_nights_out(house, settings):
    change_rule(house.storyteller, ("rounds", "pace"), "nights out", reason="We meet monthly")
    house.roll(house.ada, house.open_site, [9])


ROUTES = [
    AsAda("steal", ("open_site",), get=PLAY_HER, post=PLAY_HER, form={"wanted": Text("The till")}),
    InTown("thefts", get=MEMBERS, reads=("q", "stage", "before")),
    InTown(
        "theft",
        ("theft",),
        get=STAFF + OWNER,
        post=STORYTELLER,
        form={
            "account": Text("Under the till"),
            "cents": 12,
            "card": Text("A ledger"),
            "text": Text("Green"),
            "staff_note": Text("The keeper knows"),
        },
    ),
    AsAda(
        "begin_night_out",
        post=PLAY_HER,
        form={"after": 1},
        reads=("site",),
        prepare=_by_nights_out,
    ),
    AsAda(
        "grant_night_out",
        get=STORYTELLER,
        post=STORYTELLER,
        form={"reason": Text("She missed the game")},
        reads=("site",),
        prepare=_by_nights_out,
    ),
]
SECRETS = {"wanted": STAFF + OWNER, "haul": STAFF + OWNER, "npcwanted": STAFF}


def _steal(house, character, wanted):
    return steal(character.player or house.storyteller, character, house.open_site, wanted + MARKUP)


def furnish(house):
    settle(house.storyteller, _steal(house, house.ada, "Cash"), Haul(mark("haul") + MARKUP))
    house.theft = _steal(house, house.ada, mark("wanted"))
    _steal(house, house.unrevealed, mark("npcwanted"))


def crowd(house):
    for n in range(30):
        settle(house.storyteller, _steal(house, house.ada, f"Thing {n}"), Haul("Nothing much"))
        _steal(house, house.character(f"Burglar {n}", player=None), f"Silver {n}")
