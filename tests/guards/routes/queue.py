from functools import partial

from downtime.filed import extensions, talk
from downtime.periods.services import release_period
from downtime.queue import services
from tests.downtime.queue.steps import answer, file
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.periods import _one_awaits_release
from tests.guards.routes.row import SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text
from tests.support.game import fresh

SIEVE = ("q", "show", "kind", "order")
Runners = partial(Route, args=("queued",), get=SCENE_RUNNERS, post=SCENE_RUNNERS)


def _released(house, settings):
    _one_awaits_release(house, settings)
    release_period(house.storyteller, house.period_at_hand, unanswered=True)


ROUTES = [
    Route("action_queue", get=STAFF, reads=(*SIEVE, "period", "page")),
    Runners(
        "answer_action",
        get=STAFF,
        form={"answer": Text("He has gone"), "note": Text("To the coast")},
        reads=SIEVE,
    ),
    Route(
        "jot_answer",
        ("queued",),
        post=SCENE_RUNNERS,
        form={"answer": ["He has"], "basis": "1.1"},
        post_status=204,
        keyed=False,
    ),
    Runners("assign_action", form={"to": Id("narrator")}),
    Runners("ask_about_action", form={"question": Text("By which door?")}),
    Runners("call_action_roll", form={"first": "Charisma", "difficulty": 7, "words": Text("Talk")}),
    Runners("answer_follow_up", form={"reply": Text("By the back")}, prepare=_released),
    Runners("answer_together", get=STAFF, form={"shared": Text("They meet")}, reads=("about",)),
    Route("stop_waiting", ("queued_question",), post=SCENE_RUNNERS),
    Route("queue_players", ("period",), get=STAFF, post=SCENE_RUNNERS, reads=("q", "page")),
    Route(
        "grant_extension",
        ("period", "bea"),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"extra": 7, "reason": Text("She was away")},
    ),
]
SECRETS = {"queueanswer": STAFF, "queuenote": SCENE_RUNNERS, "queuejotting": STORYTELLER}


def _filer(house, name):
    player = house.member(name.lower().replace(" ", ""))
    return house.character(name + MARKUP, player=player)


def furnish(house):
    about = (house.open_site, house.bea, "Underworld")
    house.queued, other = (
        file(_filer(house, name), house.period, MARKUP, *about, brings=MARKUP, brought=[MARKUP])
        for name in ("Queuer", "Collider")
    )
    _filer(house, "Laggard")
    held = mark("queueanswer") + MARKUP, mark("queuenote") + MARKUP
    answer(house.narrator, house.queued, *held)
    answer(house.narrator, other, MARKUP)
    house.queued_question = talk.ask(house.narrator, other, MARKUP)
    basis = services.Basis.of(fresh(house.queued))
    services.jot(house.storyteller, house.queued, mark("queuejotting") + MARKUP, "", basis=basis)


def crowd(house):
    for n in range(30):
        her = _filer(house, f"Filer {n}")
        _filer(house, f"Idler {n}")
        filing = file(her, house.period, f"Action {n}", house.open_site, house.bea, "Underworld")
        services.assign(house.storyteller, filing, house.narrator, was=None)
        answer(house.narrator, filing)
        talk.ask(house.narrator, house.queued, f"Question {n}")
        extensions.extend(house.storyteller, her, house.period, extra=1)
