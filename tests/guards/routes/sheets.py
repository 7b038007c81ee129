from functools import partial

from tests.guards.routes.row import (
    MEMBERS,
    OWNER,
    SCENE_RUNNERS,
    STAFF,
    STORYTELLER,
    Id,
    Route,
    Text,
)

Storytellers = partial(Route, get=STORYTELLER, post=STORYTELLER)
WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}
UPKEEP = {"name": Text("Haven"), "monthly": 300, **WHY}
PAYMENT = {"amount": 5, "reason": Text("A taxi")}

ROUTES = [
    Route("roster", get=MEMBERS, reads=("q", "show", "page")),
    Route("suggest", get=MEMBERS, reads=("q",)),
    Route("suggest_player", get=STORYTELLER, reads=("q",)),
    Storytellers(
        "new_character",
        get=(*SCENE_RUNNERS, *OWNER, "other_player"),
        form={
            "name": Text("Nell"),
            "known_as": Text("The Clerk"),
            "clan": Text("Brujah"),
            "kind": "vampire",
            "generation": 12,
            "coterie_id": Id("coterie"),
            "xp": 5,
            "purse": 20,
            **WHY,
        },
    ),
    Storytellers(
        "edit_character",
        ("ada",),
        form={
            "concept": Text("A drifter"),
            "player_id": "canyon-player",
            "coterie_id": Id("coterie"),
            "xp_price": 1,
            **WHY,
        },
    ),
    Storytellers("character_state", ("ada",), form={"state": "away", **WHY}),
    Storytellers(
        "award",
        form={
            "characters": Id("ada"),
            "amount": 2,
            "category": "Story",
            "earned_on": "2020-02-02",
            **WHY,
        },
        reads=("characters", "q"),
    ),
    Route("tap", ("ada",), post=SCENE_RUNNERS + OWNER, form={"tap": "blood-"}),
    Route(
        "purse",
        ("ada",),
        get=STAFF + OWNER,
        post=STORYTELLER + OWNER,
        form={**PAYMENT, "way": "out"},
        system="holdings",
    ),
    Route(
        "purse",
        ("ada",),
        case="paying_in",
        get=STAFF + OWNER,
        post=STORYTELLER,
        told_no=OWNER,
        form={**PAYMENT, "way": "in"},
        system="holdings",
    ),
    Route(
        "purse_tap", ("ada",), post=STORYTELLER + OWNER, form={"dollars": "-5"}, system="holdings"
    ),
    Route(
        "purse_tap",
        ("ada",),
        case="paying_in",
        post=STORYTELLER,
        told_no=OWNER,
        form={"dollars": "5"},
        system="holdings",
    ),
    Storytellers("new_upkeep", ("ada",), form=UPKEEP, system="holdings"),
    Storytellers("upkeep", ("ada", "upkeep"), form=UPKEEP, system="holdings"),
    Route(
        "notes",
        ("ada",),
        get=STAFF,
        post=SCENE_RUNNERS,
        form={"text": Text("Owes the Sheriff")},
        reads=("before",),
    ),
    # The note is the narrator's own.
    Route("delete_note", ("ada", "note"), post=SCENE_RUNNERS),
    Route("coteries", get=MEMBERS, post=STORYTELLER, form={"name": Text("Owls")}, reads=("page",)),
    Storytellers("coterie", ("coterie",), form={"name": Text("Owls")}),
    Route("coterie_members", ("coterie",), post=STORYTELLER, form={"character": "Bea"}),
]
