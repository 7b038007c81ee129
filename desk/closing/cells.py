"""The boxes of Session's End, built as strings, since a grid of widgets is slow to render."""

from collections.abc import Iterable
from html import escape


def cell(
    name: str,
    label: str,
    whose: str,
    value: str,
    *,
    faulty: bool,
    now: int | str = "",
    kind: str = "",
    mode: str = "",
    suggest: str = "",
    options: str = "",
) -> str:
    """`now` is what her sheet says.

    Names come from the address in `suggest`, or else from the list whose id is `options`.
    """
    options = f"{name}-options" if suggest else options
    more = (
        (mode and f' inputmode="{mode}"')
        + (options and f' list="{options}"')
        + (suggest and f' data-suggest="{escape(suggest)}"')
        + (' aria-invalid="true"' if faulty else "")
    )
    label, suggested = escape(label), suggest and f'<datalist id="{options}"></datalist>'
    return (
        f'<label class="{kind}"><span>{label}</span><input name="{name}" '
        f'value="{value and escape(value)}" placeholder="{now}" '
        f'aria-label="{escape(whose)}, {label}"{more} autocomplete="off">{suggested}</label>\n'
    )


def choice(name: str, choices: Iterable[tuple[str, str]], chosen: str, *, faulty: bool) -> str:
    options = "".join(
        f'<option value="{value}"{" selected" if value == chosen else ""}>{escape(label)}</option>'
        for value, label in choices
    )
    invalid = ' aria-invalid="true"' if faulty else ""
    return f'<select name="{name}" id="id_{name}"{invalid}>{options}</select>'


def paper(name: str, about: tuple[str, ...], cells: list[str]) -> str:
    """One character's line of the grid."""
    listed = "".join(f'<span class="listed">{escape(each)}</span>' for each in about if each)
    name = escape(name)
    return (
        f'<div role="group" aria-label="{name}"><div class="whose"><b>{name}</b>'
        f"<small>{listed}</small></div>\n{''.join(cells)}</div>"
    )
