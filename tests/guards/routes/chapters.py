from functools import partial

from karma.chapters.gains import note_gain
from karma.chapters.hiding import hide
from karma.chapters.models import Chapter, Fate, Gain, Stage
from karma.chapters.rules import Sort, Thing
from karma.tokens.models import Ration
from karma.tokens.services import nominate
from sheets.models import Character
from tests.guards.house import MARKUP, mark
from tests.guards.routes.karmic import Karmic
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text

OTHER = ("other_player",)
Storytellers = partial(Karmic, get=STORYTELLER, post=STORYTELLER)


def at(stage):
    def prepare(house, settings):
        Chapter.objects.filter(pk=house.chapter.pk).update(stage=stage)
        if stage == Stage.CLOSED:
            Gain.objects.update(stage=Fate.LET_GO)

    return prepare


def undealt(house, settings):
    Ration.objects.filter(member=house.in_karmic["owner"]).delete()


ROUTES = [
    Route("karma", case="by-xp", get=MEMBERS, system="karma"),
    Karmic("karma", get=MEMBERS, reads=("before",)),
    Karmic("chapter", ("chapter",), get=MEMBERS),
    Storytellers("begin_chapter", prepare=at(Stage.CLOSED)),
    Storytellers("end_chapter", ("chapter",), prepare=at(Stage.PLAYING)),
    Storytellers(
        "close_chapter",
        ("chapter",),
        form={"override": ["on"], "reason": Text("Out of time")},
        prepare=at(Stage.ENDING),
    ),
    Storytellers("close_story", prepare=at(Stage.CLOSED)),
    Karmic(
        "note_gain",
        get=MEMBERS,
        post=SCENE_RUNNERS + OWNER,
        told_no=("auditor", *OTHER),
        form={"whose": f"Lumen{MARKUP}", "words": Text("A car")},
    ),
    Karmic(
        "gain",
        ("loose_gain",),
        get=STAFF + OWNER,
        post=STORYTELLER + OWNER,
        form={"sort0": "Resource", "kind0": Text("Finance"), "rating0": 2},
        prepare=at(Stage.ENDING),
    ),
    Storytellers(
        "hidden_obligations",
        form={"whose": f"Lumen{MARKUP}", "kind": Text("Debt"), "rating": 1, "note": Text("Soon")},
        reads=("before", "own", "past"),
    ),
    Storytellers("hidden_obligation", ("hidden_obligation",)),
    Karmic("take_tokens", post=OWNER, told_no=STAFF + OTHER, prepare=undealt),
    Karmic(
        "nominate",
        get=MEMBERS,
        post=OWNER,
        told_no=STAFF + OTHER,
        form={"to": f"Rival{MARKUP}", "why": Text("Held the door")},
    ),
    Storytellers(
        "adjust_tokens", ("luminary",), form={"way": "give", "count": 1, "reason": Text("Cake")}
    ),
]
SECRETS = {
    "loosegain": STAFF + OWNER,
    "pencilled": STAFF + OWNER,
    "hiddenenemy": STORYTELLER,
    "hiddenwhy": STORYTELLER,
}


def furnish(house):
    storyteller, theirs, her = house.karmic.storyteller, house.in_karmic, house.luminary
    house.loose_gain = note_gain(theirs["owner"], her, mark("loosegain") + MARKUP)
    note_gain(storyteller, her, mark("pencilled") + MARKUP, pencil=True)
    enemy = Thing(Sort.OBLIGATION, "Enemy", 2, mark("hiddenenemy"))
    house.hidden_obligation = hide(storyteller, her, enemy, note=mark("hiddenwhy") + MARKUP)
    nominate(theirs["other_player"], her, MARKUP)


def crowd(house):
    storyteller = house.karmic.storyteller
    bidders = Character.objects.filter(chronicle=storyteller.chronicle, name__startswith="Bidder")
    for n, bidder in enumerate(bidders):
        note_gain(storyteller, house.luminary if n % 2 else bidder, f"Gain {n}", pencil=n % 3 == 0)
        hide(storyteller, bidder, Thing(Sort.OBLIGATION, "Debt", 1))
        nominate(bidder.player, house.luminary, "Well played")
