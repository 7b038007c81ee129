import re
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from chronicle import clock
from chronicle.accounts import reset_links, second_factor
from chronicle.management.commands.remove_second_factor import Command
from chronicle.models import Notice, User
from chronicle.outbox.dispatch import send_due
from desk.leaving.services import delete_account
from tests.support.filling import fill, words
from tests.support.game import PASSWORD
from tests.support.signing_in import SECRET, app_code, signed_in_as

PAGE, ASK = "/accounts/second-factor/", "/accounts/login/code/"
NEW = "seven crows on a wire"


@pytest.fixture
def her(game):
    second_factor.turn_on(game.player.user, SECRET)
    return game.player.user


def halfway(password=PASSWORD):
    client = Client()
    form = {"login": "canyon-player", "password": password}
    assert client.post(reverse("account_login"), form).url == ASK
    assert not signed_in_as(client)
    return client


def lets_in(code):
    client = halfway()
    client.post(ASK, {"code": code})
    return bool(signed_in_as(client))


def codes_on(page):
    return re.findall(r"<code>(\d{8})</code>", page.text)


def test_turning_it_on_takes_her_password_and_a_code_and_shows_ten_recovery_codes_once(game):
    client = game.client(game.player)
    assert "not your password" in words(fill(client, PAGE, password="guess"))
    secret = fill(client, PAGE, password=PASSWORD).context["secret"]
    assert "not the app's code" in words(fill(client, PAGE, code="é"))
    assert not second_factor.is_on(game.player.user)
    page = fill(client, PAGE, code=app_code(secret))
    assert len(codes_on(page)) == 10 and "no-store" in page["Cache-Control"]
    assert not codes_on(client.get(PAGE))
    assert lets_in(codes_on(page)[0])


def test_pairing_that_is_left_open_lapses(game):
    client = game.client(game.player)
    secret = fill(client, PAGE, password=PASSWORD).context["secret"]
    with clock.stopped_at(clock.now() + timedelta(minutes=16)):
        client.post(PAGE, {"code": app_code(secret)})
    assert not second_factor.is_on(game.player.user)


def test_each_code_works_once(her):
    for code in (app_code(), second_factor.unused_codes(her)[0]):
        assert [lets_in(code), lets_in(code)] == [True, False]


@pytest.mark.parametrize("form", [{}, {"code": "a\0b"}, {"code": "é²"}, {"credential": "{}"}])
def test_nonsense_for_a_code_gets_a_message(her, form):
    client = halfway()
    assert 'role="alert"' in client.post(ASK, form).text
    assert not signed_in_as(client)


def test_five_wrong_codes_shut_out_the_right_one(her):
    assert not any(lets_in(code) for code in ("1", "2", "3", "4", "5", app_code()))


def test_halfway_in_she_sees_nothing_and_can_start_again(game, her):
    client = halfway()
    assert client.get(game.url("home"), follow=True).request["PATH_INFO"] != game.url("home")
    client.post(reverse("account_logout"))
    assert client.get(reverse("account_login")).status_code == 200


@pytest.mark.parametrize("holder", ["nobody", "storyteller"])
def test_a_storytellers_reset_link_still_asks_for_the_code(game, her, holder):
    client = Client() if holder == "nobody" else game.client(game.storyteller)
    link = reset_links.issue(her, by=game.storyteller)
    page = fill(client, link, new_password1=NEW, new_password2=NEW)
    assert (page.request["PATH_INFO"], signed_in_as(client)) == (ASK, 0)
    fill(client, ASK, code=app_code())
    assert signed_in_as(client) == her.pk


def test_a_reset_by_mail_still_asks_for_the_code(her, client, settings, mailoutbox):
    settings.MAIL_IS_SET_UP, settings.SITE_URL = True, "https://ledger.example.org"
    User.objects.filter(pk=her.pk).update(email="ada@example.org")
    fill(client, reverse("account_reset_password"), email="ada@example.org")
    send_due("mail")
    page = client.get(re.search(r"/accounts/\S+", mailoutbox[0].body)[0], follow=True)
    client.post(page.request["PATH_INFO"], {"password1": NEW, "password2": NEW})
    assert not signed_in_as(client) and not signed_in_as(halfway(NEW))


def test_new_recovery_codes_void_the_old(game, her):
    old = second_factor.unused_codes(her)
    new = codes_on(fill(game.client(game.player), PAGE, password=PASSWORD, do="renew"))
    assert [lets_in(old[0]), lets_in(new[0])] == [False, True]


def test_turning_it_off_takes_her_password(game, her):
    fill(game.client(game.player), PAGE, password="guess", do="off")
    assert second_factor.is_on(her)
    fill(game.client(game.player), PAGE, password=PASSWORD, do="off")
    assert not Authenticator.objects.exists()


def test_the_host_removes_it_and_she_is_told(game, her, monkeypatch):
    monkeypatch.setattr(Command, "migrates_first", False)
    call_command("remove_second_factor", "Canyon-Player")
    assert not Authenticator.objects.exists()
    assert Notice.objects.filter(member=game.player, text__contains="second factor").exists()
    for name, why in (("canyon-player", "has no second factor"), ("nobody", "No account")):
        with pytest.raises(CommandError, match=why):
            call_command("remove_second_factor", name)


def test_a_shared_demo_account_cannot_have_one(game):
    User.objects.update(is_demo=True)
    page = game.client(game.player).post(PAGE, {"password": PASSWORD, "do": "begin"}, follow=True)
    assert "are shared" in words(page) and "secret" not in page.context


def test_deleting_the_account_removes_its_secrets(her):
    delete_account(her)
    assert not Authenticator.objects.exists()
