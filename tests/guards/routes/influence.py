from functools import partial

from chronicle.periods.reading import current
from salon.actions import ruling
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text
from tests.salon.actions.steps import files, has_banked, holder
from tests.support.periods import closed

Row = partial(Route, system="influence")
Players = partial(Row, get=OWNER + STORYTELLER, post=OWNER + STORYTELLER)
Storytellers = partial(Row, get=STORYTELLER, post=STORYTELLER)
HERS = ("period", "ada")
UNDERWORLD = {"sphere": "Underworld"}
# A sphere that nobody else in the house holds.
CONTESTED = "Transportation"


def _closes(house, settings):
    for each in (house, house.elsewhere):
        closed(each, current(each.chronicle))


ROUTES = [
    Row("influence_actions", get=MEMBERS, reads=("as", "who", "before", "period")),
    Players(
        "file_influence",
        HERS,
        words=("favour",),
        query=UNDERWORLD,
        form={"points": 1, "words": Text("A clean car")},
    ),
    Players(
        "file_influence",
        HERS,
        words=("trace",),
        case="trace",
        query=UNDERWORLD,
        reads=("clue",),
        form={"points": 1, "clue": Id("clue")},
    ),
    Players("edit_influence", ("action",), form={"points": 2, "words": Text("Muscle")}),
    Row("withdraw_influence", ("action",), post=OWNER + STORYTELLER),
    Row("influence_review", ("period",), get=STAFF, reads=("sphere", "q")),
    Row("preview_influence", HERS, get=STAFF),
    Storytellers("rule_on_influence", ("action",), form={"answer": Text("They come")}),
    Storytellers(
        "amend_influence",
        HERS,
        query=UNDERWORLD,
        form={"move": "holds", "grown": 2, "note": Text("Quiet"), "reason": Text("The story")},
        prepare=_closes,
    ),
    Row(
        "choose_influence",
        ("period",),
        post=STORYTELLER,
        reads=("sphere",),
        form={"sphere": CONTESTED, "level": 5, "chosen": Id("contender")},
        prepare=_closes,
    ),
]
SECRETS = {"filed": STAFF + OWNER, "unreleased": STAFF}


def furnish(house):
    house.clue = house.report.clues.get()
    house.action = files(house, house.ada, "Underworld", "favour", 1, words=mark("filed") + MARKUP)
    ruling.rule_on(house.storyteller, house.action, answer=mark("unreleased") + MARKUP)
    files(house, house.rival, "Underworld", "attack", 2, house.ada, words=mark("method") + MARKUP)
    for name in ("Carter", "Drover"):
        house.contender = holder(house, name + MARKUP, played=False, **{CONTESTED: 4})
        has_banked(house, house.contender, CONTESTED, 12)


def crowd(house):
    for n in range(30):
        her = holder(house, f"Fence {n}", played=False, Underworld=2, Street=2)
        files(house, her, "Underworld", "lend", 2, house.ada)
        files(house, her, "Street", "favour", 1, words="Gossip")
        files(house, her, "Street", "watch", 1)
        files(house, house.ada, "Underworld", "favour", 1, words=f"Errand {n}")
