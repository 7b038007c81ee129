from typing import Any

from django import forms

from chronicle.announcements.services import LONGEST
from chronicle.web.forms import ProseField


class TextField(ProseField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line's end as one character, and then sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AnnouncementForm(forms.Form):
    text = TextField(label="What everyone should know", max_length=LONGEST, rows=5)
