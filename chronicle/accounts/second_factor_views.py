from typing import Any

from allauth.mfa.adapter import get_adapter
from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.totp.internal.auth import generate_totp_secret, validate_totp_code
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chronicle.accounts import pending, second_factor
from chronicle.accounts.access import account_of
from chronicle.accounts.forms import ChangeOfLockForm
from chronicle.refusal import Refusal
from chronicle.web.acts import posted
from chronicle.web.codes import drawn

SECRET, FRESH_CODES = "second factor's secret", "fresh recovery codes"


class FirstCodeForm(forms.Form):
    code = forms.CharField(
        label="Code from the app",
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )

    def __init__(self, data: Any, secret: str) -> None:
        super().__init__(data)
        self.secret = secret

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if not validate_totp_code(self.secret, code):
            raise forms.ValidationError(
                "That is not the app's code. Try its next one, and check your phone's clock."
            )
        return code


class AskForCode(AuthenticateView):  # type: ignore[misc]
    template_name = "account/ask_for_code.html"

    def _build_forms(self) -> Any:
        # allauth takes a POST without a code to come from a security key, which is not offered.
        self.webauthn_form = None
        self.auth_form = self.get_form_class()(
            user=self.stage.login.user, data=posted(self.request)
        )
        return self.auth_form


@login_required
@never_cache
def manage(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    on = second_factor.is_on(user)
    if not on and (secret := pending.get(request, SECRET)):
        return _pair(request, secret)
    form = ChangeOfLockForm(posted(request), request, ("renew", "off") if on else ("begin",))
    if form.is_valid():
        try:
            _change(request, form.cleaned_data["do"])
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("second_factor")
    codes = second_factor.unused_codes(user)
    fresh = pending.take(request, FRESH_CODES)
    context = {"form": form, "on": on, "left": len(codes), "codes": codes if fresh else []}
    return render(request, "account/second_factor.html", context)


def _change(request: HttpRequest, do: str) -> None:
    if do == "begin":
        # Kept across reloads: a phone may drop the page while she is in the app.
        pending.keep(request, SECRET, generate_totp_secret())
    elif do == "renew":
        second_factor.renew_codes(account_of(request))
        pending.keep(request, FRESH_CODES, True)
        messages.success(request, "Your old recovery codes no longer work.")
    else:
        second_factor.turn_off(account_of(request))
        messages.success(request, "Your second factor is off.")


def _pair(request: HttpRequest, secret: str) -> HttpResponse:
    user, form = account_of(request), FirstCodeForm(posted(request), secret)
    if "cancel" in request.POST:
        pending.take(request, SECRET)
        return redirect("second_factor")
    if form.is_valid():
        pending.take(request, SECRET)
        try:
            second_factor.turn_on(user, secret)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            pending.keep(request, FRESH_CODES, True)
            messages.success(request, "Your second factor is on.")
        return redirect("second_factor")
    link = get_adapter().build_totp_url(user, secret)
    drawing = drawn(link, "A code for your authenticator app to scan")
    context = {"form": form, "secret": secret, "app_link": link, "drawing": drawing}
    return render(request, "account/pair_app.html", context)
