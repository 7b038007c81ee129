from functools import partial

from django.db.models import ProtectedError

from downtime.models import District, Fief, Site, Town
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

InTown = partial(Route, system="holdings")
AsAda = partial(InTown, query={"as": Id("ada")})
PLAY_HER = STORYTELLER + OWNER


def _raze(rows):
    """Delete these, and first whatever any subject has built on them."""
    try:
        rows.delete()
    except ProtectedError as built:
        for row in built.protected_objects:
            _raze(type(row).objects.filter(pk=row.pk))
        rows.delete()


def without_a_town(house, settings):
    for model in (Site, Fief, District, Town):
        _raze(model.rows_of(house.chronicle.pk))


ROUTES = [
    InTown("rounds", get=MEMBERS, reads=("q", "who", "as", "district")),
    AsAda("rounds", case="as_ada", get=STAFF + OWNER),
    InTown("start_town", post=STORYTELLER, prepare=without_a_town),
    AsAda(
        "site",
        ("open_site",),
        get=STAFF + OWNER,
        post=PLAY_HER,
        told_no=("narrator",),
        reads=("round", "who"),
    ),
    AsAda(
        "site",
        ("open_site",),
        case="real_dice",
        get=STAFF + OWNER,
        post=SCENE_RUNNERS,
        told_no=OWNER,
        form={"real": ["on"], "faces": "7 8 9"},
    ),
    AsAda("claim", ("open_site",), post=PLAY_HER, form={"tier": 3}),
    AsAda("give_up", ("adas_site",), post=PLAY_HER),
    AsAda(
        "amend",
        ("open_site",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"tier": 1, "banked": 4, "reason": Text("A miscount")},
    ),
    AsAda("fief", ("fief",), get=STAFF + OWNER, post=PLAY_HER, reads=("who",)),
    Route("nights", get=MEMBERS, reads=("before",)),
    Route("night", ("night",), get=MEMBERS, reads=("q", "page")),
    Route("turn", get=STORYTELLER, post=STORYTELLER, reads=("skip_to", "page", "q")),
    Route("turn_order", ("order",), get=STORYTELLER, get_status=302),
    Route("pause", post=STORYTELLER, form={"paused": ["on"]}),
    Route("hold", post=SCENE_RUNNERS, form={"label": Text("The siege")}),
    Route("close_hold", ("hold",), post=SCENE_RUNNERS),
]
