from decimal import Decimal

from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp
from sheets.queries.models import Move
from sheets.queries.services import answer, ask
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text
from tests.support.game import fresh

READERS = STAFF + OWNER
DATES = ("on", "since", "until", "calendar")

ROUTES = [
    Route("xp_statement", ("ada",), get=READERS, reads=("page",)),
    Route("past_sheet", ("ada",), get=READERS, reads=DATES),
    Route("compare_dates", ("ada",), get=READERS, reads=DATES),
    Route(
        "her_entry",
        ("ada", "night"),
        get=READERS,
        post=OWNER,
        form={"text": Text("Is the rent right?")},
        reads=("page",),
    ),
    Route("entry", ("queried",), case="queried", get=STAFF),
    Route("queries", get=MEMBERS, reads=("show", "before")),
    Route("her_queries", ("ada",), get=READERS, reads=("show", "before")),
    Route(
        "query",
        ("query",),
        get=READERS,
        post=SCENE_RUNNERS + OWNER,
        form={"text": Text("I will look"), "move": "reply"},
        reads=("page",),
    ),
    Route(
        "query",
        ("query",),
        case="ruling",
        get=READERS,
        post=STORYTELLER,
        told_no=("narrator", *OWNER),
        form={"text": Text("It stands"), "move": "rule"},
    ),
    *(
        Route(
            "reverse",
            ("spent_award",),
            case=way,
            get=STORYTELLER,
            post=STORYTELLER,
            form={"reason": Text("Given twice"), "staff_note": Text("My slip"), "way": way},
        )
        for way in ("chain", "debt")
    ),
]
SECRETS = {"query": READERS, "matesquery": (*STAFF, "coterie_mate")}


def award(house, *characters):
    award_xp(house.storyteller, characters, Decimal(2), category="Story", reason=MARKUP)
    return house.last_entry()


def furnish(house):
    house.queried = house.award
    house.query = ask(house.owner, house.ada, house.queried, mark("query") + MARKUP)
    answer(house.narrator, house.query, Move.REPLY, MARKUP)
    ask(house.coterie_mate, house.cy, house.queried, mark("matesquery") + MARKUP)

    spender = house.character(f"Spender{MARKUP}", player=None)
    house.spent_award = award(house, spender)
    seen = version_of(fresh(spender))
    wanted = Version(seen.details, {**seen.traits, ("disciplines", f"Odd{MARKUP}"): 1})
    edit_character(
        house.storyteller, spender, wanted, seen=seen, xp_price=Decimal(2), reason=MARKUP
    )


def crowd(house):
    for n in range(30):
        ask(house.owner, house.ada, award(house, house.ada), f"Why {n}?")
        answer(house.storyteller, house.query, Move.REPLY, f"Answer {n}")
