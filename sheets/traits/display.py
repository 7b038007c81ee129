"""A sheet's traits as HTML. Built here because a template loop costs several times as much."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from html import escape
from itertools import groupby
from operator import attrgetter

from django.utils.safestring import SafeString

from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Group
from sheets.characters.rules import TraitKey, cap


def groups_of(chronicle: Chronicle) -> list[Group]:
    return [g for g in chronicle.book.groups if not g.system or g.system in chronicle.systems]


@cache
def marks(filled: int, of: int, style: str = "dots") -> SafeString:
    """A row of dots, drops or boxes."""
    shapes = "<b></b>" * filled + "<i></i>" * (of - filled)
    return SafeString(
        f'<span class="marks {style}" role="img" aria-label="{filled} of {of}">{shapes}</span>'
    )


def sections(
    chronicle: Chronicle, traits: Mapping[TraitKey, int], generation: int | None
) -> SafeString:
    held: dict[str, dict[str, int]] = defaultdict(dict)
    for (key, name), rating in traits.items():
        held[key][name] = rating
    html = []
    for section, groups in groupby(groups_of(chronicle), attrgetter("section")):
        lists = "".join(
            _group(group, held[group.key], cap(chronicle.book, group, generation))
            for group in groups
            if group.fixed or group.cap_is_total or held[group.key]
        )
        if lists:
            html.append(
                f'<section class="traits"><h2 class="ruled">{escape(section)}</h2>'
                f'<div class="columns">{lists}</div></section>'
            )
    return SafeString("".join(html))


def _group(group: Group, held: dict[str, int], limit: int | None) -> str:
    fixed = group.names if group.fixed else ()
    names = (*fixed, *sorted(held.keys() - set(fixed)))
    title = escape(group.title)
    if group.style == "named":
        words = "".join(
            f"<li>{escape(name)}{f' ×{held[name]}' if held[name] > 1 else ''}</li>"
            for name in names
        )
        count = f'<span class="count">{sum(held.values())}</span>'
        return f'<div><h3>{title} {count}</h3><ul class="named">{words}</ul></div>'
    rows = []
    for name in names:
        rating = held.get(name, 0)
        shown = marks(rating, max(rating, limit or 5)) if group.style == "dots" else str(rating)
        rows.append(f"<li><span>{escape(name)}</span>{shown}</li>")
    return f'<div><h3>{title}</h3><ul class="rated">{"".join(rows)}</ul></div>'
