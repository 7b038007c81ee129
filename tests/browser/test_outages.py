"""What someone at a browser sees while Redis or the database is away."""

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from chronicle.journal import keys
from desk.games import door
from tests.browser.scenes import follow_live, never_reloaded, tap, unfold
from tests.support import heritage
from tests.support.auctions import Room
from tests.support.evenings import opened
from tests.support.fights import Ring
from tests.support.game import Game, fresh
from tests.support.own_redis import NEEDS_REDIS, own_redis  # noqa: F401
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.once


@pytest.fixture
def at(visit, browser_context_args):  # noqa: F811
    def storyteller_at(game, address):
        visitor, site = visit(laptop=True), browser_context_args["base_url"]
        session = game.client(game.storyteller).cookies["sessionid"].value
        visitor.page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        visitor.page.goto(address)
        return visitor

    return storyteller_at


def board(visitor):
    return visitor.page.locator("[data-live]")


def all_say(visitors, state):
    for each in visitors:
        expect(each.page.locator("[data-live-state]")).to_have_text(state, timeout=PATIENCE * 1000)


class TestWithoutRedis:
    pytestmark = NEEDS_REDIS

    def test_live_pages_say_that_they_are_reconnecting_and_recover_by_themselves(self, redis, at):
        game = Game()
        room = Room(game).deal()
        ring, evening = Ring(game, room.ada), opened(game)
        match = heritage.a_match(game.storyteller, game.player)
        addresses = [
            ring.url(),
            game.url("auction", room.auction.pk),
            game.url("heritage_match", match.pk),
            game.url("game_desk", evening.pk),
        ]
        pages = [follow_live(at(game, address)) for address in addresses]
        fight, before = pages[0], [board(each).text_content() for each in pages]

        redis.stop()
        all_say(pages, "Reconnecting…")
        unfold(fight, "Write in the log").get_by_label("What the log should say").fill("Lights out")
        tap(fight, "Write it")
        fight.sees("Lights out")
        ring.do("Remark", text="A door slams")
        room.opens(room.teller, 1)
        heritage.move(fresh(match).waits_for, match, heritage.any_move(match))
        door.check_in(game.narrator, evening, room.bea.player, room.bea.pk)
        all_say(pages, "Reconnecting…")

        redis.start()
        all_say(pages, "Live")
        recovered = [board(each).text_content() for each in pages]
        ring.do("Remark", text="The lights come back")
        fight.sees("A door slams", "The lights come back")

        assert all(never_reloaded(each) for each in pages)
        for each, was, now in list(zip(pages, before, recovered, strict=True))[1:]:
            each.page.reload()
            assert was.split() != now.split() == board(each).text_content().split()


def test_a_form_sent_while_the_database_is_away_keeps_what_was_typed(at, monkeypatch):
    def fail(chronicle_id):
        raise OperationalError("the connection is lost")

    game = Game(automatic=True)
    teller = at(game, game.url("nights"))
    teller.fill({"What is in progress": "The trial"})
    teller.excused = ("503",)

    with monkeypatch.context() as outage:
        outage.setattr(keys, "lock", fail)
        teller.main.get_by_role("button", name="Wait for it").click()
        expect(teller.messages).to_contain_text("The database is not answering")
    expect(teller.field("What is in progress")).to_have_value("The trial")
    teller.main.get_by_role("button", name="Wait for it").click()

    expect(teller.messages).to_contain_text("The schedule waits for “The trial”")
    assert game.chronicle.holds.count() == 1
