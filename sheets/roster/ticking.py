"""A list of characters to tick. A large cast is not sent whole: searching fetches the rest."""

from collections.abc import Collection
from html import escape
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString

from chronicle.web.paging import number
from sheets.characters.reading import PLAYER_NAME
from sheets.models import Character, State

AT_ONCE = 250


class Ticks(NamedTuple):
    html: SafeString
    # Whether there are others, whom only a search will find.
    cut: bool


def ticks(
    characters: QuerySet[Character],
    ticked: Collection[object],
    words: str = "",
    *,
    field: str = "characters",
) -> Ticks:
    """The first who match `words`, after any others who are ticked already."""
    chosen = {pk for each in ticked if (pk := number(str(each)))}
    rows = characters.order_by("name").values_list(
        "pk", "name", PLAYER_NAME, "coterie__name", "state"
    )
    matching = rows
    for word in words.split():
        columns = ("name", "player__name", "awaits", "coterie__name")
        matching = matching.filter(
            Q(*((f"{column}__icontains", word) for column in columns), _connector=Q.OR)
        )
    found = list(matching[: AT_ONCE + 1])
    cut, found = len(found) > AT_ONCE or bool(words), found[:AT_ONCE]
    shown = {row[0] for row in found}
    found = [*(row for row in rows.filter(pk__in=chosen) if row[0] not in shown), *found]
    labels = (
        f'<label class="choice"><input type="checkbox" name="{field}" value="{pk}"'
        f"{' checked' if pk in chosen else ''}{'' if player is None else ' data-played'}>"
        f"<span>{escape(name)} <small>{_whose(player)}"
        f"{f' · {escape(coterie)}' if coterie else ''}"
        f"{' · in torpor' if state == State.TORPOR else ''}</small></span></label>"
        for pk, name, player, coterie, state in found
    )
    return Ticks(SafeString("".join(labels)), cut)


def _whose(player: str | None) -> str:
    return "Storytellers" if player is None else escape(player) or "A former member"
