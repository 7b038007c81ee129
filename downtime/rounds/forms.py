import re

from django import forms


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
        words = self.cleaned_data["faces"].replace(",", " ").split()
        if self.cleaned_data.get("real") and not words:
            raise forms.ValidationError("Give the faces of the dice.")
        for word in words:
            if not re.fullmatch(r"[0-9]|10", word):
                raise forms.ValidationError(f"“{word}” is not a face of a ten-sided die.")
        return [int(word) or 10 for word in words]
