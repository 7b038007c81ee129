"""A storyteller's turn, from the preview to the worker."""

import html
import re
from datetime import date

import pytest

from chronicle.members.services import appoint
from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.tasks import settle_due
from downtime.models import TurnOrder
from downtime.night import orders
from tests.downtime.steps import drain
from tests.support.game import fresh, post

FIRST, SECOND = date(1994, 3, 1), date(1994, 3, 2)


def place(game, member=None, *, skip_to=None, warned_of=()):
    return orders.place(member or game.storyteller, FIRST, skip_to=skip_to, warned_of=warned_of)


def test_an_order_changes_nothing_until_it_is_carried_out_and_then_acts_once(game):
    order = place(game)
    assert game.chronicle.night == FIRST
    orders.carry_out(order.pk)
    orders.carry_out(order.pk)
    assert game.chronicle.night == SECOND
    assert (fresh(order).entry.actor, fresh(order).refusal) == (game.storyteller, "")


def test_an_order_whose_message_was_lost_is_carried_out_at_the_next_tick(game):
    place(game, skip_to=date(1994, 4, 1))
    settle_due()
    assert (game.chronicle.night, orders.waiting()) == (date(1994, 4, 1), [])


def test_a_second_order_is_refused_while_one_waits(game):
    place(game)
    with pytest.raises(Refusal, match="already being turned"):
        place(game)


def test_an_order_overtaken_by_another_turn_settles_nothing_and_says_so(game):
    order = place(game)
    game.turn()
    orders.carry_out(order.pk)
    assert game.chronicle.night == SECOND
    page = game.client(game.storyteller).get(game.url("turn_order", order.pk), follow=True)
    assert "Nothing was settled twice" in page.text


def test_the_order_of_someone_who_is_no_longer_a_storyteller_lapses(game):
    deputy = game.member("deputy", Role.STORYTELLER)
    order = place(game, deputy)
    appoint(game.storyteller, deputy, Role.PLAYER)
    orders.carry_out(order.pk)
    assert (game.chronicle.night, orders.waiting()) == (FIRST, [])
    assert "no longer a storyteller" in fresh(order).refusal


def test_a_turn_cannot_wound_someone_whom_the_preview_did_not_show(game):
    ada = game.character()
    drain(game, ada)
    with pytest.raises(Refusal, match="Since that preview, Ada ran out of blood"):
        place(game)
    orders.carry_out(place(game, warned_of=[ada.pk]).pk)
    assert fresh(ada).lethal == 1


@pytest.mark.parametrize(
    ("query", "opens"), [("", SECOND), ("?skip_to=1994-04-01", date(1994, 4, 1))]
)
def test_one_preview_sent_twice_turns_once(game, django_capture_on_commit_callbacks, query, opens):
    client, url = game.client(game.storyteller), game.url("turn") + query
    seen = html.unescape(re.search(r'name="seen" value="([^"]*)"', client.get(url).text)[1])
    assert game.chronicle.night == FIRST
    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            post(client, url, {"seen": seen})
    assert (game.chronicle.night, TurnOrder.objects.count()) == (opens, 1)
