from functools import partial

from downtime.hunting import services
from downtime.hunting.services import Choice
from sheets.vitals.services import change_pool
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import (
    MEMBERS,
    OWNER,
    SCENE_RUNNERS,
    STAFF,
    STORYTELLER,
    Route,
    Text,
)

Hunting = partial(Route, system="hunting")
WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}
CHOICES = ("who", "type", "ground", "way", "boosts", "hunt", "before", "show", "q")
BAGGER = {"predator_type": "Bagger", "traits": {"Herd": 2, "Streetwise": 2}}
HUNT = {"ground": "wild", "way": "P-bagged"}

ROUTES = [
    Hunting("hunt", get=MEMBERS, reads=("as", *CHOICES)),
    Hunting(
        "hunt",
        case="hers",
        # The form carries the odds that she was shown, so it must be drawn for the same choice.
        query={"as": Id("hunter"), **HUNT},
        get=STAFF + OWNER,
        post=STORYTELLER + OWNER,
        told_no=("narrator",),
        form=HUNT,
        reads=CHOICES,
    ),
    Hunting("hunts", get=STAFF, reads=("show", "q", "before")),
    Hunting(
        "past_hunt",
        ("botched_hunt",),
        get=STAFF + OWNER,
        post=SCENE_RUNNERS,
        form={"word": Text("A witness"), "staff_note": Text("The nurse")},
    ),
    Hunting("feed_from_herd", ("hunter",), post=SCENE_RUNNERS + OWNER, form={"blood": 2}),
    Hunting("grant_hunt", ("hunter",), get=STORYTELLER, post=STORYTELLER, form=WHY),
    Hunting("hunting_supply", ("hunter",), get=SCENE_RUNNERS, post=SCENE_RUNNERS, form=WHY),
]
SECRETS = {"huntword": STAFF + OWNER, "huntnote": STAFF}


def _botch(house, character):
    choice, why = Choice(house.fief.pk), {"reason": MARKUP, "staff_note": mark("huntnote")}
    made = services.hunt(house.storyteller, character, choice, dice=lambda count: [1] * count)
    services.grant_hunt(house.storyteller, character, **why)
    return made


def furnish(house):
    # Named to come after Ada, who stays the owner's first character.
    house.hunter = house.character(f"zz Hunter{MARKUP}", **BAGGER)
    change_pool(house.owner, house.hunter, "blood", -4)
    word = mark("huntword") + MARKUP
    services.close_complication(house.narrator, _botch(house, house.hunter), word)
    house.botched_hunt = _botch(house, house.hunter)
    unseen = house.character(f"{mark('unrevealed')} too", player=None, revealed=False, **BAGGER)
    _botch(house, unseen)
    services.set_supply(house.narrator, unseen, interrupted=True, reason=MARKUP)


def crowd(house):
    for n in range(30):
        _botch(house, house.hunter)
        other = house.character(f"Hunter {n}", player=None, **BAGGER)
        _botch(house, other)
        services.set_supply(house.narrator, other, interrupted=True, reason="Counted")
