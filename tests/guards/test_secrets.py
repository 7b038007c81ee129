"""No marked secret reaches a reader who should not have it."""

import re

import pytest

from downtime.holdings.services import take_fief
from sheets.models import Character
from tests.guards.crawl import crawl
from tests.guards.house import body, mark
from tests.guards.routes import PAGES, SUBJECTS
from tests.guards.routes.row import STAFF
from tests.support.filling import words
from tests.support.game import post

PLOT = {"plot", "sitenote"}
STAFF_ONLY = {"note", "staffnote", "unrevealed", "alias"}
HER_OWN = {"name", "clan", "sire", "concept", "nature", "demeanor", "trait", "upkeep"}
SECRETS = PLOT | STAFF_ONLY | HER_OWN | {"coterie"}
# Exactly what each reader finds, so the rows for staff are the control for the rest.
KNOWS = {
    "storyteller": SECRETS | {"invitation"},
    "narrator": SECRETS,
    "auditor": SECRETS - PLOT,
    "owner": HER_OWN | {"coterie"},
    "coterie_mate": {"coterie"},
    "other_player": set(),
    "removed": set(),
    "signed_out": set(),
}
for subject in SUBJECTS:
    for name, readers in subject.SECRETS.items():
        SECRETS = SECRETS | {name}
        for who in readers:
            KNOWS[who] = KNOWS[who] | {name}
SEARCHES = [
    (route, name)
    for route in PAGES
    for name in route.reads
    if name in ("q", "who", "character") and "other_player" in route.get
]


def secrets_found(house, who):
    marks = {name: mark(name) for name in SECRETS} | {"invitation": house.invitation_token}
    pages = crawl(house, who)
    return {name: url for url, (_, text) in pages.items() for name in marks if marks[name] in text}


@pytest.mark.parametrize("who", KNOWS)
def test_each_reader_finds_the_secrets_of_her_role_and_no_others(house, who):
    found = secrets_found(house, who)
    assert set(found) == KNOWS[who], found


@pytest.mark.parametrize("who", ["other_player", "coterie_mate"])
@pytest.mark.parametrize("revealed", [True, False])
def test_holding_a_fief_gives_away_no_true_name(house, who, revealed):
    take_fief(house.owner, house.ada, house.fief)
    Character.objects.filter(pk=house.ada.pk).update(revealed=revealed)
    assert set(secrets_found(house, who)) == KNOWS[who]
    fief = house.browser(who).get(house.url("fief", house.fief.pk))
    assert ("Widow" in fief.text) == revealed


@pytest.mark.parametrize(("search", "name"), SEARCHES, ids=str)
def test_searching_for_a_secret_looks_like_searching_for_nonsense(house, search, name):
    def answer(word):
        html = body(house.browser("other_player").get(search.url(house, **{name: word})))
        return re.sub(r'value="\w{32,64}"', "", html.replace(word, ""))

    nothing = answer(mark("nonsense"))
    for secret in sorted(SECRETS):
        assert answer(mark(secret)) == nothing, secret


@pytest.mark.parametrize("who", STAFF)
def test_the_same_searches_do_find_her_for_staff(house, who):
    client = house.browser(who)
    for secret in ("name", "clan", "coterie"):
        assert mark("name") in client.get(house.url("roster"), {"q": mark(secret)}).text
    assert mark("unrevealed") in client.get(house.url("suggest"), {"q": "zqunrev"}).text


def test_an_unrevealed_character_looks_like_one_who_does_not_exist(house):
    client = house.browser("other_player")
    hidden, missing = (client.get(house.url("sheet", pk)) for pk in (house.unrevealed.pk, 10**9))
    assert (hidden.status_code, hidden.text) == (404, missing.text)


def test_a_refused_claim_does_not_name_an_unrevealed_holder(house):
    site = house.unrevealeds_site
    house.roll(house.bea, site, [9] * 9)
    client = house.browser("other_player")
    page = post(client, house.url("claim", site.pk), {"tier": 3}, follow=True)
    assert "someone unknown" in words(page)
    assert mark("unrevealed") not in page.text and mark("alias") not in page.text


def test_the_audits_spreadsheet_has_staff_notes_but_no_plot_secret(house):
    sheet = body(house.browser("auditor").get(house.url("audit_csv")))
    assert mark("staffnote") in sheet
    assert not [secret for secret in PLOT if mark(secret) in sheet]
