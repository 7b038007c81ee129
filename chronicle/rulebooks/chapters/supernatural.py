from collections.abc import Iterator
from typing import Literal, Self

from pydantic import model_validator

from chronicle.rulebooks.setting import Name, ShortName, Table, setting

Level = Literal["Basic", "Advanced", "Elder"]
School = Literal["Universal", "Astral", "Infernal", "Orphic"]


class Discipline(Table):
    level: Level = setting("Level", default="Basic")
    school: School = setting("School", "All but Universal are Sorceries.", default="Universal")


class Type(Table):
    basic: tuple[Name, ...] = setting(
        "Basic Disciplines", "Enter each under Disciplines first.", among="basic", default=()
    )
    advanced: tuple[Name, ...] = setting(
        "Advanced Disciplines", "Enter each under Disciplines first.", among="advanced", default=()
    )


class Supernatural(Table):
    disciplines: dict[Name, Discipline] = setting(
        "Disciplines", "Add those of one level and school together.", several=True, default={}
    )
    types: dict[ShortName, Type] = setting("Supernatural types", default={})
    # The group on the sheet that holds each level.
    groups: dict[Level, str] = setting("Groups", hidden=True)
    reserve: int = setting("Power reserve, before Potency", ge=0, le=100)
    reserve_per_potency: int = setting("Power for each Potency", ours=True, ge=0, le=20)
    potency: int = setting("Potency on becoming supernatural", ge=1, le=10)
    type_basic: int = setting("Basic Disciplines common to a type", ge=0, le=20)
    type_advanced: int = setting("Advanced Disciplines common to a type", ge=0, le=20)
    basic_choices: int = setting("Basic Disciplines of her own choice", ge=0, le=10)
    advanced_choices: int = setting("Advanced Disciplines of her own choice", ge=0, le=10)
    choose_instead: bool = setting(
        "She chooses another for each that she already has",
        "Where a Luminary has learnt one of her new type's Disciplines.",
        ours=True,
    )
    notoriety: Name = setting("A loose cannon's Obligation", ours=True)
    notoriety_group: str = setting("Its group", hidden=True)

    def lacks(self, name: str) -> str:
        """What a type still needs. It may be entered by degrees, but is not used until whole."""
        return " and ".join(
            f"{size - len(names)} more {level}"
            for level, names, size in self._lists(self.types[name])
            if len(names) < size
        )

    def _lists(self, its: Type) -> Iterator[tuple[Level, tuple[str, ...], int]]:
        yield "Basic", its.basic, self.type_basic
        yield "Advanced", its.advanced, self.type_advanced

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for title, its in self.types.items():
            for level, names, size in self._lists(its):
                for fault in self._faults(title, level, names, size):
                    raise ValueError(fault)
        return self

    def _faults(self, title: str, level: Level, names: tuple[str, ...], size: int) -> Iterator[str]:
        spellings = {name.casefold(): name for name in self.disciplines}
        for name in names:
            if name.casefold() not in spellings:
                yield (
                    f"{title} has {name}, which is not under Disciplines. "
                    f"Add it there first, or take it off {title}'s list"
                )
            elif name not in self.disciplines:
                yield f"write {name} as {spellings[name.casefold()]}"
            elif (actual := self.disciplines[name].level) != level:
                yield (
                    f"{name} is {actual}, but {title} has it as {level}. "
                    f"Take it off {title}'s {level} Disciplines"
                )
            elif names.count(name) > 1:
                yield f"{title} has {name} twice"
        if len(names) > size:
            yield (
                f"{title} has {len(names)} {level} Disciplines, and a type has {size}. "
                f"Shorten its list, or raise “{level} Disciplines common to a type”"
            )
