"""Bad input gets a clear message or stays plain text, and changes nothing.

The test client raises whatever a view raises, so every request here also shows there is no 500.
"""

import re

import pytest
from django.contrib.messages import ERROR, get_messages

from tests.guards.crawl import crawl
from tests.guards.house import MARKUP, TAG, body, undone
from tests.guards.routes import FORMS, PAGES, ROUTES
from tests.guards.routes.row import MEMBERS, Id, Text
from tests.guards.tables import changed_since, everything
from tests.support.filling import form_on

NUL, HUGE = "a\0b", "9" * 30
NOT_AMOUNTS = ("-1", HUGE, "9" * 5000, "NaN", "Infinity", "1e999", "0.001", "²", NUL)
NOT_IDS = ("-1", HUGE, "NaN", NUL)
NOT_TEXT = (NUL, "x" * 60_000)
NOT_CHOICES = (HUGE, NUL, MARKUP)
# Digits make a good username, and the demo's button is not typed into.
FREE_CHOICES = {"username": (NUL, MARKUP), "account": (HUGE, MARKUP)}


def rows(routes):
    return pytest.mark.parametrize("route", routes, ids=str, indirect=True)


def spoilt(house, name, value):
    if isinstance(value, Text):
        return NOT_TEXT
    if isinstance(value, Id):
        return (*NOT_IDS, house.elsewhere.id_of(value.of))
    if isinstance(value, int):
        return NOT_AMOUNTS
    return FREE_CHOICES.get(name, NOT_CHOICES) if isinstance(value, str) else ()


def complains(response):
    if response.status_code == 302:
        return any(each.level == ERROR for each in get_messages(response.wsgi_request))
    return response.status_code == 404 or bool(
        re.search(r'role="alert"[^>]*>\s*<p>\w', response.text)
    )


def send(house, route, form):
    return house.browser(route.post[0]).post(route.url(house), form)


@rows([route for route in FORMS if route.form])
def test_a_spoilt_field_gets_a_message_changes_nothing_and_keeps_what_was_typed(house, route):
    form, before = house.valid_form(route), everything()
    typed = {name: [value] for name, value in route.form.items() if isinstance(value, Text)}
    for name, value in route.form.items():
        for bad in spoilt(house, name, value):
            case = name, str(bad)[:40]
            with undone():
                response = send(house, route, form | {name: bad})
                assert not changed_since(before), case
            assert complains(response), case
            assert TAG not in response.text, case
            if route.get:
                kept = form_on(response)
                assert all(kept[each] == typed[each] for each in typed if each != name), case


@rows(FORMS)
def test_nonsense_in_the_fields_that_the_page_fills_in_breaks_nothing(house, route):
    form = house.valid_form(route)
    drawn = form.keys() - route.form.keys() - {"csrfmiddlewaretoken", "once"}
    # A sheet's trait rows are all read alike, so one group stands for them.
    drawn = [name for name in drawn if "-" not in name or name.startswith("physical-")]
    # A town is permanent, so the row for founding one removes it by hand, which the audit sees.
    made_ready, before = house.differences() if route.prepare else [], everything()
    for name in sorted(drawn):
        for bad in (NUL, HUGE):
            with undone():
                response = send(house, route, form | {name: bad})
                assert response.status_code in (200, 302), (name, bad)
                # The replay is slow, and the same rows can only give the same answer.
                if changed_since(before):
                    assert house.differences() == made_ready, (name, bad)


@rows([route for route in FORMS if route.form and route.name != "pause"])
def test_an_empty_form_gets_a_message_and_changes_nothing(house, route):
    before = everything()
    assert complains(send(house, route, {"once": "abc"}))
    assert not changed_since(before)


def test_a_record_of_what_was_seen_is_good_only_for_its_own_form(house):
    forms = {route.name: (route, house.valid_form(route)) for route in FORMS if not route.prepare}
    seen = {name: form["seen"] for name, (_, form) in forms.items() if "seen" in form}
    # A new line of upkeep has no earlier value to have seen.
    del seen["new_upkeep"]
    assert len(seen) >= 4
    before = everything()
    for name in seen:
        route, form = forms[name]
        for other in seen.keys() - {name}:
            assert complains(send(house, route, form | {"seen": seen[other]})), (name, other)
    assert not changed_since(before)


@rows([route for route in ROUTES if route.ids_in_address])
def test_an_impossible_id_or_token_in_the_address_finds_nothing(house, route):
    client = house.browser((route.post or route.get)[0])
    form, before = house.valid_form(route) if route.post else {}, everything()
    for name in route.ids_in_address:
        is_token = isinstance(house.id_of(name), str) and name != "mail_uid"
        for bad in (HUGE, str(2**63), NUL if is_token else "0"):
            url = route.url(house, {name: bad})
            for response in (client.get(url), client.post(url, form)):
                gone = response.status_code in (404, 405, 410) or complains(response)
                assert gone or response.context["token_fail"], url
    assert not changed_since(before)


@rows([route for route in PAGES if route.reads])
def test_nonsense_in_the_query_string_breaks_nothing(house, route):
    before = everything()
    readers = [who for who in ("storyteller", "owner", "signed_out") if who in route.get]
    for name in route.reads:
        for bad in ("-1", "0", "9" * 15, HUGE, "²", NUL, MARKUP, "9999-12-31", "w " * 1200):
            for who in readers:
                response = house.browser(who).get(route.url(house, **{name: bad}))
                assert response.status_code in (200, 302, 404), (name, bad)
                if response["Content-Type"].startswith("text/html"):
                    assert TAG not in body(response), (name, bad)
    assert not changed_since(before)


@pytest.mark.parametrize("who", MEMBERS)
def test_markup_in_every_name_and_text_stays_plain_text(house, who):
    pages = {
        url: text
        for url, (response, text) in crawl(house, who).items()
        if response["Content-Type"].startswith("text/html")
    }
    assert "&lt;x-y&gt;" in pages[house.url("sheet", house.ada.pk)]
    assert not [url for url, text in pages.items() if TAG in text]


@rows([route for route in FORMS if any(isinstance(each, Text) for each in route.form.values())])
def test_markup_typed_into_a_form_is_accepted_and_stays_plain_text(house, route):
    typed = {name: f"Z{MARKUP}" for name, value in route.form.items() if isinstance(value, Text)}
    form, before = house.valid_form(route) | typed, everything()
    page = house.browser(route.post[0]).post(route.url(house), form, follow=True)
    assert page.redirect_chain and changed_since(before)
    assert TAG not in page.text
