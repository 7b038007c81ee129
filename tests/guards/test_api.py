"""Access, secrets and bad input for the API, in one module so that the house is furnished once."""

from functools import partial

import pytest
from django.urls import get_resolver

from chronicle.models import Entry, Member, Role
from desk.api.models import ApiToken
from desk.api.serving import schema
from salon.boons.models import Boon
from tests.guards.api_table import OPERATIONS, ROWS
from tests.guards.house import mark, undone
from tests.guards.routes.row import MEMBERS, SCENE_RUNNERS, STAFF
from tests.guards.tables import changed_since, everything
from tests.guards.test_secrets import HER_OWN, KNOWS, SECRETS
from tests.guards.test_shut_out import HERS, is_about, owners, shut_out_of_the_owners
from tests.guards.test_systems import turn_off
from tests.support.bot import Bot, fault, ok

every_row = pytest.mark.parametrize("row", ROWS, ids=str, indirect=True)
NOT_FOUND = (404, "not_found")
CHARACTERS = ("ada", "bea", "cy", "unrevealed", "courtier", "grandee", "hunter", "hothead")
SPOILT = ("a\0b", "x" * 3000, "9" * 30, -1)


@pytest.fixture
def row(request, house):
    if request.param.prepare:
        request.param.prepare(house)
    return request.param


def changed(before):
    """Any call may note when its token was last used."""
    return set(changed_since(before)) - {ApiToken._meta.db_table}


def test_the_table_has_a_row_for_every_operation_and_the_schema_for_every_address():
    assert {row.name for row in ROWS} == set(OPERATIONS)
    assert len(OPERATIONS) == sum(map(len, schema()["paths"].values()))
    served = {each.name for each in get_resolver().namespace_dict["api"][1].url_patterns}
    assert served == {*OPERATIONS, "schema", "nowhere"}


@every_row
def test_an_operation_answers_only_those_in_its_row(house, row):
    bots = {who: Bot(getattr(house, who)) for who in MEMBERS}
    before = everything()
    for who, bot in bots.items():
        with undone():
            response = row.send(house, bot, key="first")
            if who not in row.who:
                assert fault(response) in ((403, "forbidden"), NOT_FOUND), who
            else:
                assert response.status_code == 200, (who, response.text)
            assert bool(changed(before)) == (row.writes and who in row.who), who
            if row.writes and who == row.who[-1]:
                after = everything()
                assert ok(row.send(house, bot, key="first")) == response.json()
                assert not changed(after)


@every_row
def test_strangers_get_nothing_and_a_read_only_token_changes_nothing(house, row):
    nobody, cookie, removed = Bot(), Bot(), Bot(house.removed)
    cookie.client.cookies = house.browser("storyteller").cookies
    reader = Bot(getattr(house, row.who[0]), read_only=True)
    before = everything()
    for bot in (nobody, cookie, removed):
        assert fault(row.send(house, bot)) == (401, "unauthenticated")
    if row.writes:
        assert fault(row.send(house, reader)) == (403, "read_only")
    else:
        ok(row.send(house, reader))
    assert not changed(before)


@every_row
def test_another_chronicles_token_opens_only_its_own(house, row):
    outsider, ours = Bot(house.outsider), Entry.objects.filter(chronicle__slug=house.slug)
    entries, before = ours.count(), everything()
    response = row.send(house, outsider)
    if row.ids:
        assert fault(response) == NOT_FOUND
        assert not changed(before)
    elif "items" in ok(response):
        here = ok(row.send(house, Bot(house.storyteller)))["items"]
        for key in {"id", "character_id", "entry_id"} & here[0].keys():
            theirs = {item[key] for item in response.json()["items"]}
            assert theirs.isdisjoint(item[key] for item in here if item[key])
    assert ours.count() == entries


@every_row
def test_bad_input_gets_a_message_and_changes_nothing(house, row):
    bot = Bot(getattr(house, row.who[0]))
    before = everything()
    for name in row.ids:
        for bad in (2**53, 2**63, 10**30, getattr(house.elsewhere, name, 10**9)):
            assert fault(row.send(house, bot, swap={name: bad}))[0] in (404, 422), (name, bad)
    assert not changed(before)
    method, path = OPERATIONS[row.name]
    operation = schema()["paths"][f"/api/v1{path}"][method]
    names = [each["name"] for each in operation["parameters"] if each["in"] == "query"]
    if body := operation.get("requestBody"):
        shape = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        names = list(schema()["components"]["schemas"][shape]["properties"])
    for name in names:
        for bad in (*SPOILT[:2], "\ud800", {}) if row.writes else SPOILT[:2]:
            response = row.send(house, bot, **{name: bad})
            assert fault(response) == (422, "invalid"), (name, bad)
            assert name in response.json()["message"]
    assert not changed(before)
    # These are good text, and some are good numbers.
    for name in names:
        for odd in SPOILT[2:]:
            with undone():
                assert row.send(house, bot, **{name: odd}).status_code < 500, (name, odd)


@pytest.mark.parametrize("system", sorted({row.system for row in ROWS} - {""}))
def test_a_system_that_is_off_is_not_found(house, system):
    bot = Bot(house.storyteller)
    turn_off(house, system)
    for row in ROWS:
        if row.system == system:
            assert fault(row.send(house, bot)) == NOT_FOUND, row
    sheet = bot.read(f"/characters/{house.ada.pk}")
    assert (sheet["purse_cents"] is None) == (sheet["holdings"] == []) == (system == "holdings")
    assert ("Underworld" in str(sheet)) == (system != "influence")


def test_a_forbidden_id_looks_like_an_unknown_one(house):
    bot, tried = Bot(house.other_player), 0
    for row in ROWS:
        if row.about and "other_player" not in row.who and not row.prepare:
            # Whoever can read a boon knows that it exists.
            hidden = {row.about: house.private_boon} if row.about.endswith("boon") else None
            real = row.send(house, bot, swap=hidden)
            unknown = row.send(house, bot, swap={row.about: 10**9})
            assert (real.status_code, real.text) == (unknown.status_code, unknown.text), row
            tried += 1
    assert tried > 25


def test_a_player_cannot_act_on_someone_unrevealed(house):
    bot = Bot(house.owner)
    for row in ROWS:
        for name in {"hanger_on", "grandee", "bea"} & set(row.ids):
            if "owner" in row.who:
                assert fault(row.send(house, bot, swap={name: house.unrevealed})) == NOT_FOUND, row


def crawl(house, bot):
    """Every page of every GET, about each of several characters and every boon."""
    boons = list(Boon.objects.filter(chronicle__slug=house.slug))
    for row in {row.name: row for row in ROWS if not row.writes}.values():
        subjects = boons if row.name == "get_boon" else [None]
        if row.about in CHARACTERS:
            subjects = [getattr(house, name) for name in CHARACTERS]
        takes = schema()["paths"][f"/api/v1{OPERATIONS[row.name][1]}"]["get"]["parameters"]
        paging = {"limit": 200} if any(each["name"] == "limit" for each in takes) else {}
        for subject in subjects:
            send = partial(row.send, house, bot, swap={row.about: subject}, **paging)
            response = send()
            while True:
                assert response.status_code < 500 and "No such parameter" not in response.text
                yield row.name, response.text
                if not (cursor := response.json().get("next_cursor")):
                    break
                response = send(cursor=cursor)


def secrets_found(house, bot):
    marks = {name: mark(name) for name in SECRETS} | {"invitation": house.invitation_token}
    return {name: at for at, text in crawl(house, bot) for name in marks if marks[name] in text}


@pytest.mark.parametrize("who", KNOWS)
def test_no_reader_finds_a_secret_that_the_pages_keep_from_her(house, who):
    found = secrets_found(house, Bot(getattr(house, who, None)))
    assert {name: at for name, at in found.items() if name not in KNOWS[who]} == {}
    control = {"sitenote", "staffnote", "unrevealed", "privateboon", "clanhonour", "huntword"}
    assert (control | HER_OWN) & KNOWS[who] <= set(found)


@pytest.mark.parametrize("who", STAFF)
def test_shut_out_she_finds_nothing_of_theirs_and_is_still_staff_to_the_rest(house, who):
    bot = Bot(getattr(house, who))
    shut_out_of_the_owners(house, who)
    found = secrets_found(house, bot)
    assert {name: at for name, at in found.items() if name in HERS} == {}
    assert {"unrevealed", "staffnote"} <= set(found)


@pytest.mark.parametrize("who", SCENE_RUNNERS)
def test_shut_out_she_changes_nothing_of_theirs(house, who):
    bot, ids = Bot(getattr(house, who)), set(owners(house).values_list("pk", flat=True))
    rows = [row for row in ROWS if row.writes and who in row.who and not row.prepare]
    rows = [row for row in rows if any(is_about(getattr(house, name), ids) for name in row.ids)]
    shut_out_of_the_owners(house, who)
    before = everything()
    for row in rows:
        response = row.send(house, bot)
        assert fault(response)[0] in (403, 404, 409) and mark("name") not in response.text, row
    assert len(rows) >= 5 and not changed(before)


def test_a_storytellers_token_in_a_players_view_reads_what_a_players_does(house):
    bot = Bot(house.owner, as_player=True)
    as_player = list(crawl(house, bot))
    Member.objects.filter(pk=house.owner.pk).update(role=Role.STORYTELLER)
    assert list(crawl(house, bot)) == as_player


def test_searching_for_a_secret_looks_like_searching_for_nonsense(house):
    bot = Bot(house.other_player)
    for path, name in (("/characters", "name"), ("/faces", "name"), ("/boons", "search")):
        for secret in ("name", "unrevealed", "alias", "privateboon", "hiddenpartyboon"):
            assert bot.read(path, **{name: mark(secret)})["items"] == []
    assert Bot(house.auditor).read("/characters", name=mark("name"))["items"]
