from datetime import date
from decimal import Decimal

from chronicle.journal.writing import open_entry
from chronicle.models import Chronicle
from sheets.experience.claims import claim_xp
from sheets.purchases.earning import earn
from sheets.purchases.models import Step
from sheets.purchases.reproofs import reprove
from sheets.purchases.requests import decline
from sheets.purchases.services import ask
from sheets.traits.services import set_traits
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import OWNER, STAFF, STORYTELLER, Route, Text

READERS, PLAYS = STAFF + OWNER, STORYTELLER + OWNER
WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}
NAMED = ("group", "name", "field")


def _tutors(house, settings):
    Chronicle.objects.filter(slug=house.slug).update(house_rules={"advancement": {"tutors": True}})


ROUTES = [
    Route("xp", ("ada",), get=READERS, reads=("before",)),
    Route("browse_traits", ("ada",), get=READERS, query={"group": "disciplines"}, reads=("group",)),
    Route(
        "trait",
        ("ada",),
        get=READERS,
        post=PLAYS,
        query={"group": "talents", "name": "Expression"},
        form={"note": Text("Open-mike night")},
        reads=(*NAMED, "points"),
    ),
    Route(
        "earn_dot",
        ("ada",),
        get=STORYTELLER,
        post=STORYTELLER,
        query={"group": "backgrounds", "name": "Fame"},
        form=WHY,
        reads=NAMED,
    ),
    Route(
        "reprove",
        ("cy",),
        get=STORYTELLER,
        post=STORYTELLER,
        query={"group": "flaws", "name": f"Shy{MARKUP}"},
        form={"step": "2", **WHY},
        reads=NAMED,
    ),
    Route(
        "new_xp_claim",
        ("ada",),
        get=PLAYS,
        post=PLAYS,
        form={"amount": 1, "category": "Story", "earned_on": "2020-02-02", "note": Text("A game")},
    ),
    *(
        row
        for name in ("purchase", "xp_claim")
        for row in (
            Route(name, ("ada", name), get=READERS, post=PLAYS, form={"act": "withdraw"}),
            Route(
                name,
                ("ada", name),
                case="approving",
                get=READERS,
                post=STORYTELLER,
                told_no=OWNER,
                form={"act": "approve", "reason": Text("Well played")},
            ),
        )
    ),
    Route("lesson", ("lesson",), get=OWNER, post=OWNER, form={"answer": "no"}, prepare=_tutors),
    Route("queue", get=STORYTELLER, post=STORYTELLER, reads=("page",)),
]
SECRETS = {"request": ("storyteller", "narrator", "auditor", "owner")}


def _claim(house, note):
    terms = {"amount": Decimal(1), "category": "Story", "earned_on": date(2020, 2, 2)}
    return claim_xp(house.owner, house.ada, note=note, **terms)


def _free_specialty(house, name, trait):
    """It holds no XP, which other rows spend."""
    pupil = house.character(name, player=None, traits={trait: 4})
    return ask(house.storyteller, pupil, ("specialties", f"{trait}: {MARKUP}"), note=MARKUP)


def furnish(house):
    staff, secret = house.storyteller, mark("request") + MARKUP
    merit = ("merits", f"Lucky{MARKUP}")
    decline(staff, ask(house.owner, house.ada, merit, points=1), reason=MARKUP)
    house.purchase = ask(house.owner, house.ada, merit, points=1, note=secret)
    house.xp_claim = _claim(house, secret)
    earn(staff, house.ada, ("backgrounds", f"Library{MARKUP}"), reason=MARKUP)
    flaw = ("flaws", f"Shy{MARKUP}")
    with open_entry(staff, "sheet.edit", "Edited the sheet") as entry:
        set_traits(entry, house.cy, {flaw: 1})
    reprove(staff, house.cy, flaw, Step.WARNED, reason=MARKUP)
    rules = house.chronicle.house_rules
    pupil = house.character(f"Pupil{MARKUP}", player=None, xp=10)
    _tutors(house, None)
    house.lesson = ask(staff, pupil, ("disciplines", "Auspex"), tutor=house.ada)
    Chronicle.objects.filter(slug=house.slug).update(house_rules=rules)


def crowd(house):
    for n in range(30):
        _free_specialty(house, f"Asker {n}", "Brawl")
        _claim(house, f"Game {n}")
        merit = ask(house.owner, house.ada, ("merits", f"Knack {n}"), points=1)
        decline(house.storyteller, merit, reason="No")
        earn(house.storyteller, house.ada, ("backgrounds", f"Bolthole {n}"), reason="Found")
