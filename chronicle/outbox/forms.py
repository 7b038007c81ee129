from typing import Any

from django import forms

from chronicle.accounts.forms import AccountForm
from chronicle.models import User
from chronicle.outbox import discord
from chronicle.outbox.models import Pace


class Unechoed(forms.TextInput):
    """Never sent back, not even with an error. A browser would offer to keep a password box."""

    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        max_length=400,
        widget=Unechoed({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
        help_text="Anyone who has it can post in the channel, so it is never shown again.",
    )

    def clean_address(self) -> tuple[str, str]:
        if found := discord.parse(self.cleaned_data["address"]):
            return found
        raise forms.ValidationError(
            "That is not a Discord webhook. Paste it just as Discord copies it: it begins with "
            "https://discord.com/api/webhooks/ and has no question mark."
        )


class ButtonForm(forms.Form):
    do = forms.ChoiceField(
        choices=[(each, each) for each in ("retry", "discard", "retry_all", "test", "disconnect")]
    )
    letter = forms.IntegerField(required=False, min_value=1, max_value=10**15)

    def clean(self) -> None:
        if self.cleaned_data.get("do") in ("retry", "discard") and not self.data.get("letter"):
            raise forms.ValidationError("The form did not say which letter. Reload the page.")


class MailForm(AccountForm):
    """Her choice, and her account's address, so that she can give one here."""

    name = None  # type: ignore[assignment]
    pace = forms.ChoiceField(label="Send me", choices=Pace.choices, widget=forms.RadioSelect)
    email = forms.EmailField(
        label="Your address",
        required=False,
        max_length=254,
        help_text="Your account's address, which also signs you in and resets your password.",
    )
    field_order = ("pace", "email")

    class Meta:
        model = User
        fields = ("email",)

    def clean(self) -> None:
        super().clean()
        wants_mail = self.cleaned_data.get("pace") in (Pace.SOON, Pace.DAILY)
        if wants_mail and self.cleaned_data.get("email") == "":
            self.add_error("email", "Mail needs an address to go to.")
