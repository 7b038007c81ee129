from functools import partial

from chronicle.journal.writing import open_entry
from salon.boons.recording import Debt, write_confirmed
from salon.boons.rules import Move
from salon.boons.services import make_move
from salon.offices import powers, terms
from salon.offices.models import Decree, Term
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text

Storytellers = partial(Route, get=STORYTELLER, post=STORYTELLER)
Players = partial(Route, get=OWNER + STORYTELLER, post=OWNER + STORYTELLER)
WHY = {"reason": Text("As agreed"), "staff_note": Text("Watch her")}
GRANT = "Grant Status in the clan"
CLAN = f"Widow{MARKUP}"

ROUTES = [
    Route("court", get=MEMBERS, reads=("q", "page")),
    *(
        Route("office", case=name, get=MEMBERS, query={"name": name}, reads=("page", "before"))
        for name in ("Whip", "Scourge")
    ),
    Route("office", get=MEMBERS, query={"name": "Primogen"}, reads=("name",)),
    Storytellers(
        "appoint",
        query={"name": "Deputy"},
        reads=("name",),
        form={"character": "Cousin", "until": "2999-01-01", **WHY},
    ),
    Route(
        "end_term",
        ("adas_term",),
        get=OWNER + STORYTELLER,
        post=STORYTELLER + OWNER,
        form={"how": "removed", **WHY},
    ),
    Storytellers("last_night", ("adas_term",), form={"until": "2999-01-01", **WHY}),
    Route("term_absence", ("adas_term",), post=OWNER + STORYTELLER, form={"where": "absent"}),
    Players("dismiss_officer", ("whips_term",), form={"reason": Text("Too loud")}),
    Players("overrule", ("whips_decree",), form={"reason": Text("Too kind")}),
    Route("use_power", case="list", get=MEMBERS, reads=("term", "boon")),
    Route(
        "use_power",
        case="whom",
        get=OWNER + STORYTELLER,
        query={"term": Id("adas_term"), "power": GRANT},
        reads=("on", "power"),
    ),
    Players(
        "use_power",
        query={"term": Id("adas_term"), "power": GRANT, "on": "Cousin"},
        form={"words": Text("She earned it")},
    ),
    Storytellers(
        "use_power",
        case="boon",
        query={"boon": Id("cousins_boon")},
        form={"words": Text("For shame")},
    ),
    Route(
        "use_power",
        case="boons",
        get=STORYTELLER,
        query={"term": Id("harpys_term"), "power": "Strip for a broken boon"},
        reads=("page",),
    ),
]
SECRETS = {"hiddenofficer": STAFF, "appointmentnote": STAFF}


def _kin(house, name, **details):
    return house.character(name, player=None, acknowledged=True, claimed_clan=CLAN, **details)


def _appoint(house, character, office):
    why = {"reason": MARKUP, "staff_note": mark("appointmentnote")}
    return terms.appoint(house.storyteller, character, office, override=True, **why)


def _break_a_boon(house, debtor, creditor):
    with open_entry(house.storyteller, "boon.record", "Boons were recorded") as entry:
        (boon,) = write_confirmed(entry, [Debt(debtor, creditor, "minor", MARKUP)])
    make_move(house.storyteller, boon, Move.CALL, words=MARKUP)
    return make_move(house.storyteller, boon, Move.BREAK, words=MARKUP)


def furnish(house):
    cousin, whip = _kin(house, "Cousin"), _kin(house, "Whipper")
    house.adas_term = _appoint(house, house.ada, "Primogen")
    powers.use(house.owner, house.adas_term, "Name a Whip", whip)
    house.whips_term = Term.objects.latest("pk")
    powers.use(house.storyteller, house.whips_term, GRANT, cousin, words=MARKUP)
    house.whips_decree = Decree.objects.latest("pk")
    house.harpys_term = _appoint(house, _kin(house, f"Gossip{MARKUP}"), "Harpy")
    house.cousins_boon = _break_a_boon(house, cousin, whip)
    hidden = _kin(house, mark("hiddenofficer"), revealed=False)
    _appoint(house, hidden, "Scourge")
    words = f"Seen by {mark('hiddenofficer')}"
    powers.use(house.storyteller, house.whips_term, GRANT, hidden, words=words)


def crowd(house):
    for n in range(30):
        her = _kin(house, f"Courtier {n}")
        powers.use(house.storyteller, house.whips_term, GRANT, her, words="Loyal")
        _break_a_boon(house, her, house.whips_term.character)
        term = _appoint(house, her, ("Primogen", "Whip", "Scourge")[n % 3])
        if n % 2:
            terms.remove(house.storyteller, term, reason="Enough")
