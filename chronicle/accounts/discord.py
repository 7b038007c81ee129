"""Signing in with Discord. allauth speaks OAuth; what an answer leads to is decided here.

An account is found by its Discord id and nothing else, and none is made here.
"""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base import AuthError
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode

from chronicle.accounts import pending
from chronicle.accounts.access import admit
from chronicle.models import User
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal

PROVIDER = "discord"
NEWCOMER = "newcomer from Discord"
UNKNOWN = (
    "No account here is connected to that Discord account. Sign in with your password and "
    "connect it under Your account, or ask a storyteller for an invitation."
)
FAILED = "Discord did not confirm who you are, or it took too long. Try again."


def connection_of(user: User) -> Any:
    return SocialAccount.objects.filter(user=user, provider=PROVIDER).first()


def connect(user: User, uid: str, profile: dict[str, Any]) -> None:
    try:
        with transaction.atomic():
            User.objects.select_for_update().get(pk=user.pk)
            disconnect(user)
            SocialAccount.objects.create(user=user, provider=PROVIDER, uid=uid, extra_data=profile)
    except IntegrityError:
        raise Refusal("That Discord account is connected to another account here.") from None


def disconnect(user: User) -> None:
    SocialAccount.objects.filter(user=user, provider=PROVIDER).delete()


def warn_if_connected(user: User) -> None:
    """After a new password. Whoever knew the old one may have connected a Discord of her own."""
    if not settings.DISCORD_SIGN_IN or not (connection := connection_of(user)):
        return
    name = connection.extra_data.get("username", connection.uid)
    text = (
        f"Your password has changed, and the Discord account {name} can still sign in as you. "
        "Disconnect it if it is not yours."
    )
    tell(Word(each.pk, text, reverse("discord")) for each in user.memberships.filter(active=True))


def turn_back(request: HttpRequest, state: dict[str, Any], why: str) -> HttpResponse:
    """To the page that she set out from."""
    messages.error(request, why)
    if request.user.is_authenticated:
        return redirect("discord")
    if state.get("data") == "join":
        return redirect(state["next"])
    query = f"?{urlencode({'next': state['next']})}" if "next" in state else ""
    return redirect(reverse("account_login") + query)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return False

    def authenticate_by_email(self, sociallogin: SocialLogin) -> None:
        return None

    def get_requests_session(self) -> Any:
        session = super().get_requests_session()
        # As for webhooks: proxy variables are ignored.
        session.trust_env = False
        return session

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        try:
            response = _arrive(request, sociallogin)
        except Refusal as refusal:
            response = turn_back(request, sociallogin.state, str(refusal))
        raise ImmediateHttpResponse(response)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, **more: Any
    ) -> None:
        why = (
            "You cancelled at Discord. Nothing changed." if error == AuthError.CANCELLED else FAILED
        )
        state = more["extra_context"].get("state") or {}
        raise ImmediateHttpResponse(turn_back(request, state, why))


def _arrive(request: HttpRequest, answer: SocialLogin) -> HttpResponse:
    state, uid, profile = answer.state, answer.account.uid, answer.account.extra_data
    if state["process"] == "connect":
        if not isinstance(request.user, User) or request.user.pk != state["data"]:
            raise Refusal(FAILED)
        connect(request.user, uid, profile)
        messages.success(request, "You can now sign in with Discord.")
        return redirect("discord")
    if answer.is_existing:
        return admit(request, answer.user, state.get("next") or reverse("lobby"))
    if state["data"] != "join":
        raise Refusal(UNKNOWN)
    # The invitation's own page makes the account, if the invitation is still good.
    pending.keep(request, NEWCOMER, {"at": state["next"], "uid": uid, "profile": profile})
    return redirect(state["next"])
