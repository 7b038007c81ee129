"""The register as one reader may see it, and its map."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString

from chronicle.models import Member
from downtime.ground.models import Folio
from downtime.ground.reading import Standing, standings
from downtime.town.drawing import picture, points, scenery, short_lines
from downtime.town.models import Fief, Town
from downtime.town.tracing import middle
from salon.boons.seeing import knows
from sheets.models import Character
from sheets.roster.naming import name_for

UNNAMED = "A name that is not given out"
SHOWING = {
    "": "All ground",
    "held": "Held",
    "free": "With no holder",
    "door": "For the Acknowledged",
}
# A letter as well as a colour, so that colour is never the only signal.
LETTERS = {"hers": "●", "open": "A", "held": "×", "free": ""}


@dataclass(frozen=True)
class Row:
    fief: Fief
    folio: Folio | None
    holder: str
    houses: list[Folio]
    standing: Standing | None
    mark: str

    @property
    def door(self) -> bool:
        return any(each and each.for_acknowledged for each in (self.folio, *self.houses))


def holder_name(reader: Member, holder: Character | None) -> str:
    if not holder:
        return ""
    return name_for(reader, holder) if knows(reader, holder) else UNNAMED


def register_rows(reader: Member, character: Character | None) -> list[Row]:
    known = standings(reader.chronicle, [character] if character else [])
    houses = defaultdict(list)
    doors = Folio.objects.filter(chronicle_id=reader.chronicle_id, site__retired=False)
    for house in doors.select_related("site", "holder").order_by("site__name"):
        if house.site and not house.is_blank:
            houses[house.site.fief_id].append(house)
    fiefs = Fief.standing(reader.chronicle_id).select_related("district")
    rows = []
    for fief in fiefs.order_by("district_id", "pk"):
        folio = known.folios.get(fief.pk)
        holder = holder_name(reader, folio.holder if folio else None)
        standing = known.at(character.pk, fief.pk) if character else None
        mark = "open" if folio and folio.for_acknowledged else "held" if holder else "free"
        if character and (her := known.footing(character.pk, fief.pk)):
            mark = "hers" if her.hers or her.terms or her.domain else mark
        rows.append(Row(fief, folio, holder, houses[fief.pk], standing, mark))
    return rows


def narrowed(rows: Iterable[Row], query: str, district: int | None, show: str) -> list[Row]:
    """Searched by what the reader is shown, so that a search finds no hidden name."""
    found = []
    for row in rows:
        text = " ".join(map(str, (row.fief, row.fief.district, row.holder, *row.houses))).casefold()
        shown = {"held": bool(row.holder), "free": not row.holder, "door": row.door}.get(show, True)
        near = district in (None, row.fief.district_id)
        if shown and near and all(word in text for word in query.casefold().split()):
            found.append(row)
    return found


def draw(
    town: Town, rows: Sequence[Row], shown: Sequence[Row], base: str, query: str
) -> SafeString:
    lit = {row.fief.pk for row in shown}
    parts, names = [], []
    for row in rows:
        if not (outline := row.fief.outline):
            continue
        x, y = middle(outline)
        said = escape(f"{row.fief}: {row.holder or 'no holder'}")
        # The table beside the map has the same links, so a keyboard need not cross it.
        parts.append(
            f'<a class="plot {row.mark if row.fief.pk in lit else "unlit"}" tabindex="-1" '
            f'href="{base}fiefs/{row.fief.pk}/{query}" aria-label="{said}"><title>{said}</title>'
            f'<polygon points="{points(outline)}"/>'
            f'<text x="{x}" y="{y - 20}">{LETTERS[row.mark]}</text></a>'
        )
        if row.fief.pk in lit:
            names += [
                f'<text class="caption" x="{x}" y="{y + 8 + 22 * n}">{escape(line)}</text>'
                for n, line in enumerate(short_lines(row.fief.name))
            ]
    if not parts:
        return SafeString("")
    return SafeString(
        f'<svg class="map" viewBox="0 0 {town.width} {town.height}" role="group" '
        f'aria-label="Who holds what in {escape(town.name)}">'
        f"{picture(town)}{''.join(parts)}{scenery(town)}{''.join(names)}</svg>"
    )
