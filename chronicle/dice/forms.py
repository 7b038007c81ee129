from django import forms

from chronicle.dice.rules import typed_faces


def read_faces(typed: str) -> list[int]:
    try:
        return typed_faces(typed)
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None


class FacesForm(forms.Form):
    """Staff may give the faces of dice rolled at the table."""

    faces = forms.CharField(
        label="The faces rolled",
        max_length=200,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="With spaces or commas between them. 0 counts as 10.",
    )

    def clean_faces(self) -> list[int]:
        return read_faces(self.cleaned_data["faces"])
