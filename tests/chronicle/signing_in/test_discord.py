from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.test import Client
from django.urls import reverse

from chronicle import clock
from chronicle.accounts import discord as connections
from chronicle.accounts import reset_links, second_factor
from chronicle.members.services import invite, revoke
from chronicle.models import Notice, Role, User
from desk.imports.models import Claimant
from desk.leaving.services import delete_account
from tests.support.filling import fill, words
from tests.support.game import PASSWORD
from tests.support.signing_in import SECRET, app_code, mock_discord, signed_in_as

PAGE, START = "/accounts/discord/", "/accounts/discord/login/"
BACK = "/accounts/discord/login/callback/"


@pytest.fixture
def discord(game, settings, monkeypatch):
    with mock_discord(settings, monkeypatch) as server:
        yield server


@pytest.fixture
def her(game, discord):
    connections.connect(game.player.user, discord.profile["id"], discord.profile)
    return game.player.user


@pytest.fixture
def invitation(game):
    return invite(game.storyteller, Role.PLAYER, days=1)


def asked(page):
    return dict(parse_qsl(urlsplit(page.context["there"]).query))


def by_discord(client, url=START, answer=None, **form):
    state = asked(client.post(url, form))["state"]
    return client.get(BACK, {"state": state, **(answer or {"code": "good"})}, follow=True)


def test_without_its_settings_it_is_invisible_and_unrouted(game, invitation, client):
    pages = [client.get(reverse("account_login")), client.get(invitation.get_absolute_url())]
    pages.append(game.client(game.player).get(reverse("account")))
    assert not [page for page in pages if "discord" in page.text.lower()]
    assert {client.post(url).status_code for url in (PAGE, START, BACK)} == {404}


def test_it_asks_for_no_address_and_leaves_by_a_page_since_the_csp_forbids_a_redirect(discord):
    page = Client().post(f"{START}?scope=email")
    assert (page.status_code, asked(page)["scope"]) == (200, "identify")
    assert page["Refresh"] == f"0; url={page.context['there']}"
    assert Client().get(START).status_code == 405
    assert Client(enforce_csrf_checks=True).post(START).status_code == 403


def test_she_connects_it_with_her_password_signs_in_with_it_and_disconnects_it(game, discord):
    laptop, phone = game.client(game.player), Client()
    assert "not your password" in words(fill(laptop, PAGE, password="guess"))
    assert "as nelly" in words(by_discord(laptop, PAGE, password=PASSWORD, do="connect"))
    assert by_discord(phone, next=game.url("inbox")).request["PATH_INFO"] == game.url("inbox")
    assert signed_in_as(phone) == game.player.user_id and not SocialToken.objects.exists()
    fill(laptop, PAGE, password=PASSWORD)
    assert "No account here is connected" in words(by_discord(Client()))


def test_it_cannot_be_taken_from_another_account(game, her):
    page = by_discord(game.client(game.narrator), PAGE, password=PASSWORD, do="connect")
    assert "connected to another account" in words(page)
    assert SocialAccount.objects.get().user == her


def test_a_matching_address_or_name_opens_nothing_and_makes_nothing(game, discord, client):
    User.objects.filter(pk=game.player.user_id).update(email="ada@example.org")
    discord.profile |= {"email": "ada@example.org", "verified": True, "username": "canyon-player"}
    before = User.objects.count()
    for form in ({}, {"join": "yes"}, {"join": "yes", "next": "/join/made-up/"}):
        by_discord(client, **form)
        client.post("/join/made-up/", {"name": "Nell", "username": "nell"})
        assert (signed_in_as(client), User.objects.count()) == (0, before)


def test_she_joins_by_invitation_without_a_password(game, discord, invitation, client):
    link = invitation.get_absolute_url()
    assert "knows you as nelly" in words(by_discord(client, next=link, join="yes"))
    assert "password1" in client.get(f"{link}?password").text
    assert fill(client, link).request["PATH_INFO"] == game.url("home")
    nell = User.objects.get(username="nelly", name="Nell", memberships__role=Role.PLAYER)
    assert not nell.has_usable_password()
    client.post(PAGE, {"password": "", "do": "disconnect"})
    by_discord(phone := Client())
    assert signed_in_as(phone) == nell.pk
    page = fill(phone, reverse("account_set_password"), password1=PASSWORD, password2=PASSWORD)
    assert page.status_code == 200 and User.objects.get(pk=nell.pk).check_password(PASSWORD)
    assert not Notice.objects.filter(url=PAGE).exists()


def test_a_claim_link_can_be_taken_up_with_it_too(game, discord, client):
    dates = {"issued_at": clock.now(), "expires_at": clock.now() + timedelta(days=1)}
    Claimant.objects.create(chronicle=game.player.chronicle, name="Nell", token="hers", **dates)
    link = game.url("claim_link", "hers")
    assert "Join with Discord" in words(client.get(link))
    by_discord(client, next=link, join="yes")
    fill(client, link)
    assert Claimant.objects.get().member.user == SocialAccount.objects.get().user


@pytest.mark.parametrize("meanwhile", ["withdrawn", "connected"])
def test_a_join_that_is_overtaken_leaves_no_account(game, discord, invitation, client, meanwhile):
    by_discord(client, next=invitation.get_absolute_url(), join="yes")
    if meanwhile == "withdrawn":
        revoke(invitation)
    else:
        connections.connect(game.player.user, discord.profile["id"], {})
    page = client.post(invitation.get_absolute_url(), {"name": "Nell", "username": "nell"})
    assert meanwhile in words(page) and not User.objects.filter(username="nell").exists()


def test_it_still_asks_for_her_second_factor(her, client):
    second_factor.turn_on(her, SECRET)
    page = by_discord(client)
    assert not signed_in_as(client)
    fill(client, page.request["PATH_INFO"], code=app_code())
    assert signed_in_as(client) == her.pk


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ({"error": "access_denied"}, "You cancelled"),
        ({"code": "bad"}, "did not confirm"),
        ({"code": "good", "state": "another browser's"}, "did not confirm"),
    ],
)
def test_a_refusal_or_a_forged_answer_signs_nobody_in(her, client, answer, why):
    assert why in words(by_discord(client, answer=answer))
    assert not signed_in_as(client)


def test_an_error_in_place_of_a_profile_gets_a_message(discord, client):
    discord.profile = {"message": "401: Unauthorized"}
    assert "did not confirm" in words(by_discord(client))


def test_it_never_leads_on_to_another_site(game, her, client):
    assert by_discord(client, next="//example.org/").request["PATH_INFO"] == game.url("home")


def test_deleting_the_account_removes_the_connection(her):
    delete_account(her)
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize("way", ["link", "mail", "change"])
def test_a_new_password_tells_her_that_discord_still_opens_the_account(game, her, client, way):
    new = "seven crows on a wire"
    if way == "link":
        fill(client, reset_links.issue(her, by=None), new_password1=new, new_password2=new)
    elif way == "mail":
        key = [user_pk_to_url_str(her), default_token_generator.make_token(her)]
        form = client.get(reverse("account_reset_password_from_key", args=key)).url
        client.post(form, {"password1": new, "password2": new})
    else:
        typed = {"oldpassword": PASSWORD, "password1": new, "password2": new}
        fill(game.client(game.player), reverse("account_change_password"), **typed)
    notice = Notice.objects.get(member=game.player, url=PAGE)
    assert "the Discord account nelly can still sign in as you" in notice.text
