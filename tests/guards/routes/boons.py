from functools import partial

from chronicle.journal.writing import open_entry
from salon.boons.recording import Debt, write_confirmed
from salon.boons.rules import Move
from salon.boons.services import make_move, record
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text

OTHER = ("other_player",)
Hers = partial(Route, "boon_move", get=OWNER, post=OWNER)
Storytellers = partial(Route, get=STORYTELLER, post=STORYTELLER)
WORDS = {"words": Text("As we agreed")}

ROUTES = [
    Route("boons", get=MEMBERS, reads=("q", "rank", "stage", "kept", "before")),
    Route("boons", case="private", get=MEMBERS, query={"kept": "both"}, reads=("q",)),
    Route("boons", case="of", get=MEMBERS, query={"of": Id("ada"), "kept": "both"}),
    Route("my_boons", get=MEMBERS, reads=("who",)),
    Route("my_boons", case="as", get=STAFF + OWNER, query={"as": Id("ada")}),
    Route("boon_web", get=MEMBERS, reads=("who", "page")),
    Route("boon_web", case="of", get=MEMBERS, query={"of": Id("ada")}),
    Route(
        "record_boon",
        get=MEMBERS,
        post=STORYTELLER,
        told_no=OWNER + OTHER,
        form={
            "debtor": "Bea",
            "creditor": f"Cy{MARKUP}",
            "rank": "minor",
            "terms": Text("A lift"),
            "regardless": Text("Agreed at the table"),
        },
    ),
    Route(
        "record_boon",
        case="her-own",
        get=MEMBERS,
        post=OWNER + OTHER,
        told_no=STORYTELLER,
        form={"side": "debtor", "other": f"Cy{MARKUP}", "rank": "minor", "terms": Text("A lift")},
    ),
    Route("boon", ("boon",), get=MEMBERS),
    Route("boon", ("private_boon",), case="private", get=STAFF + OWNER),
    Route("boon", ("disputed_boon",), case="disputed", get=MEMBERS),
    Route("boon", ("passed_boon",), case="passed", get=STAFF + OWNER + OTHER),
    Hers(("boon",), words=("call",), case="call", form=WORDS),
    Hers(("boon",), words=("transfer",), case="transfer", form={"to": "Bea", **WORDS}),
    # The storyteller speaks for its creditor, and is told that the answer is not hers.
    Hers(
        ("proposed_boon",),
        words=("confirm",),
        case="confirm",
        get=OWNER + STORYTELLER,
        told_no=STORYTELLER,
    ),
    Storytellers("rule_on_boon", ("disputed_boon",), form={"ruling": "void", **WORDS}),
    Storytellers(
        "amend_boon",
        ("boon",),
        form={"rank": "life", "reason": Text("Misheard"), "staff_note": Text("Ask again")},
    ),
]
SECRETS = {
    "privateboon": STAFF + OWNER,
    "unconfirmedboon": STAFF + OWNER,
    "boonremark": STAFF + OWNER,
    "afterparting": STAFF + OWNER,
    "hiddenpartyboon": STAFF,
}


def _write(house, *debts):
    with open_entry(house.storyteller, "boon.record", "Boons were recorded") as entry:
        return write_confirmed(entry, debts)


def furnish(house):
    ada, bea, cy, hidden = house.ada, house.bea, house.cy, house.unrevealed
    lender = house.character(f"Lender{MARKUP}", player=None)
    house.boon, house.private_boon, house.passed_boon, house.disputed_boon, _, _ = _write(
        house,
        Debt(cy, ada, "major", MARKUP),
        Debt(ada, hidden, "minor", mark("privateboon") + MARKUP, registered=False),
        Debt(ada, bea, "minor", MARKUP, registered=False),
        Debt(ada, lender, "trivial", MARKUP),
        Debt(hidden, lender, "life", mark("hiddenpartyboon")),
        Debt(bea, lender, "trivial", MARKUP),
    )
    house.proposed_boon = record(
        house.storyteller, Debt(ada, lender, "blood", mark("unconfirmedboon"))
    )
    make_move(house.other_player, house.passed_boon, Move.TRANSFER, to=lender, words=MARKUP)
    make_move(house.storyteller, house.passed_boon, Move.CALL, words=mark("afterparting"))
    make_move(house.owner, house.disputed_boon, Move.DISPUTE, words=mark("boonremark") + MARKUP)


def crowd(house):
    for n in range(30):
        her = house.character(f"Borrower {n}", player=None)
        passed, *_ = _write(
            house,
            Debt(her, house.ada, "minor"),
            Debt(house.ada, her, "major", registered=bool(n % 2)),
            Debt(her, house.bea, "trivial"),
        )
        make_move(house.owner, passed, Move.TRANSFER, to=house.bea)
        record(house.storyteller, Debt(house.ada, her, "minor", "Asked"))
        make_move(house.owner, house.boon, Move.DISPUTE, words="Too little")
        make_move(house.owner, house.boon, Move.DROP)
