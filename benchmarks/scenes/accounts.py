"""Signing in, joining and passwords, mostly as someone who is signed out."""

from collections.abc import Iterator

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.totp.internal.auth import generate_totp_secret
from django.conf import settings
from django.test import Client
from django.urls import reverse

from benchmarks.pages import PLAYER, Page
from benchmarks.scenes.stage import Stage, open_page, page_at
from chronicle.accounts import reset_links, second_factor
from chronicle.members.services import enrol, invite
from chronicle.models import Role, Subscription, User
from chronicle.outbox import subscribing
from chronicle.outbox.models import Pace

PASSWORD = "seven lamps on the quay"
OPEN_TO_ALL = (
    *("healthz", "offline_reader", "account_login", "account_inactive", "account_reset_password"),
    *("account_reset_password_done", "account_reset_password_from_key_done"),
)


def doors(stage: Stage) -> Iterator[Page]:
    yield from (open_page(reverse(route)) for route in OPEN_TO_ALL)
    # The demo's accounts have no password.
    yield from (
        page_at(PLAYER, reverse(each)) for each in ("account_logout", "account_set_password")
    )
    invitation = invite(stage.storyteller, Role.PLAYER, days=7)
    yield open_page(reverse("join", args=[invitation.token]))
    subscribing.choose(stage.player, Pace.DAILY)
    yield open_page(
        reverse("stop_mail", args=[Subscription.objects.get(member=stage.player).token])
    )


def halfway(stage: Stage) -> Iterator[Page]:
    """An account with a password and a second factor, at each step that has a page."""
    user = User.objects.create_user("newcomer", "newcomer@example.org", PASSWORD, name="Newcomer")
    enrol(stage.storyteller, user, Role.PLAYER)
    second_factor.turn_on(user, generate_totp_secret())
    # Signing in moves `last_login`, which a mailed link's key depends on, so another reads this.
    other = User.objects.create(username="regular", name="Regular", password=user.password)
    enrol(stage.storyteller, other, Role.PLAYER)
    yield page_at(other.username, reverse("account_change_password"))
    yield open_page(reset_links.issue(user, by=stage.storyteller))
    yield _led_to(reverse("account_login"), {"login": user.username, "password": PASSWORD})
    mailed = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
    yield _led_to(reverse("account_reset_password_from_key", args=mailed))


def _led_to(address: str, form: dict[str, str] | None = None) -> Page:
    """Where a stranger is sent next, with the session that lets her see it."""
    client = Client(headers={"host": "localhost"})
    response = client.post(address, form) if form else client.get(address)
    if response.status_code != 302:
        raise RuntimeError(f"{address} answered {response.status_code}, and led nowhere.")
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return open_page(response["Location"], session=session)
