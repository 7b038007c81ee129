from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text

ROUTES = [
    Route(
        "settings",
        get=STORYTELLER,
        post=STORYTELLER,
        form={"name": Text("Ashes"), "turn_hour": 7, "time_zone": "Denver", "feeding": "nightly"},
    ),
    Route("members", get=STAFF, reads=("q", "page")),
    Route("suggest_member", get=STAFF, reads=("q",)),
    Route("invite", post=STORYTELLER, form={"role": "narrator", "days": 7}),
    Route("revoke", ("invitation",), post=STORYTELLER),
    Route(
        "member",
        ("player",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"role": "narrator", "reason": Text("She runs the docks")},
    ),
    Route(
        "reset_link", ("player",), get=STORYTELLER, post=STORYTELLER, post_status=200, keyed=False
    ),
    # The page draws the one field that marking as read needs.
    Route("inbox", get=MEMBERS, post=MEMBERS, reads=("before",), keyed=False),
    Route(
        "notice", ("notice",), get=OWNER, get_status=302, get_writes=True, post=OWNER, keyed=False
    ),
]
