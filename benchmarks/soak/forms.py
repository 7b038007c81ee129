"""A page's forms, read as a browser would send them."""

import re
from dataclasses import dataclass
from html import unescape

FORM = re.compile(r'<form\b([^>]*method="post"[^>]*)>(.*?)</form>', re.DOTALL)


@dataclass(frozen=True)
class Form:
    # Empty for the page's own address.
    action: str
    hidden: dict[str, str]
    # What each button that can be pressed adds.
    buttons: list[dict[str, str]]


def forms_in(html: str) -> list[Form]:
    return [
        Form(
            action=_attributes(opening).get("action", ""),
            hidden={
                each["name"]: each.get("value", "")
                for each in _tags("input", body)
                if each.get("type") == "hidden"
            },
            buttons=[
                {each["name"]: each.get("value", "")} if "name" in each else {}
                for each in _tags("button", body)
                if "disabled" not in each and each.get("type") != "button"
            ],
        )
        for opening, body in FORM.findall(html)
    ]


def _tags(name: str, html: str) -> list[dict[str, str]]:
    return [_attributes(inside) for inside in re.findall(rf"<{name}\b([^>]*)>", html)]


def _attributes(inside: str) -> dict[str, str]:
    pairs = re.findall(r'([\w-]+)(?:="([^"]*)")?', inside)
    return {name: unescape(value) for name, value in pairs}
