"""A town: a row for each site, and rows for its fiefs and districts where they need them."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from chronicle.refusal import Refusal
from desk.spreadsheets.cells import Cell, fold, too_many
from desk.spreadsheets.figures import is_blank, yes_or_no
from desk.spreadsheets.headings import Headings
from desk.spreadsheets.plotting import Box, corners, divide, middle, within
from desk.spreadsheets.tables import Row, Table, filled, glimpse, meaning, vocabulary
from downtime.rounds.rules import Edge
from downtime.town.plan import DistrictPlan, FiefPlan, Point, Scenery, SitePlan, TownPlan

WORDS = vocabulary(
    town="city townname",
    district="districtname quarter borough ward",
    fief="fiefname domain territory neighbourhood neighborhood",
    site="sitename location place venue",
    name="",
    type="kind level",
    parent="within partof in",
    description="blurb line about",
    keeper="npc contact",
    renown="",
    security="",
    attribute="",
    ability="skill",
    nightly="income nightlyincome nightlyfigure dollars",
    regular="",
    fixture="",
    uncontested="",
    edges="",
    hunting="huntingchange huntingmodifier",
    hunting_tier="",
    hunting_difficulty="difficulty",
    crowds="",
    benefit="standingbenefit",
    note="notes staffnote stnotes secret keepersnote",
    x="across",
    y="down",
    width="",
    height="",
    outline="border",
    scenery="",
)
LEVELS = ("town", "district", "fief", "site")
CARDS = {
    "town": {"description", "width", "height"},
    "district": {"description", "x", "y", "outline"},
    "fief": {"hunting_difficulty", "crowds", "nightly", "benefit", "outline"},
    "site": {
        *("description", "keeper", "renown", "security", "attribute", "ability", "nightly"),
        *("regular", "fixture", "uncontested", "edges", "hunting", "hunting_tier", "note"),
        *("x", "y"),
    },
}
TIERS = {"regular": 1, "fixture": 2, "uncontested": 3}
EDGES = TypeAdapter(tuple[Edge, ...])
MOST_PLACES, WIDEST, MOST_NIGHTLY = 2000, 10_000, 1_000_000
# What a place has when its row does not say.
USUAL = {"renown": 1, "security": 1, "hunting_difficulty": 6}
USUAL_ROLL = {"attribute": "Charisma", "ability": "Streetwise"}


@dataclass
class Place:
    name: str
    card: Row = field(default_factory=dict)
    parts: dict[str, "Place"] = field(default_factory=dict)

    def part(self, name: str) -> "Place":
        return self.parts.setdefault(_key(name), Place(name))

    def text(self, field: str) -> str:
        return self.card[field].text if field in self.card else ""


class TownReader:
    """Several tabs may add to one town."""

    def __init__(self, first: Table, headings: Headings) -> None:
        self.asking, self.figures, self.headings = first.asking, first.figures(), headings
        self.town, self.scenery = Place("The town"), list[Scenery]()
        self.homes: dict[str, str] = {}
        self.usual: dict[str, object] = {}
        self.rows = 0

    def take(self, table: Table) -> None:
        self.figures.marks |= table.figures().marks
        fields = table.fields(lambda column: meaning(WORDS, table.headings.get(column, "")))
        above = {"district": "", "fief": ""}
        for place, row in table.rows(fields, proof="fief"):
            card = filled(row)
            self.rows += 1
            if self.rows > MOST_PLACES:
                raise too_many("rows of a town", MOST_PLACES)
            if "scenery" in card:
                self.scenery.append(_scenery(card))
                continue
            names = _names(card, fields)
            if not names:
                self.asking.skip(glimpse(place, row), "It names no district, fief or site.")
                continue
            level = next(each for each in reversed(LEVELS) if each in names)
            self.town.name = names.get("town", self.town.name)
            path = [self.town]
            if level != "town":
                # An empty district or fief is the one above, as in a list with headings.
                home = self.homes.get(_key(names.get("fief", "")))
                district = names.get("district") or home or above["district"] or "Centre"
                same = above["fief"] if _key(district) == _key(above["district"]) else ""
                above = {"district": district, "fief": names.get("fief") or same}
                path.append(self.town.part(district))
                if level != "district":
                    path.append(path[-1].part(above["fief"] or district))
                    self.homes[_key(path[-1].name)] = district
                if level == "site":
                    path.append(path[-1].part(names["site"]))
            self._describe(path, card)

    def _describe(self, path: list[Place], card: Row) -> None:
        for key, cell in card.items():
            # A site's row may carry its fief's hunting difficulty.
            owners = [at for at in range(len(path)) if key in CARDS[LEVELS[at]]]
            if not owners or (owners[-1] < len(path) - 1 and key in ("description", "x", "y")):
                self.asking.skip(cell.quoted, f"A {LEVELS[len(path) - 1]} has no place for it.")
            elif (kept := path[owners[-1]].card.setdefault(key, cell)).text != cell.text:
                self.asking.skip(
                    cell.quoted, f"An earlier row differs, and is taken ({kept.quoted})."
                )

    def plan(self) -> TownPlan | None:
        town = self.town
        for key, place in list(town.parts.items()):
            if not place.parts and not place.card:
                why = "It is alone in its row, and no fief or site lies in it."
                self.asking.skip(f"“{town.parts.pop(key).name}”", why)
        if not town.parts:
            return None
        width, height = (self._whole(town, key, 100, WIDEST, 1000) for key in ("width", "height"))
        boxes = divide((0, 0, width, height), len(town.parts))
        districts = tuple(map(self._district, town.parts.values(), boxes))
        for key, value in self.usual.items():
            what = f"The {key.replace('_', ' ')} of some places"
            self.asking.skip(what, f"The file does not give it, so it is {value}.")
        return TownPlan(
            name=town.name,
            blurb=town.text("description"),
            width=width,
            height=height,
            scenery=tuple(self.scenery),
            districts=districts,
        )

    def _district(self, place: Place, box: Box) -> DistrictPlan:
        outline = _outline(place) or corners(box)
        box = within(outline)
        return DistrictPlan(
            name=place.name,
            blurb=place.text("description"),
            outline=outline,
            label=self._point(place, (middle(box)[0], box[1] + (box[3] - box[1]) // 10)),
            fiefs=tuple(map(self._fief, place.parts.values(), divide(box, len(place.parts)))),
        )

    def _fief(self, place: Place, box: Box) -> FiefPlan:
        outline = _outline(place) or corners(box)
        boxes = divide(within(outline), len(place.parts))
        return FiefPlan(
            name=place.name,
            outline=outline,
            hunting_difficulty=self._whole(place, "hunting_difficulty", 3, 10),
            crowds=yes_or_no(place.card["crowds"]) if "crowds" in place.card else True,
            nightly=self._dollars(place),
            benefit=place.text("benefit"),
            sites=tuple(map(self._site, place.parts.values(), boxes)),
        )

    def _site(self, place: Place, box: Box) -> SitePlan:
        renown, security = self._whole(place, "renown", 1, 4), self._whole(place, "security", 0, 3)
        if security == 3 and renown > 1:
            raise place.card["security"].refusal("is only for a site of Renown 1. Lower one.")
        texts = ("keeper", "regular", "fixture", "uncontested", "note")
        card: dict[str, Any] = {key: place.text(key) for key in texts}
        for key, usual in USUAL_ROLL.items():
            name = place.text(key) or str(self.usual.setdefault(key, usual))
            known = [
                *self.headings.book.ratings,
                *(each for _, each in self.headings.traits.get(fold(name), ())),
            ]
            card[key] = next((each for each in known if fold(each) == fold(name)), name)
        return SitePlan(
            name=place.name,
            at=self._point(place, middle(box)),
            line=place.text("description"),
            renown=renown,
            security=security,
            nightly=self._dollars(place),
            edges=_edges(place.card["edges"]) if "edges" in place.card else (),
            hunting=self._whole(place, "hunting", -3, 3),
            hunting_tier=TIERS.get(fold(place.text("hunting_tier")))
            or self._whole(place, "hunting_tier", 1, 3, 2),
            **card,
        )

    def _whole(self, place: Place, key: str, least: int, most: int, otherwise: int = 0) -> int:
        if key in place.card and not is_blank(place.card[key].value):
            return self.figures.whole(place.card[key], least, most)
        if key in USUAL:
            self.usual[key] = USUAL[key]
        return USUAL.get(key, otherwise)

    def _dollars(self, place: Place) -> int:
        if is_blank(place.text("nightly")):
            return 0
        cell = place.card["nightly"]
        exact = self.figures.number(cell)
        if not 0 <= exact <= MOST_NIGHTLY:
            raise cell.refusal(f"is out of range. It must be from 0 to {MOST_NIGHTLY:,}.")
        if round(exact) != exact:
            self.asking.skip(cell.quoted, f"Taken as ${round(exact)}, in whole dollars.")
        return round(exact)

    def _point(self, place: Place, otherwise: Point) -> Point:
        x, y = otherwise
        return self._whole(place, "x", 0, WIDEST, x), self._whole(place, "y", 0, WIDEST, y)


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(". ")


def _names(card: Row, fields: dict[str, int]) -> dict[str, str]:
    """Takes out of a row the cells that say which place it is."""
    names = {level: card.pop(level) for level in LEVELS if level in card}
    if "name" in card and "site" not in fields:
        level = "site"
        if "type" in card and fold(card["type"].value) in LEVELS:
            level = fold(card.pop("type").value)
        names[level] = card.pop("name")
        if "parent" in card:
            names.setdefault(LEVELS[max(LEVELS.index(level) - 1, 0)], card.pop("parent"))
    for cell in names.values():
        if len(cell.line) > 80:
            raise cell.refusal("is longer than 80 characters. Shorten the name.")
    return {level: cell.line for level, cell in names.items()}


def _outline(place: Place) -> tuple[Point, ...]:
    text = place.text("outline")
    numbers = re.findall(r"-?\d+", text)
    malformed = re.search(r"[^-\d\s,;()\[\]]|\d{5}", text) or len(numbers) % 2
    if not is_blank(text) and (malformed or len(numbers) < 6):
        raise place.card["outline"].refusal(
            "is not an outline. Give three points or more, as in 0 0; 90 0; 90 60."
        )
    return tuple(zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True))


def _edges(cell: Cell) -> tuple[Edge, ...]:
    try:
        return () if is_blank(cell.value) else EDGES.validate_json(cell.text)
    except ValidationError:
        raise cell.refusal(
            "is not a list of edges as an export writes them. "
            "Empty the cell, and add them in the town editor."
        ) from None


def _scenery(card: Row) -> Scenery:
    path = card["outline"].line if "outline" in card else ""
    try:
        return Scenery.model_validate({"kind": fold(card["scenery"].text), "path": path})
    except ValidationError:
        raise Refusal(
            f"{card['scenery'].quoted} is not scenery as an export writes it. Delete that row."
        ) from None
