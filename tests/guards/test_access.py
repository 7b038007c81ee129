"""The access table: every route, by GET and by POST, as everyone."""

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.guards.house import body, mark, undone
from tests.guards.routes import FORMS, ROUTES
from tests.guards.routes.row import ANYONE, MEMBERS
from tests.guards.tables import changed_since, everything

every_route = pytest.mark.parametrize("route", ROUTES, ids=str, indirect=True)


def names_in(resolver):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            # The API takes tokens and JSON, so test_api.py holds it to a table of its own.
            if pattern.namespace != "api":
                yield from names_in(pattern)
        else:
            yield pattern.name or str(pattern.pattern)


def is_shut_out(response, route, who):
    if who == "signed_out":
        return response.status_code == 302 and response.url.startswith(reverse("account_login"))
    if route.in_chronicle and who not in MEMBERS:
        return response.status_code == 404
    return response.status_code in (403, 404)


def test_the_table_has_a_row_for_every_route_and_for_no_other():
    names = list(names_in(get_resolver()))
    assert len(names) == len(set(names)), "two routes share a name, so one would go untried"
    assert set(names) == {route.name for route in ROUTES}


@every_route
def test_a_page_opens_only_to_those_in_its_row(house, route):
    before = everything()
    for who in ANYONE:
        with undone():
            response = house.browser(who).get(route.url(house))
            if who in route.get:
                wanted = route.get_status
                assert response.status_code in (wanted if type(wanted) is tuple else [wanted]), who
                assert "?next=" not in response.get("Location", ""), who
            elif response.status_code == 405:
                assert not route.get and (who in MEMBERS or not route.in_chronicle), who
            else:
                assert is_shut_out(response, route, who), (who, response)
            if not (route.get_writes and who in route.get):
                assert not changed_since(before), who


@every_route
def test_a_post_acts_only_for_those_in_its_row(house, route):
    before = everything()
    usual = house.valid_form(route) if route.post else {}
    for who in ANYONE:
        with undone():
            form = house.valid_form(route, who) if who in route.post[1:] else usual
            response = house.browser(who).post(route.url(house), form)
            changed = changed_since(before)
        if who in route.post:
            assert response.status_code == route.post_status, who
            assert bool(changed) == route.post_writes, who
            continue
        assert not changed, who
        if who in route.told_no or (who in route.get and not route.post):
            assert response.status_code in (200, 302, 405), who
        else:
            assert is_shut_out(response, route, who), (who, response)


@pytest.mark.parametrize(
    "route", [r for r in ROUTES if r.in_chronicle and r.ids_in_address], ids=str, indirect=True
)
def test_our_ids_open_nothing_under_another_chronicles_address(house, route):
    theirs, before = house.elsewhere, everything()
    ours = {name: getattr(house, name) for name in route.ids_in_address}
    form = house.valid_form(route) if route.post else {}
    for swap in [ours, *({name: thing} for name, thing in ours.items())]:
        client, url = theirs.browser("storyteller"), route.url(theirs, swap)
        for response in (client.get(url), client.post(url, form)):
            # A button for something that may just have been deleted says so instead.
            assert response.status_code in ((404,) if route.get else (404, 405, 302)), url
            assert mark("name") not in body(response)
        assert not changed_since(before), url


@pytest.mark.parametrize("route", FORMS, ids=str, indirect=True)
def test_a_form_without_its_csrf_token_changes_nothing(house, route):
    form = house.valid_form(route)
    form.pop("csrfmiddlewaretoken", None)
    client = Client(enforce_csrf_checks=True)
    client.cookies, before = house.browser(route.post[0]).cookies, everything()
    assert client.post(route.url(house), form).status_code == 403
    assert not changed_since(before)
