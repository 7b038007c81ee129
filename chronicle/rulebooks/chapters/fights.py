from typing import Annotated, Literal

from pydantic import Field

from chronicle.rulebooks.setting import ShortName, Table, setting


class Extra(Table):
    vampire: bool = setting("A vampire", default=False)
    traits: dict[ShortName, Annotated[int, Field(ge=0, le=30)]] = setting(
        "Ratings", "Traits by name, or a whole group by its title.", default={}
    )


class Initiative(Table):
    traits: tuple[ShortName, ...] = setting("Traits added", ours=True, max_length=6)
    dice: int = setting("Dice rolled", ours=True, ge=0, le=10)
    sides: int = setting("Sides on each die", ours=True, ge=2, le=100)
    wounds: bool = setting("Her wound penalty counts", ours=True)
    each_round: bool = setting("Rolled again each round", ours=True)


class Fights(Table):
    engine: Literal["challenges", "dice", "initiative"] = setting("Fought with", hidden=True)
    conditions: tuple[ShortName, ...] = setting(
        "Conditions to offer", "A narrator can type any other.", ours=True
    )
    extras: dict[ShortName, Extra] = setting(
        "Extras",
        "Figures for those who have no sheet. A name that is not listed gets the first row's.",
        ours=True,
        min_length=1,
    )
    initiative: Initiative | None = setting("Initiative", default=None)
