from dataclasses import replace
from functools import partial

from chronicle.chronicles.services import change_settings, settings_of
from chronicle.periods.reading import current, latest
from salon.rumours.reading import awaited_periods
from tests.guards.house import MARKUP, mark
from tests.guards.routes.filed import file_in_the_past
from tests.guards.routes.row import MEMBERS, STAFF, STORYTELLER, Route, Text
from tests.salon.rumours.steps import send
from tests.support.periods import closed, opened, released

Storytellers = partial(Route, get=STORYTELLER, post=STORYTELLER)


def _one_is_open(house, settings):
    house.period_at_hand = current(house.chronicle) or opened(house)


def _none_is_open(house, settings):
    if running := current(house.chronicle):
        closed(house, running)
    house.period_at_hand = latest(house.chronicle)


def _one_awaits_release(house, settings):
    # With influence off, no unanswered favour stands in the way.
    seen = settings_of(house.chronicle)
    systems = [each for each in seen.systems if each != "influence"]
    change_settings(house.storyteller, replace(seen, systems=systems), seen=seen)
    _none_is_open(house, settings)
    house.period_at_hand = awaited_periods(house.chronicle).first()


ROUTES = [
    Route("downtime", get=MEMBERS, reads=("q", "before", "as", "who")),
    Storytellers(
        "open_period", form={"name": Text("After the ball"), "allowance": 3}, prepare=_none_is_open
    ),
    Storytellers(
        "change_period", ("period",), form={"name": Text("Lent"), "reason": Text("A slip")}
    ),
    Storytellers("close_period", ("period_at_hand",), prepare=_one_is_open),
    Storytellers("reopen_period", ("period_at_hand",), prepare=_none_is_open),
    Route(
        "release_period",
        ("period_at_hand",),
        get=STAFF,
        post=STORYTELLER,
        prepare=_one_awaits_release,
    ),
    Route("release_period", ("past_period",), case="past", get=STAFF),
]
SECRETS = {"rumourheld": STAFF}


def furnish(house):
    winter = opened(house, f"Last winter{MARKUP}")
    file_in_the_past(house, winter)
    house.past_period = released(house, winter)
    house.period = house.period_at_hand = opened(house, f"Spring{MARKUP}")
    send(house, mark("rumourheld") + MARKUP, hold_for=house.period)


def crowd(house):
    for n in range(30):
        send(house, f"Held {n}", hold_for=house.period, characters=(house.ada.pk,))
