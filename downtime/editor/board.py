"""The editor's map. static/js/editor.js moves whatever carries a `data-pin`."""

from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from downtime.editor.reading import SMALL, Layout
from downtime.models import District, Town
from downtime.town import drawing
from downtime.town.borders import centre_of


class Handle(NamedTuple):
    kind: str
    pk: int
    name: str
    x: int
    y: int

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.pk}"


def handles(layout: Layout, zoom: District | None) -> list[Handle]:
    found = []
    for district, fiefs in layout.tree:
        if zoom in (None, district):
            found.append(Handle("district", district.pk, district.name, district.x, district.y))
            for fief, sites in fiefs:
                found += [Handle("site", each.pk, each.name, each.x, each.y) for each in sites]
                if not sites:
                    found.append(Handle("fief", fief.pk, fief.name, *centre_of(fief)))
    return found


def draw_board(town: Town, layout: Layout, zoom: District | None) -> SafeString:
    movable = handles(layout, zoom)
    parts = [drawing.picture(town)]
    parts += [
        drawing.shape(
            each.outline, f"district shade-{shade % 5}{' dimmed' if zoom and each != zoom else ''}"
        )
        for shade, each in enumerate(layout.districts)
    ]
    parts += [drawing.shape(fief.outline, "fief") for fief in layout.fiefs]
    parts.append(drawing.scenery(town))
    parts += [_handle(each) for each in sorted(movable, key=lambda each: each.kind)]
    box = f"0 0 {town.width} {town.height}"
    if zoom and zoom.outline:
        box = drawing.box_around([*zoom.outline, *((each.x, each.y) for each in movable)])
    style = " near" if zoom else " crowded" if len(layout.sites) > SMALL else ""
    return SafeString(
        f'<svg class="map board{style}" viewBox="{box}" role="img" data-width="{town.width}" '
        f'data-height="{town.height}" aria-label="Map of {escape((zoom or town).name)}">'
        f"{''.join(parts)}</svg>"
    )


def _handle(handle: Handle) -> str:
    name = escape(handle.name)
    if handle.kind == "district":
        across = 9 * len(handle.name) + 14
        drawn = (
            f'<rect class="plate" x="{-across}" y="-22" width="{2 * across}" height="44" rx="8"/>'
            f'<text class="name">{name}</text>'
        )
    else:
        head = 'path d="M0-20 20 0 0 20-20 0z"' if handle.kind == "fief" else 'circle r="16"'
        drawn = f'<{head} class="head"/><text class="label" y="36">{name}</text>'
    return (
        f'<g class="pin" data-pin="{handle.key}" data-at="{handle.x},{handle.y}" '
        f'transform="translate({handle.x} {handle.y})"><title>{name}</title>'
        f'<g class="body"><circle class="reach" r="36"/>{drawn}</g></g>'
    )
