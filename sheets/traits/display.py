"""A sheet's traits as HTML. Built here because a template loop costs several times as much."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from itertools import groupby
from operator import attrgetter
from urllib.parse import urlencode

from django.utils.safestring import SafeString

from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Group
from sheets.characters.rules import TraitKey, cap, written
from sheets.purchases.tiers import DISCIPLINES, power_names


def groups_of(chronicle: Chronicle) -> list[Group]:
    return [g for g in chronicle.book.groups if not g.system or g.system in chronicle.systems]


@cache
def marks(filled: int, of: int, style: str = "dots", hollow: int = 0, spent: int = 0) -> SafeString:
    """A row of dots, drops or boxes. Hollow dots are earned and not yet paid for.

    The last `spent` of the filled ones are crossed out.
    """
    shapes = "<b></b>" * (filled - spent) + "<s></s>" * spent
    shapes += "<u></u>" * hollow + "<i></i>" * (of - filled - hollow)
    said = f"{filled} of {of}" + (f", and {hollow} earned but unpaid" if hollow else "")
    return SafeString(f'<span class="marks {style}" role="img" aria-label="{said}">{shapes}</span>')


@lru_cache(maxsize=4096)
def trait_query(group: str, name: str) -> str:
    return f"?{urlencode({'group': group, 'name': name})}"


@dataclass(frozen=True)
class _Drawing:
    chronicle: Chronicle
    earned: Mapping[TraitKey, int]
    prices_at: str
    marked: Collection[str]
    spent: Mapping[TraitKey, int]

    def spent_of(self, group: Group, name: str, rating: int) -> int:
        return min(self.spent.get((group.key, name), 0), rating)

    def item(self, group: Group, name: str, html: str, below: str = "") -> str:
        if self.prices_at and group.key in self.chronicle.book.advancement.wares:
            query = trait_query(group.key, name).replace("&", "&amp;")
            return f'<li class="priced"><a href="{self.prices_at}{query}">{html}{below}</a></li>'
        if name in self.marked:
            return f'<li class="brought">{html}<small>She brings this</small></li>'
        return f"<li>{html}{below}</li>"

    def named(self, group: Group, name: str, count: int) -> str:
        html = f"{escape(name)}{f' ×{count}' if count > 1 else ''}"
        if spent := self.spent_of(group, name, count):
            html = (
                f'<s>{html}</s> <small class="spent">spent</small>'
                if spent == count
                else f'{html} <small class="spent">({spent} spent)</small>'
            )
        if school := self.chronicle.book.school_of(group.key, name):
            html += f' <small class="school">{school}</small>'
        return self.item(group, name, html)

    def rated(self, group: Group, name: str, rating: int, limit: int) -> str:
        shown, below, spent = str(rating), "", self.spent_of(group, name, rating)
        if group.style == "dots":
            hollow = self.earned.get((group.key, name), 0)
            shown = marks(rating, max(rating + hollow, limit), "dots", hollow, spent)
        if group.key == DISCIPLINES and (powers := power_names(self.chronicle.book, name)[:rating]):
            below = f"<small>{escape(', '.join(powers))}</small>"
        if spent:
            below += f'<small class="spent">{spent} spent, {rating - spent or "none"} left</small>'
        said = written(group, name, rating) if group.qualified else name
        return self.item(group, name, f"<span>{escape(said)}</span>{shown}", below)

    def group(self, group: Group, held: dict[str, int], limit: int | None) -> str:
        fixed = group.names if group.fixed else ()
        names = (*fixed, *sorted(held.keys() - set(fixed)))
        title = escape(group.title)
        if group.style == "named":
            words = "".join(self.named(group, name, held.get(name, 0)) for name in names)
            total = sum(held.values())
            spent = sum(self.spent_of(group, *each) for each in held.items())
            figure = f"{total - spent} <small>left of {total}</small>" if spent else total
            count = "" if limit == 1 else f'<span class="count">{figure}</span>'
            return f'<div><h3>{title} {count}</h3><ul class="named">{words}</ul></div>'
        rows = "".join(self.rated(group, name, held.get(name, 0), limit or 5) for name in names)
        style = "rated qualified" if group.qualified else "rated"
        return f'<div><h3>{title}</h3><ul class="{style}">{rows}</ul></div>'


def sections(
    chronicle: Chronicle,
    traits: Mapping[TraitKey, int],
    generation: int | None,
    *,
    earned: Mapping[TraitKey, int] | None = None,
    spent: Mapping[TraitKey, int] | None = None,
    prices_at: str = "",
    marked: Collection[str] = (),
) -> SafeString:
    """With `prices_at`, each trait that XP can change links to its price there."""
    drawing = _Drawing(chronicle, earned or {}, prices_at, marked, spent or {})
    held: dict[str, dict[str, int]] = defaultdict(dict)
    for (key, name), rating in {**dict.fromkeys(drawing.earned, 0), **traits}.items():
        held[key][name] = rating
    html = []
    for section, groups in groupby(groups_of(chronicle), attrgetter("section")):
        lists = "".join(
            drawing.group(group, held[group.key], cap(chronicle.book, group, generation))
            for group in groups
            if (group.fixed and not group.supernatural) or group.cap_is_total or held[group.key]
        )
        if lists:
            html.append(
                f'<section class="traits"><h2 class="ruled">{escape(section)}</h2>'
                f'<div class="columns">{lists}</div></section>'
            )
    return SafeString("".join(html))
