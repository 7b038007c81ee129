from django import forms

from chronicle.dice.rules import typed_faces


def read_faces(typed: str) -> list[int]:
    try:
        return typed_faces(typed)
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None
