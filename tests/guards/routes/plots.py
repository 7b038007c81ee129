from functools import partial

from desk.plots import diary, revealing, services
from downtime.models import Filing
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STAFF, Route, Text

Runners = partial(Route, get=SCENE_RUNNERS, post=SCENE_RUNNERS)
PLOT = {"name": Text("The dry well"), "state": "running", "summary": Text("Who drained it?")}
SECRET = {"title": Text("The well"), "text": Text("It was the Prince"), "plot": Id("plot")}
ENTRY = {"text": Text("I trust nobody")}

ROUTES = [
    Route("plots", get=SCENE_RUNNERS, reads=("q", "show", "page")),
    Route("plots", case="secrets", get=SCENE_RUNNERS, query={"secrets": 1}, reads=("q", "before")),
    Runners("new_plot", form=PLOT),
    Route("plot_suggest", words=("action",), get=SCENE_RUNNERS, reads=("q",)),
    Runners("plot", ("plot",), form={"text": Text("The bucket came up red")}, reads=("before",)),
    Runners("edit_plot", ("plot",), form=PLOT),
    Runners("new_plot_secret", form=SECRET, reads=("plot",)),
    Runners("plot_secret", ("unknown_secret",), form={"name": "Bea"}),
    Runners("edit_plot_secret", ("known_secret",), form=SECRET),
    Route(
        "her_secrets",
        ("ada",),
        get=STAFF + OWNER,
        post=OWNER,
        form=ENTRY,
        reads=("before", "page", "secret"),
    ),
    Route("diary", get=MEMBERS, reads=("q", "before")),
    Route("diary_entry", ("private_entry",), get=OWNER, post=OWNER, form=ENTRY),
    Route(
        "shut_out",
        get=STAFF,
        post=SCENE_RUNNERS,
        form={"member": Id("narrator"), "character": "Bea"},
        reads=("member", "plot"),
        told_no=("auditor",),
    ),
    Route(
        "players_view", get=STAFF, post=STAFF, form={"to": "player"}, keyed=False, post_writes=False
    ),
]
SECRETS = {
    "plotname": SCENE_RUNNERS,
    "plotsummary": SCENE_RUNNERS,
    "plotlog": SCENE_RUNNERS,
    "plotunknown": SCENE_RUNNERS,
    "plotknown": SCENE_RUNNERS + OWNER,
    "diaryprivate": OWNER,
    "diaryshared": STAFF + OWNER,
}


def _secret(name):
    return mark(name) + MARKUP


def furnish(house):
    teller, ada = house.storyteller, house.ada
    house.plot = plot = services.begin(teller, _secret("plotname"), _secret("plotsummary"))
    services.add_note(house.narrator, plot, _secret("plotlog"))
    action = Filing.objects.filter(character=ada).earliest("pk")
    services.link(plot, [ada, house.bea, house.unrevealed, house.open_site, action])
    house.unknown_secret = revealing.write(teller, _secret("plotunknown"), MARKUP, plot)
    house.known_secret = revealing.write(teller, _secret("plotknown"), _secret("plotknown"), plot)
    revealing.reveal(teller, house.known_secret, [ada, house.unrevealed])
    revealing.reveal(teller, house.unknown_secret, [house.unrevealed])
    house.private_entry = diary.write(house.owner, ada, _secret("diaryprivate"))
    diary.write(house.owner, ada, _secret("diaryshared"), shared=True)


def crowd(house):
    teller, ada = house.storyteller, house.ada
    services.link(house.plot, Filing.objects.filter(character=ada))
    for n in range(30):
        plot = services.begin(teller, f"Plot {n}")
        services.link(plot, [ada])
        services.add_note(house.narrator, house.plot, f"Note {n}")
        revealing.reveal(teller, revealing.write(teller, f"Secret {n}", "So", house.plot), [ada])
        diary.write(house.owner, ada, f"Entry {n}", shared=bool(n % 2))
