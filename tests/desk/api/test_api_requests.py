"""What all operations share: errors, idempotency keys and paging."""

import json
import re

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from downtime.hunting.services import grant_hunt
from tests.support.bot import Bot, fault, ok
from tests.support.game import fresh, site_plan
from tests.support.plans import reading_every_line


def test_the_schema_is_open_to_all_and_every_reference_resolves(client):
    schema = client.get("/api/v1/openapi.json").json()
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(schema)))
    assert {"BoonPage", "Error", "Sheet"} <= named <= set(schema["components"]["schemas"])


def test_a_request_that_cannot_be_read_gets_json_that_says_why(game):
    bot, ada = Bot(game.player), game.character()
    blood = f"/characters/{ada.pk}/blood"
    for body in (b"{", b"\xff\xfe\xfd", b"[" * 60_000, b'{"change": 1' + b"0" * 9000 + b"}"):
        assert fault(bot.post(blood, body)) == (400, "malformed")
    for body in (b"", b"[]", b"null", b'"x"', b'{"change": NaN}', b'{"change": true}'):
        assert fault(bot.post(blood, body)) == (422, "invalid"), body
    assert fault(bot.post(blood, b'{"change": -1, "\\ud800": 1}')) == (422, "invalid")
    assert list(bot.post(blood, {"change": -1, "chnage": 2}).json()["fields"]) == ["chnage"]
    assert fault(bot.post(blood, b" " * 70_000)) == (413, "too_large")
    assert fault(bot.post(blood, b" " * 3_000_000)) == (413, "too_large")
    assert fault(bot.post(blood, {"change": -1}, key="a b")) == (422, "invalid")
    assert fault(bot.get(blood)) == (405, "wrong_method")
    assert fault(bot.get("/characters", x=["1"] * 6000)) == (400, "malformed")
    for path in ("/", "/me/", "/characters/x", "/characters/%00", f"/characters/{'9' * 5000}"):
        assert fault(bot.get(path)) == fault(bot.post(path, {})) == (404, "not_found")
    for header in ("Bearer", "Bearer é\0", f"Basic {bot.secret}", f"Bearer {bot.secret}x"):
        response = bot.client.get("/api/v1/me", headers={"Authorization": header})
        assert fault(response) == (401, "unauthenticated")
    assert fresh(ada).blood == ada.blood


def test_a_failure_is_logged_and_neither_shown_nor_kept(game, monkeypatch, caplog):
    bot, ada = Bot(game.player), game.character()
    monkeypatch.setattr("desk.api.v1.sheets.vitals", lambda *args: 1 / 0)
    response = bot.post(f"/characters/{ada.pk}/blood", {"change": -1})
    assert fault(response) == (500, "server_error")
    assert "division" in caplog.text and "division" not in response.text
    assert fresh(ada).blood == ada.blood


def test_a_lost_database_asks_for_a_retry(game):
    def fail(*arguments):
        raise OperationalError("at db.internal")

    bot = Bot(game.player)
    with connection.execute_wrapper(fail):
        response = bot.get("/me")

    assert fault(response) == (503, "unavailable") and response["Retry-After"] == "5"
    assert "db.internal" not in response.text


def test_a_key_acts_once_is_not_spent_by_a_refusal_and_carries_no_other_request(game):
    bot, ada = Bot(game.player), game.character()
    blood = f"/characters/{ada.pk}/blood"
    assert fault(bot.post(blood, {"change": -99}, key="k")) == (409, "refused")
    first = bot.post(blood, {"change": -2}, key="k")
    bot.do(blood, change=-1)
    again = bot.post(blood, b'{ "change" : -2 }', key="k")
    assert ok(again) == ok(first) and first.json()["blood"] == ada.blood - 2
    assert "Idempotent-Replayed" in again and "Idempotent-Replayed" not in first
    assert fault(bot.post(blood, {"change": -1}, key="k")) == (409, "key_reused")
    elsewhere = bot.post(f"/characters/{ada.pk}/willpower", {"change": -2}, key="k")
    assert fault(elsewhere) == (409, "key_reused")
    assert ok(Bot(game.narrator).post(blood, {"change": -2}, key="k"))["blood"] == ada.blood - 5


def _play(game, bot, ada, site, n):
    """Adds to every list."""
    police = {("influence", "Police"): 1}
    other = game.character(f"Other {n}", player=None, settles=True, traits=police)
    her, why = f"/characters/{ada.pk}", {"reason": "Play"}
    bot.do("/xp/awards", character_ids=[ada.pk], amount=2, category="Story", **why)
    bot.do(f"{her}/xp/claims", amount=1, category="Story", note=f"Night {n}")
    bot.do(f"{her}/xp/purchases", group="merits", name=f"Knack {n}", points=1)
    bot.do(f"{her}/status/rulings", ruling="grant", by_id=other.pk, override=True, **why)
    bot.do("/boons", debtor_id=ada.pk, creditor_id=other.pk, rank="minor", terms="A lift")
    bot.do(f"{her}/rolls", first="Charisma")
    bot.do(f"{her}/rounds", site_id=site.pk)
    game.turn()
    grant_hunt(game.storyteller, ada, **why)
    dice = bot.read(f"{her}/hunts/preview")["dice"]["total"]
    bot.do(f"{her}/hunts", faces=[2] * dice)
    # The turn's preview reads the hunting grounds once anyone is hungry.
    bot.do(f"{her}/blood", change=1)


def test_lists_page_without_gaps_in_a_fixed_number_of_queries(game):
    bot, ada = (
        Bot(game.storyteller),
        game.character(xp=20, acknowledged=True, predator_type="Siren"),
    )
    site, *_ = game.town(*(site_plan(f"Door {n}") for n in range(4)))
    paths = ["/characters", "/faces", "/xp/claims", "/xp/purchases", "/status/standings"]
    paths += ["/boons", "/sites", "/hunts", "/nights", "/turns/preview", "/ledger/events"]
    paths += [f"/characters/{ada.pk}/{end}" for end in ("xp", "status/acts", "rolls", "rounds")]
    asked = {"/boons": {"stage": "proposed"}, "/ledger/events": {"sphere": "police"}}
    journals = ["/journal", f"/characters/{ada.pk}/journal"]

    def cards():
        return f"/nights/{bot.read('/nights')['items'][0]['id']}/cards"

    def queries():
        found = {}
        for name, path in [*((each, each) for each in paths + journals), ("cards", cards())]:
            with CaptureQueriesContext(connection) as made:
                bot.read(path, **asked.get(path, {}), limit=200)
            found[name] = sum(not each["sql"].startswith("UPDATE") for each in made)
        return found

    _play(game, bot, ada, site, 0)
    few = queries()
    for n in (1, 2):
        _play(game, bot, ada, site, n)
    assert queries() == few
    for path in [*paths, cards()]:
        whole = bot.read(path, **asked.get(path, {}))["items"]
        assert len(whole) > 2 and bot.every(path, **asked.get(path, {}), limit=2) == whole, path
    for path in journals:
        assert bot.every(path, limit=20)[::-1] == bot.every(path, after=0, limit=30)
    assert game.differences() == []


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 201}, {"cursor": "next"}])
def test_a_bad_page_is_refused_by_name(game, query):
    assert Bot(game.player).get("/characters", **query).json()["fields"].keys() == query.keys()


def test_an_unknown_parameter_is_named_and_never_passed_over(game):
    bot, ada = Bot(game.player), game.character()
    preview = bot.get(f"/characters/{ada.pk}/rolls/preview", first="Charisma", dificulty=9)
    assert fault(preview) == (422, "invalid")
    assert "difficulty" in preview.json()["fields"]["dificulty"]
    trial = bot.post(f"/characters/{ada.pk}/blood?dry_run=1", {"change": -1})
    assert list(trial.json()["fields"]) == ["dry_run"]
    assert fresh(ada).blood == ada.blood


@pytest.mark.sqlite_only
@pytest.mark.parametrize("routine", [True, False])
@pytest.mark.parametrize("asked", [{}, {"after": 1}, {"entry_id": 1}, {"kind": "xp"}])
def test_a_page_of_the_journal_does_not_read_all_of_it(game, asked, routine):
    bot = Bot(game.auditor)
    with CaptureQueriesContext(connection) as made:
        bot.read("/journal", routine=routine, **asked)
    assert any('"chronicle_line"' in query["sql"] for query in made)
    assert reading_every_line(query["sql"] for query in made) == []
