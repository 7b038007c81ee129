from typing import Any

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.db import transaction
from django.http import HttpRequest

from chronicle.accounts.access import account_of
from chronicle.models import User
from chronicle.web.forms import NameField

NAMES_KEPT = 20
NAME_HELP = "What the rest of the game calls you, not your character's name."
EMAIL_HELP = "Optional. Used to sign in, to reset your password, and for notices if you ask."


def _free_address(email: str, user: User) -> str:
    if email and User.objects.filter(email__iexact=email).exclude(pk=user.pk).exists():
        raise forms.ValidationError("Another account already uses this address.")
    return email.lower()


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    name = NameField(label="Your name", help_text=NAME_HELP)
    email = forms.EmailField(required=False, max_length=254, help_text=EMAIL_HELP)

    class Meta:
        model = User
        fields = ("name", "username", "email")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "For signing in. Letters and digits, without spaces."
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        # Otherwise a username could pose as someone else's address at sign-in.
        if "@" in self.cleaned_data["username"]:
            raise forms.ValidationError("A username cannot contain @.")
        return super().clean_username()

    def clean_email(self) -> str:
        return _free_address(self.cleaned_data["email"], self.instance)


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label="Your name", help_text=NAME_HELP)
    email = forms.EmailField(required=False, max_length=254, help_text=EMAIL_HELP)

    class Meta:
        model = User
        fields = ("name", "email")

    def clean_email(self) -> str:
        return _free_address(self.cleaned_data["email"], self.instance)

    @transaction.atomic
    def save(self, commit: bool = True) -> User:
        stored = User.objects.get(pk=self.instance.pk)
        if stored.shown_name not in (self.instance.shown_name, *stored.former_names):
            self.instance.former_names = [*stored.former_names, stored.shown_name][-NAMES_KEPT:]
        user: User = super().save()
        user.memberships.update(name=user.shown_name)
        # allauth keeps its own copy of an address, which would go on resetting her password.
        EmailAddress.objects.filter(user=user).exclude(email__iexact=user.email).delete()
        return user


class OwnPasswordForm(forms.Form):
    WRONG = "That is not your password."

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
            raise forms.ValidationError(self.WRONG)
        return password


class ChangeOfLockForm(OwnPasswordForm):
    """Her password, and which of the page's buttons changes how she signs in."""

    STALE = "This page was out of date, so nothing was changed. Try again from here."

    def __init__(self, data: Any, request: HttpRequest, buttons: tuple[str, ...]) -> None:
        super().__init__(data, request)
        self.fields["do"] = forms.ChoiceField(
            choices=[(each, each) for each in buttons],
            widget=forms.HiddenInput,
            error_messages={"required": self.STALE, "invalid_choice": self.STALE},
        )

    def clean(self) -> None:
        if account_of(self.request).is_demo:
            raise forms.ValidationError("The demo's accounts are shared, so this cannot change.")
