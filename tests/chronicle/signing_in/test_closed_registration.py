import re

from allauth import urls as allauth
from django.test import Client
from django.urls import URLResolver, resolve
from django.urls.exceptions import Resolver404

from chronicle.models import User
from tests.support.signing_in import mock_discord, signed_in_as

NEW = "seven crows on a wire"
FORM = {"name": "Nell", "username": "nell", "login": "nell", "email": "nell@example.org"}
FORM |= {"password": NEW, "password1": NEW, "password2": NEW}


def addresses(patterns, above="/accounts/"):
    for each in patterns:
        here = above + re.sub(r"\(\?P<.*?\)|<.*?>", "1", str(each.pattern)).strip("^$")
        yield from addresses(each.url_patterns, here) if isinstance(each, URLResolver) else [here]


def route_at(address):
    try:
        return resolve(address).url_name
    except Resolver404:
        return None


def test_no_route_that_allauth_brings_makes_an_account(game, settings, monkeypatch):
    settings.MAIL_IS_SET_UP = True
    every, before = list(addresses(allauth.urlpatterns)), User.objects.count()
    assert {"/accounts/signup/", "/accounts/3rdparty/signup/"} <= set(every)
    with mock_discord(settings, monkeypatch):
        assert not [each for each in every if "signup" in each and route_at(each)]
        for address in every:
            client = Client()
            assert client.get(address).status_code < 500, address
            assert client.post(address, FORM).status_code < 500, address
            assert (signed_in_as(client), User.objects.count()) == (0, before), address
