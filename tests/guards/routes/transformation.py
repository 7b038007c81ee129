from functools import partial

from karma.transformation.models import Source
from karma.transformation.rewards import give_reward
from karma.transformation.rules import CHOICES, TYPE, Portion
from karma.transformation.services import reveal, transform
from sheets.models import Creature
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.karmic import Karmic
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Text

Page = partial(Karmic, system="karma")
Storytellers = partial(Page, get=STORYTELLER, post=STORYTELLER)
WHY = {"reason": Text("The tide came in"), "staff_note": Text("As planned")}

ROUTES = [
    Page("transformations", get=MEMBERS, reads=("page", "before")),
    Storytellers(
        "transform",
        ("luminary",),
        query={"type": "Drowned"},
        form={"passion": Text("Hunger"), "pace": "once", **WHY},
    ),
    Page(
        "transformation",
        ("change",),
        get=STAFF + OWNER,
        post=STORYTELLER,
        form={"parts": "Potency", **WHY},
    ),
    Page(
        "choose_disciplines",
        ("change",),
        get=STORYTELLER + OWNER,
        post=STORYTELLER + OWNER,
        form={"basic": ["Ember Touch", "Sure Footing"], "advanced": "Second Face"},
    ),
    Storytellers("replan_transformation", ("change",), form={"passion": Text("Rage"), **WHY}),
    Storytellers("abandon_transformation", ("change",), form=WHY),
    Page("story_reward", get=STORYTELLER, query={"who": Id("rival")}),
]
SECRETS = {"passiontocome": STAFF, "whyshechanges": STAFF, "rewardstory": STAFF + OWNER}


def _begin(house, name):
    game = house.karmic
    her = game.character(name, player=house.in_karmic["owner"], kind=Creature.MORTAL)
    passion, why = mark("passiontocome"), mark("whyshechanges")
    change = transform(game.storyteller, her, "Drowned", passion, at_once=False, reason=why)
    reveal(game.storyteller, change, [TYPE, CHOICES], reason=MARKUP)
    shares = [(her, Portion(elder=("Drown the Hour",)))]
    give_reward(game.storyteller, Source.TOME, MARKUP, shares, reason=mark("rewardstory") + MARKUP)
    return change


def furnish(house):
    house.change = _begin(house, f"Changeling{MARKUP}")


def crowd(house):
    for n in range(5):
        _begin(house, f"Changeling {n}")
