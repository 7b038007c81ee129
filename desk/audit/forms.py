from django import forms

from chronicle.web.forms import ReasonForm


class ReversalForm(ReasonForm):
    way = forms.ChoiceField(choices=[("chain", "Chain"), ("debt", "Debt")], required=False)
    # What each way came to when it was previewed.
    chain = forms.CharField(required=False, max_length=2000)
    debts = forms.CharField(required=False, max_length=20_000)
