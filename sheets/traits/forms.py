"""The rows of names and ratings on a sheet's form."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Group
from chronicle.web.forms import tidy
from sheets.characters.rules import HIGHEST_RATING, LONGEST_NAME, TraitKey
from sheets.traits.display import groups_of


@dataclass
class Row:
    name: str
    rating: str
    fixed: bool
    error: str = ""


@dataclass(frozen=True)
class GroupRows:
    group: Group
    rows: list[Row]
    # Each name on offer, with its school if it has one.
    suggested: list[tuple[str, str]]

    # These are drawn as strings, since a sheet has some hundreds of rows and names.
    def drawn(self) -> SafeString:
        return SafeString("".join(map(self._drawn, self.rows)) or self.blank())

    def blank(self) -> SafeString:
        return SafeString(self._drawn(Row("", "1", fixed=False)))

    def options(self) -> SafeString:
        return SafeString(
            "".join(
                f'<option value="{escape(name)}">{escape(school)}</option>'
                for name, school in self.suggested
            )
        )

    def _drawn(self, row: Row) -> str:
        key, title, name = escape(self.group.key), escape(self.group.title), escape(row.name)
        if row.fixed:
            named = f'<span>{name}</span><input type="hidden" name="{key}-name" value="{name}">'
        else:
            named = (
                f'<input name="{key}-name" value="{name}" list="{key}-names" maxlength="60" '
                f'autocomplete="off" placeholder="Name" aria-label="Name in {title}">'
            )
        invalid = ' aria-invalid="true"' if row.error else ""
        error = f'<p class="errorlist">{escape(capfirst(row.error))}</p>' if row.error else ""
        return (
            f'<div class="trait-row">{named}<span class="stepper">'
            '<button type="button" data-step="-1" tabindex="-1" aria-label="Lower">−</button>'
            f'<input name="{key}-rating" value="{escape(row.rating)}" inputmode="numeric" '
            f'autocomplete="off" aria-label="{name or f"Rating in {title}"}"{invalid}>'
            '<button type="button" data-step="1" tabindex="-1" aria-label="Raise">+</button>'
            f"</span>{error}</div>"
        )


class TraitRows:
    """Rows to draw, and, once posted, the ratings that they add up to."""

    def __init__(
        self,
        chronicle: Chronicle,
        held: Mapping[TraitKey, int],
        data: QueryDict | None,
        *,
        with_status: bool = True,
    ) -> None:
        self.ratings: dict[TraitKey, int] = {}
        self.errors: list[str] = []
        self.book = book = chronicle.book
        self.groups = [
            GroupRows(
                group,
                _rows(group, held) if data is None else self._read(group, held, data),
                [(name, book.school_of(group.key, name)) for name in book.names_for(group.key)],
            )
            for group in groups_of(chronicle)
            if with_status or group.kind != "status"
        ]

    def shown(self, traits: Mapping[TraitKey, int]) -> dict[TraitKey, int]:
        """Only those that have rows here, so that a hidden group is left as it is."""
        keys = {each.group.key for each in self.groups}
        return {key: dots for key, dots in traits.items() if key[0] in keys}

    def _read(self, group: Group, held: Mapping[TraitKey, int], data: QueryDict) -> list[Row]:
        known = [*(name for key, name in held if key == group.key), *self.book.names_for(group.key)]
        spellings = {name.casefold(): name for name in known}
        rows = []
        typed = zip_longest(
            data.getlist(f"{group.key}-name"), data.getlist(f"{group.key}-rating"), fillvalue=""
        )
        for name, rating in typed:
            name = tidy(name.replace("\0", ""))
            if name:
                name = spellings.setdefault(name.casefold(), name)
                row = Row(name, rating.strip(), group.fixed and name in group.names)
                row.error = self._take(group, row)
                self.errors += [f"{group.title}: {row.error}"] if row.error else []
                rows.append(row)
        return rows

    def _take(self, group: Group, row: Row) -> str:
        key, text = (group.key, row.name), row.rating or "0"
        if len(row.name) > LONGEST_NAME:
            return f"a name can have at most {LONGEST_NAME} letters."
        if key in self.ratings and group.style != "named":
            return f"{row.name} is listed twice."
        is_number = text.isascii() and text.isdigit() and len(text) < 4
        if not is_number or self.ratings.get(key, 0) + int(text) > HIGHEST_RATING:
            return f"{row.name} needs a whole number from 0 to {HIGHEST_RATING}."
        self.ratings[key] = self.ratings.get(key, 0) + int(text)
        return ""


def _rows(group: Group, held: Mapping[TraitKey, int]) -> list[Row]:
    fixed = group.names if group.fixed else ()
    others = sorted(name for key, name in held if key == group.key and name not in fixed)
    return [
        Row(name, str(held.get((group.key, name), 0)), name in fixed) for name in (*fixed, *others)
    ]
