from django import forms
from django.http import QueryDict


class DecisionForm(forms.Form):
    # Checked under the lock, where the chapter that is waiting is known.
    option = forms.CharField(
        label="The decision", max_length=40, error_messages={"required": "Choose one."}
    )

    def __init__(self, data: QueryDict | None, *, standing_in: bool) -> None:
        super().__init__(data)
        if standing_in:
            self.fields["reason"] = forms.CharField(
                label="Why you are deciding in the winner's place",
                help_text="It is recorded as an override.",
                max_length=200,
            )
