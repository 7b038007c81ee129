"""Django's widgets as strings. Its own templates take three includes to draw each option."""

from collections.abc import Callable
from html import escape
from typing import Any

from django.template import Context
from django.template.base import render_value_in_context
from django.utils.safestring import SafeData

Widget = dict[str, Any]

_PLAIN = Context()


def _text(value: object) -> str:
    """As `{{ value }}` writes it."""
    return escape(value) if type(value) is str else render_value_in_context(value, _PLAIN)


def _exact(value: object) -> str:
    """For a value that is posted back, and so must not be localised."""
    return str(value) if isinstance(value, SafeData) else escape(str(value))


def _attributes(widget: Widget) -> str:
    return "".join(
        f" {_text(name)}" if value is True else f' {_text(name)}="{_exact(value)}"'
        for name, value in widget["attrs"].items()
        if value is not False
    )


def _given(name: str, value: object) -> str:
    return f' {name}="{_text(value)}"' if value else ""


def _input(widget: Widget) -> str:
    kind, name = _text(widget["type"]), _text(widget["name"])
    value = "" if widget["value"] is None else f' value="{_exact(widget["value"])}"'
    return f'<input type="{kind}" name="{name}"{value}{_attributes(widget)}>'


def _textarea(widget: Widget) -> str:
    # A browser drops the first newline, which would otherwise be the text's own.
    text = "\n" + _text(widget["value"] or "")
    return f'<textarea name="{_text(widget["name"])}"{_attributes(widget)}>{text}</textarea>'


def _option(option: Widget) -> str:
    value, label = _exact(option["value"]), _text(option["label"])
    return f'<option value="{value}"{_attributes(option)}>{label}</option>\n'


def _select(widget: Widget) -> str:
    groups = []
    for name, options, _ in widget["optgroups"]:
        drawn = "".join(map(_option, options))
        groups.append(f'<optgroup label="{_text(name)}">{drawn}</optgroup>' if name else drawn)
    opening = f'<select name="{_text(widget["name"])}"{_attributes(widget)}>'
    return f"{opening}{''.join(groups)}</select>"


def _choice(option: Widget) -> str:
    if not option["wrap_label"]:
        return _input(option)
    names = _given("for", option["attrs"].get("id"))
    return f"<label{names}>{_input(option)} {_text(option['label'])}</label>"


def _choices(widget: Widget) -> str:
    groups = []
    for name, options, _ in widget["optgroups"]:
        drawn = "".join(f"<div>{_choice(option)}</div>\n" for option in options)
        groups.append(f"<div><label>{_text(name)}</label>{drawn}</div>" if name else drawn)
    marks = "".join(_given(name, widget["attrs"].get(name)) for name in ("id", "class"))
    return f"<div{marks}>{''.join(groups)}</div>"


# By the name of the template that each stands in for.
DRAWN: dict[str, Callable[[Widget], str]] = {
    f"django/forms/widgets/{name}.html": draw
    for draw, names in (
        (_input, ("text", "number", "hidden", "checkbox", "date", "datetime", "time", "email")),
        (_textarea, ("textarea",)),
        (_select, ("select",)),
        (_choices, ("radio", "checkbox_select")),
        (_choice, ("radio_option", "checkbox_option")),
    )
    for name in names
}
