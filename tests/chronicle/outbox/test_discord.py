import sys
from contextlib import suppress
from subprocess import run

import pytest
from django.db import transaction

from chronicle import clock
from chronicle.announcements.services import announce, withdraw
from chronicle.models import Letter, Webhook
from chronicle.notices.services import tell_staff
from chronicle.outbox import services
from chronicle.refusal import Refusal
from tests.chronicle.outbox.rounds import later, work
from tests.chronicle.outbox.servers import ADDRESS, HOOK_ID, SITE, TOKEN
from tests.guards.tables import everything
from tests.hosting.installation import Installation
from tests.support.filling import fill, words
from tests.support.game import Game, post


@pytest.fixture
def at(discord):
    """Works the outbox so many seconds from now, by both clocks."""
    with later():

        def work_at(seconds):
            with later(seconds=seconds):
                moment = clock.now()
                discord.now = lambda: moment
                work()

        yield work_at


def outbox(game):
    return words(game.client(game.storyteller).get(game.url("outbox")))


def test_only_announcements_go_and_they_ping_nobody(game, hooked, settings):
    settings.SITE_URL = SITE
    tell_staff(game.storyteller.chronicle_id, "A secret")
    announce(Game("other").storyteller, "Not ours")
    announce(game.storyteller, "@everyone *come*", game.url("rules"))
    work()
    work()
    assert hooked.posts == [
        {
            "content": f"\\@\u200beveryone \\*come\\*\n<{SITE}/c/canyon/rules/>",
            "allowed_mentions": {"parse": []},
            "flags": 4,
            "hook": HOOK_ID,
            "query": "wait=true",
        }
    ]


def test_an_act_that_is_rolled_back_or_withdrawn_posts_nothing(game, hooked):
    with suppress(Refusal), transaction.atomic():
        announce(game.storyteller, "Never")
        raise Refusal
    withdraw(game.storyteller, announce(game.storyteller, "Mistake"))
    work()
    assert not hooked.statuses and "Mistake" not in outbox(game)


def test_parts_keep_their_order_through_a_failure_and_none_repeats(game, hooked, at):
    lines = [letter * 1900 for letter in "abc"]
    announce(game.storyteller, "\n".join(lines))
    announce(game.storyteller, "After")
    answer = hooked.answer
    hooked.answer = lambda *asked: (502, b"<html>", {}) if hooked.posts else answer(*asked)
    at(0)
    assert "Discord answered 502." in outbox(game) and "1 part posted" in outbox(game)
    hooked.answer = answer
    at(29)
    assert hooked.said == lines[:1]
    at(30)
    assert hooked.said == [*lines, "After"]


def test_an_empty_bucket_is_waited_out_without_earning_a_429(game, hooked, at):
    for n in range(7):
        announce(game.storyteller, str(n))
    at(0)
    at(1.9)
    assert hooked.said == list("01234")
    at(2)
    assert hooked.said == list("0123456") and set(hooked.statuses) == {200}


@pytest.mark.parametrize(
    ("body", "headers", "wait"),
    [
        ({"retry_after": 64.5}, {}, 64.5),
        (b"<html>", {"Retry-After": 3600}, 3600),
        ({"retry_after": 1.5}, {"Retry-After": 2}, 2),
        ({"retry_after": "NaN"}, {"Retry-After": "soon"}, 60),
        ({"retry_after": 1e300}, {}, 86400),
    ],
)
def test_a_429_is_obeyed_even_when_she_presses_retry(game, hooked, at, body, headers, wait):
    hooked.script = [(429, body, headers)]
    announce(game.storyteller, "Hello")
    at(0)
    services.retry(game.storyteller)
    at(wait - 0.1)
    assert hooked.statuses == [429] and "asked for a pause" in outbox(game)
    at(wait)
    assert hooked.said == ["Hello"]


@pytest.mark.parametrize("everywhere", [True, False])
def test_only_a_global_limit_holds_up_another_chronicle(game, hooked, at, everywhere):
    other = Game("other")
    hooked.hooks["2" * 18] = TOKEN
    services.connect(other.storyteller, "2" * 18, TOKEN)
    hooked.script = [(429, {"retry_after": 5, "global": everywhere}, {})]
    announce(game.storyteller, "Ours")
    announce(other.storyteller, "Theirs")
    at(0)
    assert hooked.said == ([] if everywhere else ["Theirs"])


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_dead_webhook_is_not_asked_again_and_its_posts_wait_for_the_next(
    game, hooked, at, status
):
    hooked.script = [(status, {"message": TOKEN}, {})]
    announce(game.storyteller, "One")
    at(0)
    announce(game.storyteller, "Two")
    services.retry(game.storyteller)
    at(10**6)
    assert hooked.statuses == [status]
    assert f"Discord answered {status}. The webhook has been deleted" in outbox(game)
    assert game.storyteller.notices.filter(url=game.url("outbox")).count() == 1
    with pytest.raises(Refusal, match="new address"):
        services.send_test(game.storyteller)
    fill(game.client(game.storyteller), game.url("outbox"), address=ADDRESS)
    at(10**6)
    assert hooked.said == ["One", "Two"]


def test_a_refused_post_is_shown_and_the_next_goes(game, hooked):
    hooked.script = [(400, {"code": 220001}, {})]
    for text in ("One", "Two"):
        announce(game.storyteller, text)
    work()
    assert hooked.said == ["Two"]
    assert "Refused Discord answered 400, error 220001." in outbox(game)


def test_a_redirect_is_not_followed(game, hooked):
    hooked.script = [(307, {}, {"Location": f"{hooked.base}/webhooks/{HOOK_ID}/{TOKEN}"})]
    announce(game.storyteller, "One")
    work()
    assert hooked.statuses == [307] and Letter.objects.get().state == "waiting"


def test_the_token_is_in_one_table_and_in_no_page_or_log(game, discord, at, caplog):
    caplog.set_level("DEBUG")
    client, url = game.client(game.storyteller), game.url("outbox")
    pages = [
        fill(client, url, address=f"{ADDRESS}?x"),
        post(client, url, {"address": ADDRESS, "once": ""}),
    ]
    assert "not a Discord webhook" in words(pages[0]) and not Webhook.objects.exists()
    pages += [fill(client, url, address=f" {ADDRESS} ")]
    post(client, game.url("outbox_button"), {"do": "test"})
    discord.script = [(0, b"", {}), (500, {"message": ADDRESS, "code": ADDRESS}, {})]
    for seconds in (0, 100, 1000):
        at(seconds)
        pages += [client.get(url)]
    assert "hung up" in words(pages[3])
    assert discord.said == [
        "This is a test from Nightledger. Announcements of Canyon will appear here."
    ]
    assert TOKEN not in "".join([caplog.text, *(page.text for page in pages)])
    assert [name for name, rows in everything().items() if TOKEN in str(rows)] == [
        "chronicle_webhook"
    ]


def test_removing_the_webhook_forgets_it_and_its_posts(game, hooked):
    announce(game.storyteller, "One")
    services.disconnect(game.storyteller)
    announce(game.storyteller, "Two")
    assert not Webhook.objects.exists() and Letter.objects.get().state == "dropped"


def test_without_a_stand_in_a_test_has_nowhere_to_post(game, settings):
    assert settings.DISCORD_API == ""
    services.connect(game.storyteller, HOOK_ID, TOKEN)
    announce(game.storyteller, "One")
    work()
    assert Letter.objects.get().attempts == 0 and "does not post to Discord" in outbox(game)


def test_the_demo_keeps_no_token(game, discord, settings):
    settings.DEMO = True
    services.connect(game.storyteller, HOOK_ID, TOKEN)
    announce(game.storyteller, "One")
    work()
    assert Webhook.objects.get().token == "" and not discord.statuses


@pytest.mark.parametrize(
    ("demo", "printed"), [("0", "True https://discord.com/api/v10"), ("1", "False")]
)
def test_a_real_installation_can_send_and_the_demo_cannot(tmp_path, demo, printed):
    code = "from chronicle import settings as s; print(s.MAIL_IS_SET_UP, s.DISCORD_API)"
    own = {"NIGHTLEDGER_DEMO": demo, "NIGHTLEDGER_URL": SITE, "EMAIL_URL": "smtp://127.0.0.1"}
    environment = Installation(tmp_path, **own).environment()
    done = run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == printed, done.stderr


@pytest.mark.parametrize(("next_id", "heard"), [(HOOK_ID, "ab"), ("2" * 18, "aab")])
def test_another_webhook_gets_a_half_posted_announcement_whole(game, hooked, at, next_id, heard):
    announce(game.storyteller, "a" * 2000 + "b")
    hooked.BUCKET = 1
    at(0)
    hooked.hooks[next_id] = TOKEN
    services.connect(game.storyteller, next_id, TOKEN)
    for seconds in (10, 20):
        at(seconds)
    assert "".join(part[0] for part in hooked.said) == heard
