from functools import partial

from chronicle.periods.reading import current
from downtime.filed import drafts, extensions, services, talk
from sheets.rolls.casting import Hand
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text
from tests.support.filings import answered, filed
from tests.support.game import fresh

PLAYS = (*OWNER, *STORYTELLER)
Writes = partial(Route, get=PLAYS, post=PLAYS)
Reads = partial(Route, "filing", get=(*OWNER, *STAFF), post=PLAYS, form={"words": Text("Why?")})
ACTION = {
    "kind": "meet",
    "words": Text("She calls on the sexton"),
    "brings": Text("A bottle"),
    "who": "Bea",
}


def _the_terms_are_shown(house, settings):
    page = house.browser("owner").get(house.url("filing", house.filed_action.pk))
    ROLL["shown"] = page.context["plan"].terms


ROLL = {"way": "dice"}
ROUTES = [
    Route("filings", get=MEMBERS, reads=("q", "before", "period")),
    Writes("write_filing", ("period", "ada"), words=("1",), form=ACTION),
    Writes("edit_filing", ("filed_action",), form=ACTION),
    Reads(("filed_action",)),
    Reads(("answered_action",), case="released"),
    Route("withdraw_filing", ("filed_action",), post=PLAYS),
    Route(
        "roll_for_filing",
        ("called_roll",),
        post=(*PLAYS, "narrator"),
        form=ROLL,
        prepare=_the_terms_are_shown,
    ),
]
SECRETS = {
    "ownwords": (*OWNER, *STAFF),
    "staffquestion": (*OWNER, *STAFF),
    "releasedanswer": (*OWNER, *STAFF),
    "actiondraft": OWNER,
}


def file_in_the_past(house, period):
    action = filed(house, house.ada, period, f"She asks around{MARKUP}")
    house.answered_action = answered(house, action, mark("releasedanswer") + MARKUP)


def furnish(house):
    period, ada = current(house.chronicle), house.ada
    extensions.extend(house.storyteller, ada, period, extra=40)
    about = [house.cy, house.open_site, "Street"]
    action = filed(house, ada, period, mark("ownwords") + MARKUP, brings=MARKUP, concerns=about)
    house.filed_action = answered(house, action, "Held")
    talk.ask(house.narrator, action, mark("staffquestion") + MARKUP)
    house.called_roll = talk.call_for_roll(house.narrator, action, "Charisma", words=MARKUP)
    drafts.keep(
        drafts.Place(house.owner, period, ada, 1),
        drafts.BLANK | {"words": mark("actiondraft") + MARKUP},
        drafts.Pen(),
    )


def crowd(house):
    period, ada, action = current(house.chronicle), fresh(house.ada), house.filed_action
    for n in range(30):
        other = answered(house, filed(house, ada, period, f"Errand {n}", concerns=[house.bea]))
        talk.ask(house.storyteller, other, "Where?")
        services.edit(house.owner, action, services.Plan("meet", f"Wording {n}"))
        call = talk.call_for_roll(house.storyteller, action, "Charisma")
        talk.roll_for(house.owner, call, Hand())
        talk.follow_up(house.owner, house.answered_action, f"And then {n}?")
        talk.answer_follow_up(house.storyteller, house.answered_action, "Nothing.")
        drafts.start(house.owner, period, ada, drafts.BLANK | {"words": f"Idea {n}"})
