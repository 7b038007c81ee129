from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from chronicle.rulebooks.setting import Table, setting

Name = Annotated[str, StringConstraints(min_length=1, max_length=40)]


class Extra(Table):
    vampire: bool = setting("A vampire", default=False)
    traits: dict[Name, Annotated[int, Field(ge=0, le=30)]] = setting(
        "Ratings", "Traits by name, or a whole group by its title.", default={}
    )


class Fights(Table):
    engine: Literal["challenges", "dice"] = setting("Fought with", hidden=True)
    conditions: tuple[Name, ...] = setting(
        "Conditions to offer", "A narrator can type any other.", ours=True
    )
    extras: dict[Name, Extra] = setting(
        "Extras",
        "Figures for those who have no sheet. A name that is not listed gets the first row's.",
        ours=True,
        min_length=1,
    )
