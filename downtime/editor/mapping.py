"""Founding a town, and changing its map."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.editor.editing import Stale, changes_to, editing, refuse_if_retired, town_of
from downtime.editor.pictures import Pixels
from downtime.models import District, Fief, Picture, Site, Town
from downtime.town.borders import centre_of, retrace
from downtime.town.plan import TownPlan
from downtime.town.services import lay_out_town
from downtime.town.tracing import Point

WIDTH = 1000
MODELS: dict[str, type[District | Fief | Site]] = {"district": District, "fief": Fief, "site": Site}


class Move(NamedTuple):
    kind: str
    pk: int
    start: Point
    end: Point

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.pk}"


def found_town(
    storyteller: Member, *, name: str, blurb: str, height: int, pixels: Pixels | None = None
) -> Town:
    with editing(storyteller, "lay_out", f"Laid out {name}") as entry:
        plan = TownPlan(
            name=name, blurb=blurb, width=WIDTH, height=height, scenery=(), districts=()
        )
        town = lay_out_town(storyteller, plan)
        if pixels:
            _hang(entry, town, pixels)
    return town


def change_town(
    storyteller: Member,
    card: Mapping[str, Any],
    *,
    seen: Mapping[str, Any],
    pixels: Pixels | None = None,
) -> None:
    """`card` has an empty `picture` to go back to the drawn map, and `height` to reshape that."""
    with editing(storyteller, "change", "Changed the town") as entry:
        town = town_of(entry)
        changes = changes_to(town, {**card, **({"picture": pixels.digest} if pixels else {})}, seen)
        reshaped = changes.pop("height", None)
        picture = changes.pop("picture", None)
        for field, value in changes.items():
            entry.set(town, field, value)
        if reshaped and not town.picture:
            _stretch(entry, town, reshaped)
        if pixels:
            _hang(entry, town, pixels)
        elif picture == "":
            entry.set(town, "picture", "", detail={"was": "an image", "now": "the drawn map"})
            _stretch(entry, town, town.drawn_height or town.height)
            entry.set(town, "drawn_height", None)
        retrace(town)


def move_pins(storyteller: Member, moves: Sequence[Move]) -> None:
    with editing(storyteller, "move_pins", "Moved pins on the map") as entry:
        town = town_of(entry)
        rows: list[Any] = [entry.load_all(MODELS[move.kind], [move.pk])[0] for move in moves]
        clashes = {}
        for move, row in zip(moves, rows, strict=True):
            refuse_if_retired(row)
            if not (0 <= move.end[0] <= town.width and 0 <= move.end[1] <= town.height):
                raise Refusal(f"{row} would be off the map. Move it back on.")
            now = centre_of(row) if isinstance(row, Fief) else (row.x, row.y)
            if now not in (move.start, move.end):
                clashes[move.key] = row.name, now
        if clashes:
            raise Stale(
                "Nothing was saved, because someone else has moved "
                f"{listed([name for name, _ in clashes.values()])} since this page was opened. "
                "Save again to use your positions, or undo your moves to see theirs.",
                {key: now for key, (_, now) in clashes.items()},
            )
        with entry.together():
            for move, row in zip(moves, rows, strict=True):
                for field, value in zip("xy", move.end, strict=True):
                    entry.set(row, field, value, described=row.naming(field))
        retrace(town)


def _hang(entry: OpenEntry, town: Town, pixels: Pixels) -> None:
    if town.picture == pixels.digest:
        return
    Picture.objects.get_or_create(
        chronicle=entry.chronicle, digest=pixels.digest, defaults={"data": pixels.webp}
    )
    was = "an earlier image" if town.picture else "the drawn map"
    now = f"an image of {pixels.width:,} by {pixels.height:,} pixels"
    entry.set(town, "picture", pixels.digest, detail={"was": was, "now": now})
    entry.set(town, "drawn_height", town.drawn_height or town.height)
    _stretch(entry, town, round(town.width * pixels.height / pixels.width))


def _stretch(entry: OpenEntry, town: Town, height: int) -> None:
    """Every pin keeps its place in proportion, the retired too."""
    scale = height / town.height
    entry.set(town, "height", height)
    with entry.routine():
        for model in MODELS.values():
            for row in model.rows_of(town.chronicle_id).exclude(y=None).order_by("pk"):
                entry.set(row, "y", round(row.y * scale), described=row.naming("y"))
