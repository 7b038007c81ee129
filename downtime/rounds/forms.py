from django import forms

from chronicle.dice.forms import read_faces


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
