"""Penance as it ships: the shape of its files, and reading them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from chronicle.rulebooks.setting import Table
from downtime.rounds.rules import Edge

Point = tuple[int, int]


class SitePlan(Table):
    name: str
    at: Point
    keeper: str
    line: str
    renown: int = Field(ge=1, le=4)
    security: int = Field(ge=0, le=3)
    attribute: str
    ability: str
    nightly: NonNegativeInt  # dollars
    regular: str
    fixture: str
    uncontested: str
    note: str
    edges: tuple[Edge, ...]
    hunting: int = Field(default=0, ge=-3, le=3)
    hunting_tier: int = Field(default=2, ge=1, le=3)  # Regular, Fixture or Uncontested

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        if self.security == 3 and self.renown > 1:
            raise ValueError("Security 3 is only for Renown 1")
        return self


class FiefPlan(Table):
    name: str
    outline: tuple[Point, ...]
    hunting_difficulty: int = Field(ge=3, le=10)
    crowds: bool = True
    nightly: NonNegativeInt  # dollars
    benefit: str
    sites: tuple[SitePlan, ...]


class DistrictPlan(Table):
    name: str
    blurb: str
    outline: tuple[Point, ...]
    label: Point
    fiefs: tuple[FiefPlan, ...]


class Scenery(Table):
    kind: Literal["contour", "river", "water", "road", "street", "rail", "trail"]
    path: str = Field(pattern=r"^[MLCQSTZ0-9 ,.\-]+$")


class TownPlan(Table):
    name: str
    blurb: str
    width: int
    height: int
    scenery: tuple[Scenery, ...]
    districts: tuple[DistrictPlan, ...]


@cache
def penance() -> TownPlan:
    folder = files("downtime.town").joinpath("penance")
    read = {file.name: tomllib.loads(file.read_text("utf-8")) for file in folder.iterdir()}
    town = read.pop("town.toml")
    return TownPlan.model_validate({**town, "districts": [read[name] for name in sorted(read)]})
