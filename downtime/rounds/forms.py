from django import forms

from chronicle.dice.forms import read_faces
from chronicle.web.forms import ReasonForm


class RollForm(forms.Form):
    dice = forms.IntegerField(widget=forms.HiddenInput)
    difficulty = forms.IntegerField(widget=forms.HiddenInput)
    real = forms.BooleanField(required=False)
    faces = forms.CharField(
        label="The faces rolled",
        max_length=200,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="With spaces or commas between them. 0 counts as 10.",
    )

    def clean_faces(self) -> list[int]:
        faces = read_faces(self.cleaned_data["faces"])
        if self.cleaned_data.get("real") and not faces:
            raise forms.ValidationError("Give the faces of the dice.")
        return faces


class NightOutForm(forms.Form):
    """The page draws `after` itself."""

    after = forms.IntegerField(min_value=0, widget=forms.HiddenInput)


class GrantForm(ReasonForm):
    """The page draws `allowed` itself, so that a refused form carries the figure now shown."""

    allowed = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
