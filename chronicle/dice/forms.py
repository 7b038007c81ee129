import re

from django import forms


def read_faces(typed: str) -> list[int]:
    """Real dice as staff type them. A ten-sided die shows its 10 as 0."""
    words = typed.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[0-9]|10", word):
            raise forms.ValidationError(f"“{word}” is not a face of a ten-sided die.")
    return [int(word) or 10 for word in words]
