import time
from datetime import date

import pytest
from django.core import signing
from django.test import Client
from django.urls import reverse

from chronicle.accounts import first
from chronicle.chronicles.services import found_chronicle, usual_settings
from chronicle.models import Member, Role, User
from tests.support.filling import fill, words
from tests.support.game import PASSWORD, fresh

NEW = "seven crows on a wire"
SIGN_UP = {"name": "Nell", "username": "nell", "password1": NEW, "password2": NEW}


def signed_in_as(client):
    return int(client.session.get("_auth_user_id", 0))


def sign_in(client, login, password=PASSWORD, **more):
    return fill(client, reverse("account_login"), login=login, password=password, **more)


@pytest.mark.parametrize("login", ["canyon-player", "Canyon-Player", "ADA@example.org"])
def test_she_signs_in_by_username_or_address_and_lands_in_her_chronicle(game, client, login):
    User.objects.filter(pk=game.player.user_id).update(email="ada@example.org")
    page = sign_in(client, login)
    assert signed_in_as(client) == game.player.user_id
    assert page.request["PATH_INFO"] == game.url("home")


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(game, client):
    wrong, unknown = sign_in(client, "canyon-player", "guess"), sign_in(client, "nobody")
    assert "not correct" in words(wrong)
    assert words(wrong) == words(unknown)
    assert not signed_in_as(client)


def test_repeated_wrong_passwords_shut_out_even_the_right_one_for_that_account(game, client):
    for _ in range(5):
        sign_in(client, "canyon-player", "guess")
    assert "Too many failed login attempts" in words(sign_in(client, "canyon-player"))
    assert not signed_in_as(client)
    sign_in(client, "canyon-narrator")
    assert signed_in_as(client) == game.narrator.user_id


def test_signing_in_returns_her_to_the_page_she_asked_for_but_never_to_another_site(game, client):
    page = sign_in(client, "canyon-player", next=game.url("inbox"))
    assert page.request["PATH_INFO"] == game.url("inbox")
    form = {"login": "canyon-player", "password": PASSWORD, "next": "https://example.org/"}
    assert Client().post(reverse("account_login"), form).url == reverse("lobby")


def test_signing_out_takes_a_post(game):
    client = game.client(game.player)
    client.get(reverse("account_logout"))
    assert signed_in_as(client)
    client.post(reverse("account_logout"))
    assert not signed_in_as(client)


def test_changing_a_password_needs_the_old_one_and_signs_out_her_other_devices(game):
    laptop, phone = game.client(game.player), game.client(game.player)
    url, new = reverse("account_change_password"), {"password1": NEW, "password2": NEW}
    fill(laptop, url, oldpassword="guess", **new)
    assert fresh(game.player.user).check_password(PASSWORD)
    fill(laptop, url, oldpassword=PASSWORD, **new)
    assert fresh(game.player.user).check_password(NEW)
    assert [each.get(game.url("home")).status_code for each in (laptop, phone)] == [200, 302]


def test_her_new_name_reaches_her_chronicles(game):
    fill(game.client(game.player), reverse("account"), name="  Nell   Gwyn ", email="N@Example.org")
    assert (fresh(game.player).name, fresh(game.player.user).email) == (
        "Nell Gwyn",
        "n@example.org",
    )


def test_she_cannot_take_another_accounts_address(game):
    User.objects.filter(pk=game.narrator.user_id).update(email="n@example.org")
    page = fill(game.client(game.player), reverse("account"), email="N@example.org")
    assert "Another account already uses this address." in words(page)
    assert fresh(game.player.user).email == ""


def test_the_first_link_makes_one_account_and_then_dies(db, client):
    link = first.link()
    assert fill(client, link, **SIGN_UP).request["PATH_INFO"] == reverse("new_chronicle")
    assert Client().post(link, SIGN_UP | {"username": "second"}).status_code == 410
    assert [user.pk for user in User.objects.all()] == [signed_in_as(client)]


def test_the_first_account_runs_a_chronicle_made_on_the_command_line(db, client):
    settings = usual_settings("Ashes", "table")
    found_chronicle(None, slug="ashes", book="table", start=date(1994, 3, 1), settings=settings)
    assert fill(client, first.link(), **SIGN_UP).request["PATH_INFO"] == "/c/ashes/"
    assert Member.objects.get().role == Role.STORYTELLER


def test_an_altered_or_old_first_link_is_dead(db, client, monkeypatch):
    assert client.get(first.link()[:-1] + "x/").status_code == 410
    with monkeypatch.context() as patch:
        eight_days_ago = signing.b62_encode(int(time.time()) - 8 * 24 * 3600)
        patch.setattr(signing.TimestampSigner, "timestamp", lambda self: eight_days_ago)
        old = first.link()
    assert client.get(old).status_code == 410


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({"username": "a@example.org"}, "cannot contain @"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"password2": "something else again"}, "didn’t match"),
    ],
)
def test_a_poor_sign_up_is_refused(db, client, typed, answer):
    assert answer in words(fill(client, first.link(), **SIGN_UP | typed))
    assert not User.objects.exists()


def test_a_real_installation_has_no_one_click_sign_in(game, client):
    User.objects.update(is_demo=True)
    assert reverse("enter_demo") not in client.get(reverse("account_login")).text
    assert client.post(reverse("enter_demo"), {"account": "canyon-player"}).status_code == 404
    assert not signed_in_as(client)


def test_the_demo_opens_only_demo_accounts_with_one_click(game, client, settings):
    settings.DEMO, url = True, reverse("enter_demo")
    User.objects.filter(pk=game.player.user_id).update(is_demo=True)
    assert url in client.get(reverse("account_login")).text
    assert client.post(url, {"account": "canyon-storyteller"}).status_code == 404
    assert not signed_in_as(client)
    assert client.post(url, {"account": "canyon-player", "next": "//example.org/"}).url == "/"
    assert signed_in_as(client) == game.player.user_id


def test_the_sign_in_page_of_an_empty_installation_says_where_the_first_link_is(db, client):
    page = client.get(reverse("account_login"))
    assert "prints a link" in words(page) and "/accounts/first/" not in page.text
    User.objects.create_user("nell")
    assert "prints a link" not in words(client.get(reverse("account_login")))
