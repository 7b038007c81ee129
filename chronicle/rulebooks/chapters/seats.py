from typing import Annotated

from pydantic import Field, StringConstraints

from chronicle.rulebooks.setting import Name, Table, setting

Level = Annotated[int, Field(ge=1, le=30)]
Count = Annotated[int, Field(ge=1, le=999)]
Favour = Annotated[str, StringConstraints(min_length=1, max_length=120)]


class Seats(Table):
    limited: bool = setting(
        "A level has only so many seats",
        "The spheres and the top level are under Traits › Influence.",
        ours=True,
    )
    limits: dict[Level, Count | None] = setting(
        "Seats at each level",
        "Empty means no limit. Levels above the last row have as many seats as it does.",
        ours=True,
    )
    within_attributes: bool = setting(
        "Total levels are limited",
        "In all spheres together, to her Physical, Social and Mental Traits added up.",
    )
    acknowledged_only: bool = setting("Only the Acknowledged read the ledger", ours=True)
    hides_concealed: bool = setting(
        "A holder who concealed last period is not named",
        "The ledger shows her seat as held.",
        ours=True,
    )
    favours: dict[Name, tuple[Favour, ...]] = setting(
        "Sample favours", "One for each level of a sphere, from 1 up.", ours=True
    )
