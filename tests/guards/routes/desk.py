from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text

FILTERS = ("character", "actor", "kind", "marked", "since", "until", "new")

ROUTES = [
    Route("home", get=MEMBERS),
    Route("more", get=MEMBERS),
    Route("own_sheet", get=MEMBERS, get_status=302),
    # Another player is shown only her public face.
    Route("sheet", ("ada",), get=MEMBERS),
    Route("sheet", ("unrevealed",), case="unrevealed", get=STAFF),
    Route("history", ("ada",), get=STAFF + OWNER, reads=("kind", "before")),
    Route("audit", get=STAFF, reads=(*FILTERS, "before")),
    Route("audit_csv", get=STAFF, reads=FILTERS),
    Route("entry", ("award",), get=STAFF, reads=("page",)),
    Route(
        "reverse",
        ("award",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"reason": Text("Given twice"), "staff_note": Text("My slip")},
        reads=("page",),
    ),
]
