from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from chronicle.accounts import discord, first, reset_links
from chronicle.accounts.access import account_of, admit, sign_in
from chronicle.accounts.forms import AccountForm, SignUpForm
from chronicle.accounts.limits import secret_link
from chronicle.web.acts import posted

dead_is_a_miss = secret_link(lambda response: response.status_code == 410)
sign_in_page = allauth.LoginView.as_view(extra_context={"has_no_accounts": first.is_wanted})
use_mailed_link = secret_link(
    lambda response: (
        "token_fail" in (getattr(response, "context_data", None) or {})
        or response.status_code == 400
    )
)(allauth.password_reset_from_key)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = AccountForm(posted(request), instance=user, initial={"name": user.shown_name})
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("account")
    return render(request, "account/account.html", {"form": form})


@dead_is_a_miss
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not first.is_valid(token):
        return _dead(request, "This link has been used, or is more than a week old.")
    form = SignUpForm(posted(request))
    if form.is_valid():
        user = form.save()
        sign_in(request, user)
        return redirect("lobby" if first.adopt_chronicles(user) else "new_chronicle")
    return render(request, "account/first.html", {"form": form})


def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        return render(request, "account/no_mail.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


@dead_is_a_miss
def use_reset_link(request: HttpRequest, token: str) -> HttpResponse:
    link = reset_links.find(token)
    if not link:
        return _dead(request, "This link has been used or has expired. Ask for a new one.")
    form = SetPasswordForm(link.user, posted(request))
    form.fields["new_password1"].help_text = "At least 8 characters, and not a common one."
    if form.is_valid() and reset_links.spend(link):
        response = admit(request, form.save(), reverse("lobby"))
        discord.warn_if_connected(link.user)
        messages.success(request, "Your password is changed.")
        return response
    return render(request, "account/use_reset_link.html", {"form": form, "account": link.user})


def _dead(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "account/dead_link.html", {"why": why}, status=410)
