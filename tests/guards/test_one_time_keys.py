"""Every form that carries a one-time key acts once."""

import pytest

from chronicle.models import Receipt
from tests.guards.routes import FORMS
from tests.guards.tables import changed_since, everything
from tests.support.filling import said, words
from tests.support.game import fresh

keyed = pytest.mark.parametrize(
    "route", [route for route in FORMS if route.keyed], ids=str, indirect=True
)


def send(house, route, form):
    return house.browser(route.post[0]).post(route.url(house), form)


@keyed
def test_a_double_send_acts_once_and_shows_the_first_result(house, route):
    form, differences = house.valid_form(route), house.differences() if route.prepare else []
    first = send(house, route, form)
    after = everything()
    second = send(house, route, form)
    assert Receipt.objects.filter(key=form["once"]).count() == 1
    assert (second.status_code, second.url, said(second)) == (302, first.url, said(first))
    assert not changed_since(after)
    assert house.differences() == differences


@keyed
def test_a_form_without_a_usable_key_changes_nothing(house, route):
    form, before = house.valid_form(route), everything()
    for key in ("", "a\0b", "k" * 65):
        response = send(house, route, form | {"once": key})
        assert "without its one-time key" in " ".join([words(response), *said(response)])
    assert not changed_since(before)


def test_a_refusal_spends_no_key(house):
    client, url = house.browser("owner"), house.url("purse", house.ada.pk)
    form, purse = {"once": "key", "reason": "A car", "way": "out"}, fresh(house.ada).purse
    assert "That is $9,000.00" in words(client.post(url, form | {"amount": "9000"}))
    assert client.post(url, form | {"amount": "9"}).status_code == 302
    assert fresh(house.ada).purse == purse - 9_00


def test_a_spent_key_does_not_carry_a_different_form(house):
    client, url = house.browser("owner"), house.url("purse", house.ada.pk)
    form, purse = {"once": "key", "reason": "A taxi", "way": "out"}, fresh(house.ada).purse
    client.post(url, form | {"amount": "9"})
    assert "had already been sent" in words(client.post(url, form | {"amount": "10"}))
    assert fresh(house.ada).purse == purse - 9_00


def test_one_members_key_is_nothing_to_another(house):
    blood = fresh(house.ada).blood
    for who in ("owner", "narrator"):
        house.browser(who).post(house.url("tap", house.ada.pk), {"once": "key", "tap": "blood-"})
    assert fresh(house.ada).blood == blood - 2
