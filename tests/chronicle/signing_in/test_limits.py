import secrets
import socket

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from chronicle.accounts.counts import SharedCounts
from chronicle.accounts.limits import client_address
from chronicle.members.services import invite
from chronicle.models import Role
from tests.support.filling import words
from tests.support.game import PASSWORD

HALL, ELSEWHERE = "203.0.113.7", "198.51.100.9"
NEW = "seven crows on a wire"


@pytest.fixture(autouse=True)
def _behind_one_proxy(settings):
    settings.PROXIES = 1


def at(address, claiming="192.0.2.1"):
    return Client(headers={"X-Forwarded-For": f"{claiming}, {address}"})


def sign_in(client, login="canyon-player", password=PASSWORD, **more):
    return client.post(reverse("account_login"), {"login": login, "password": password}, **more)


def invitation(game):
    return invite(game.storyteller, Role.PLAYER, days=1).get_absolute_url()


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, HALL, "127.0.0.1"),
        (1, f"{ELSEWHERE}, {HALL}", HALL),
        (2, f"{ELSEWHERE}, {HALL}, 10.0.0.2", HALL),
        (1, f"{HALL}:5123", HALL),
        (1, "2001:db8::1", "2001:db8::1"),
        (2, HALL, "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_the_client_is_whoever_reached_our_outermost_proxy(rf, settings, proxies, header, address):
    settings.PROXIES = proxies
    assert client_address(rf.get("/", headers={"X-Forwarded-For": header})) == address


def test_a_forged_header_neither_dodges_the_limit_nor_shuts_out_the_address_it_names(game):
    for n in range(60):
        sign_in(at(ELSEWHERE, claiming=HALL if n % 2 else f"192.0.2.{n}"), f"nobody{n}")
    assert "Too many failed" in words(sign_in(at(ELSEWHERE, claiming="192.0.2.200")))
    assert sign_in(at(HALL)).status_code == 302


def test_an_account_gets_five_guesses_whatever_the_address_or_the_host_header(game):
    for n in range(5):
        sign_in(at(f"192.0.2.{n}"), password="guess", headers={"Host": f"localhost:{n + 1}"})
    assert "Too many failed" in words(sign_in(at(HALL)))


def test_a_hall_of_forty_joins_and_signs_in_with_a_slip_each(game):
    link = invitation(game)
    for n in range(40):
        assert at(HALL).get(f"{link[:-2]}/").status_code == 404
        form = {"name": f"N{n}", "username": f"n{n}", "password1": NEW, "password2": NEW}
        assert at(HALL).post(link, form).url == game.url("home")
        sign_in(at(HALL), f"n{n}", "slip")
        assert sign_in(at(HALL), f"n{n}", NEW).status_code == 302


@pytest.mark.parametrize(
    "guess",
    [
        "/join/{}/",
        "/c/canyon/claim/{}/",
        "/accounts/first/{}/",
        "/accounts/password/link/{}/",
        "/accounts/password/reset/key/1-{}/",
    ],
)
def test_thirty_wrong_links_close_every_link_to_that_address_alone(game, guess):
    link = invitation(game)
    assert 429 not in [at(ELSEWHERE).get(guess.format(n)).status_code for n in range(30)]
    assert at(ELSEWHERE).get(guess.format("more")).status_code == 429
    assert at(ELSEWHERE).get(link).status_code == 429
    assert at(HALL).get(link).status_code == 200


def test_one_mailbox_can_be_sent_five_resets(game, settings):
    settings.MAIL_IS_SET_UP = True
    url, form = reverse("account_reset_password"), {"email": "ada@example.org"}
    assert [at(f"192.0.2.{n}").post(url, form).status_code for n in range(6)] == [302] * 5 + [429]


def test_with_redis_down_she_signs_in_and_guesses_are_still_counted(game, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        backend = "chronicle.accounts.counts.SharedCounts"
        settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": url}}
        cache.clear()
        assert sign_in(at(HALL), follow=True).request["PATH_INFO"] == game.url("home")
        assert at(HALL).get(invitation(game)).status_code == 200
        for _ in range(5):
            sign_in(at(HALL), password="guess")
        assert "Too many failed" in words(sign_in(at(HALL)))


@pytest.mark.needs("redis")
def test_counts_in_redis_outlive_a_processs_own_memory(game, settings):
    backend, prefix = "chronicle.accounts.counts.SharedCounts", secrets.token_hex(8)
    settings.CACHES = {
        "default": {"BACKEND": backend, "LOCATION": settings.REDIS_URL, "KEY_PREFIX": prefix}
    }
    for _ in range(5):
        assert "not correct" in words(sign_in(at(HALL), password="guess"))
        SharedCounts(settings.REDIS_URL, {}).clear()
    assert "Too many failed" in words(sign_in(at(HALL)))
