from django import forms

from chronicle.web.forms import MoneyField, NameField, ReasonForm

WAYS = [("out", "Pay out"), ("in", "Pay in")]


class TapForm(forms.Form):
    dollars = forms.IntegerField(min_value=-1000, max_value=1000)


class PaymentForm(forms.Form):
    amount = MoneyField(label="Amount, in dollars")
    reason = NameField(label="What for", max_length=200)
    way = forms.ChoiceField(choices=WAYS)


class UpkeepForm(ReasonForm):
    name = NameField(max_length=60, help_text="Such as a haven, or a retainer's salary.")
    monthly = MoneyField(label="Dollars a month")
    seen = forms.IntegerField(widget=forms.HiddenInput, initial=0)
