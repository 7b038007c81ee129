"""The form that makes an account on an invitation's page, or a claim link's."""

from typing import Any

from django import forms
from django.http import HttpRequest

from chronicle.accounts import discord, pending
from chronicle.accounts.forms import SignUpForm
from chronicle.models import User
from chronicle.web.acts import posted


class DiscordSignUpForm(SignUpForm):
    """Discord has vouched for her, so she needs no password."""

    def __init__(self, data: Any, uid: str, profile: dict[str, Any]) -> None:
        self.uid, self.profile = uid, profile
        self.discord_name = profile.get("username") or "someone"
        name = profile.get("global_name") or profile.get("username")
        super().__init__(data, initial={"name": name, "username": profile.get("username")})
        del self.fields["password1"], self.fields["password2"]

    def save(self, commit: bool = True) -> User:
        self.instance.set_unusable_password()
        user: User = forms.ModelForm.save(self)
        discord.connect(user, self.uid, self.profile)
        return user


def sign_up_form(request: HttpRequest) -> SignUpForm:
    """Save it in the transaction that takes up the link: saving may raise a Refusal."""
    vouched = pending.get(request, discord.NEWCOMER)
    if vouched and vouched["at"] == request.path and "password" not in request.GET:
        return DiscordSignUpForm(posted(request), vouched["uid"], vouched["profile"])
    return SignUpForm(posted(request))
