from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.accounts import first, reset_links
from chronicle.accounts.access import account_of, sign_in
from chronicle.accounts.forms import AccountForm, SignUpForm
from chronicle.web.acts import posted


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = AccountForm(posted(request), instance=user, initial={"name": user.shown_name})
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("account")
    return render(request, "account/account.html", {"form": form})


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


def use_reset_link(request: HttpRequest, token: str) -> HttpResponse:
    link = reset_links.find(token)
    if not link:
        return _dead(request, "This link has been used or has expired. Ask for a new one.")
    form = SetPasswordForm(link.user, posted(request))
    form.fields["new_password1"].help_text = "At least 8 characters, and not a common one."
    if form.is_valid() and reset_links.spend(link):
        sign_in(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("lobby")
    return render(request, "account/use_reset_link.html", {"form": form, "account": link.user})


def _dead(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "account/dead_link.html", {"why": why}, status=410)
