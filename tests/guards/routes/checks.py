from datetime import date
from decimal import Decimal

from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from desk.checks.marks import mark_checked
from salon.status.recording import Right
from salon.status.services import grant
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import STAFF, Id, Route, Text
from tests.support.game import fresh

AUDITOR = ("auditor",)
FILTERS = ("character", "actor", "since", "until", "calendar", "new")
MARKING = {"through": "2020-01-05", "note": Text("It adds up")}
LONG_AGO = date(2020, 1, 1)

ROUTES = [
    Route("look", get=STAFF, reads=(*FILTERS, "about", "why", "page")),
    Route("look_newest", get=STAFF),
    Route("status_report", get=STAFF, reads=(*FILTERS, "by", "sort", "page")),
    Route("status_csv", get=STAFF, reads=(*FILTERS, "by", "sort")),
    Route(
        "checked",
        get=STAFF,
        post=AUDITOR,
        form={**MARKING, "characters": Id("ada")},
        reads=("q", "show", "page"),
    ),
    Route("check", ("suspect",), get=STAFF, post=AUDITOR, form=MARKING, reads=("before",)),
    Route("unmark", ("checked_mark",), post=AUDITOR),
]
SECRETS = {"marknote": STAFF}


def misbehave(house, character):
    """One of everything that is worth a look."""
    teller, terms = house.storyteller, {"category": "Story", "earned_on": LONG_AGO}
    cap = ("advancement", "monthly_cap")
    change_rule(teller, cap, "3", reason=MARKUP)
    for _ in range(3):
        award_xp(teller, [character], Decimal(2), past_cap="override", reason=MARKUP, **terms)
    reverse(teller, house.last_entry(), reason=MARKUP)
    change_rule(teller, cap, None, reason=MARKUP)
    seen = version_of(fresh(character))
    odd = {("influence", "University"): 5, ("specialties", f"Brawl: {MARKUP}"): 1}
    terms = {"seen": seen, "xp_price": Decimal(1), "override": True, "reason": MARKUP}
    edit_character(teller, character, Version(seen.details, seen.traits | odd), **terms)
    with open_entry(teller, "status.grant", "Granted Status", reason=MARKUP) as entry:
        grant(entry, character, Right(MARKUP, house.bea, override=True))


def furnish(house):
    house.character("Dean", player=None, traits={("influence", "University"): 5})
    house.suspect = house.character(f"Suspect{MARKUP}", player=None)
    misbehave(house, house.suspect)
    note = mark("marknote") + MARKUP
    (house.checked_mark,) = mark_checked(house.auditor, [house.suspect], LONG_AGO, note=note)


def crowd(house):
    suspects = [house.character(f"Suspect {n}", player=None) for n in range(6)]
    for each in suspects:
        misbehave(house, each)
        mark_checked(house.auditor, [each, house.suspect], LONG_AGO, note="Again")
