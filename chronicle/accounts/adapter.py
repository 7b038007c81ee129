from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from chronicle.accounts.discord import warn_if_connected
from chronicle.accounts.limits import client_address
from chronicle.models import User
from chronicle.outbox.subscribing import ask_for_reset


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's key includes the Host header, where each new port would buy five more guesses.
        return f"password:{credentials.get('email', credentials.get('username', '')).lower()}"

    def set_password(self, user: User, password: str) -> None:
        replaces_one = user.has_usable_password()
        super().set_password(user, password)
        if replaces_one:
            warn_if_connected(user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        # The configured address, never the request's Host header.
        uid, _, token = key.partition("-")
        return f"{settings.SITE_URL}{reverse('account_reset_password_from_key', args=[uid, token])}"

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if not message_template.endswith("logged_in.txt"):
            super().add_message(request, level, message_template, *args, **kwargs)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        # The outbox makes its own link as the mail leaves, so this one is not kept.
        ask_for_reset(user, email)
