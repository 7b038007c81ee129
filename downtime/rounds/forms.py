from django import forms

from chronicle.dice.forms import FacesForm
from chronicle.web.forms import ReasonForm


class RealDiceForm(FacesForm):
    """`real` is the button that records them."""

    real = forms.BooleanField(required=False)
    # So that it is cleaned before the faces.
    field_order = ("real",)

    def clean_faces(self) -> list[int]:
        faces = super().clean_faces()
        if self.cleaned_data.get("real") and not faces:
            raise forms.ValidationError("Give the faces of the dice.")
        return faces


class RollForm(RealDiceForm):
    dice = forms.IntegerField(widget=forms.HiddenInput)
    difficulty = forms.IntegerField(widget=forms.HiddenInput)


class NightOutForm(forms.Form):
    """The page draws `after` itself."""

    after = forms.IntegerField(min_value=0, widget=forms.HiddenInput)


class GrantForm(ReasonForm):
    """The page draws `allowed` itself, so that a refused form carries the figure now shown."""

    allowed = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
