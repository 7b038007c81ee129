"""Fields and widgets that every app's forms share."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from html import escape
from typing import Any

from django import forms
from django.core import signing
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting
from django.utils.html import format_html
from django.utils.safestring import SafeString

from chronicle.figures import dollars
from chronicle.web.widgets import DRAWN


class Renderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        if draw := DRAWN.get(template_name):
            return draw(context["widget"])
        return super().render(template_name, context, request)


def tidy(text: str) -> str:
    """One line, with single spaces and one spelling for each accented letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


class NameField(forms.CharField):
    def __init__(self, *, max_length: int = 80, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class ProseField(forms.CharField):
    def __init__(self, *, max_length: int = 2000, rows: int = 2, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.Textarea({"rows": rows}), **kwargs)


class DayField(forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
            input_formats=["%Y-%m-%d"],
            error_messages={"invalid": "Write the date as year-month-day, such as 1994-03-01."},
            validators=[
                MinValueValidator(date(100, 1, 1), "The earliest year is 100."),
                MaxValueValidator(date(8999, 12, 31), "The latest year is 8999."),
            ],
            **kwargs,
        )


class MoneyField(forms.Field):
    """Dollars as people type them, cleaned to whole cents."""

    MOST = 100_000_000_00
    SHAPE = re.compile(r"(\d{1,3}(,\d{3})+|\d*)(\.\d{1,2})?", re.ASCII)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"inputmode": "decimal"}), **kwargs)

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").replace("$", "").strip()
        if not text:
            return None
        if text.startswith(("-", "−")):
            raise forms.ValidationError("The amount cannot be negative.")
        if not self.SHAPE.fullmatch(text):
            raise forms.ValidationError("Write dollars and cents like 12.50 or 1,200.")
        cents = Decimal(text.replace(",", "")) * 100
        if cents > self.MOST:
            raise forms.ValidationError(f"The most at one time is {dollars(self.MOST)}.")
        return int(cents)

    def prepare_value(self, value: Any) -> Any:
        return f"{Decimal(value) / 100:.2f}" if isinstance(value, int) else value


class SeenField(forms.Field):
    """The values that a form was drawn from, so that a service can tell what has changed.

    `about` names the subject, where one kind of form serves several kinds of subject.
    """

    widget = forms.HiddenInput
    OUT_OF_DATE = "This form is out of date. Reload the page."

    def __init__(self, about: str = "") -> None:
        super().__init__(required=False)
        self.salt, self.about = "seen", about

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        # Signed for one kind of form, since each expects values of its own shape.
        self.salt = f"seen by {type(form).__name__}{self.about}"
        return super().get_bound_field(form, field_name)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return signing.Signer(salt=self.salt).sign_object(value, compress=True)
        return value

    def to_python(self, value: Any) -> Any:
        try:
            return signing.Signer(salt=self.salt).unsign_object(value or "")
        except signing.BadSignature:
            raise forms.ValidationError(self.OUT_OF_DATE) from None


class Suggest(forms.TextInput):
    """A text box that offers names as she types."""

    def __init__(self, options: Callable[[], Iterable[str]] = tuple) -> None:
        super().__init__({"autocomplete": "off"})
        self.options = options

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-options"}, renderer)
        return format_html("{}{}", box, datalist(f"{name}-options", self.options()))


def datalist(name: str, options: Iterable[str]) -> SafeString:
    choices = "".join(f'<option value="{escape(str(each))}"></option>' for each in options)
    return format_html('<datalist id="{}">{}</datalist>', name, SafeString(choices))


def offer(form: forms.BaseForm, name: str, choices: Iterable[Any]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


class ReasonForm(forms.Form):
    reason = ProseField(
        max_length=500, help_text="Kept in the journal. The players it touches can read it."
    )
    staff_note = ProseField(required=False, help_text="Optional. Only staff can read it.")

    @property
    def why(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("reason", "staff_note")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for last in ("reason", "staff_note"):
            self.fields[last] = self.fields.pop(last)
