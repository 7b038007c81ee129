import logging

from allauth.account.utils import get_next_redirect_url
from allauth.core import ratelimit
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.discord.views import oauth2_callback
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from chronicle.accounts import discord
from chronicle.accounts.access import account_of
from chronicle.accounts.forms import ChangeOfLockForm
from chronicle.web.acts import posted

logger = logging.getLogger(__name__)


@login_required
def manage(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    connection = discord.connection_of(user)
    # Both take her password, so she cannot disconnect her only way in.
    form = ChangeOfLockForm(posted(request), request, ("disconnect" if connection else "connect",))
    if form.is_valid():
        if not connection:
            return _set_out(request, "connect", data=user.pk)
        discord.disconnect(user)
        messages.success(request, "Discord is disconnected.")
        return redirect("discord")
    return render(request, "account/discord.html", {"form": form, "connection": connection})


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action="login")
    then = get_next_redirect_url(request)
    # A relative one would be taken for the name of a route.
    then = then if then and then.startswith("/") else None
    joining = "join" if then and "join" in request.POST else None
    return refusal or _set_out(request, "login", next_url=then, data=joining)


@require_GET
@never_cache
def callback(request: HttpRequest) -> HttpResponse:
    try:
        response: HttpResponse = oauth2_callback(request)
    except (KeyError, TypeError, ValueError):
        # allauth reads an error from Discord as though it were a profile.
        logger.exception("Discord's answer to a sign-in could not be read.")
        return discord.turn_back(request, {}, discord.FAILED)
    return response


def _set_out(request: HttpRequest, process: str, **state: object) -> HttpResponse:
    """A page that moves on by itself: `form-action 'self'` forbids a form's redirect to Discord."""
    provider = get_adapter().get_provider(request, discord.PROVIDER)
    there = provider.redirect(request, process, **state).url
    response = render(request, "account/to_discord.html", {"there": there})
    response["Refresh"] = f"0; url={there}"
    response["Cache-Control"] = "no-store"
    return response
