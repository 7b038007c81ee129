from typing import Any

from allauth.core import ratelimit
from django import forms
from django.http import HttpRequest

from chronicle.accounts.access import account_of


class FarewellForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(data)
        self.request = request

    def clean_password(self) -> str:
        # Whoever finds her phone unlocked must not be able to guess at leisure.
        if not ratelimit.consume(self.request, action="reauthenticate"):
            raise forms.ValidationError("That is too many tries. Wait a minute.")
        password: str = self.cleaned_data["password"]
        if not account_of(self.request).check_password(password):
            raise forms.ValidationError("That is not your password. Nothing was deleted.")
        return password
