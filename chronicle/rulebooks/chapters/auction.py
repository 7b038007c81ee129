from typing import Literal

from chronicle.rulebooks.setting import Table, setting

Method = Literal["Commensurate Achievement", "Minimum Awards", "Minimum Coverage"]


class Auction(Table):
    method: Method = setting(
        "The usual deal",
        "Commensurate Achievement deals a set number, all Major or all Minor. Minimum Awards "
        "deals until enough Majors show. Minimum Coverage deals a set number from the whole deck.",
        ours=True,
    )
    majors: int = setting("Minimum Awards: Majors to show", ours=True, ge=1, le=22)
    spare: int = setting("Minimum Coverage: cards beyond one a player", ours=True, ge=0, le=20)
    commensurate_spare: int = setting(
        "Commensurate Achievement: cards beyond one a player", ours=True, ge=0, le=20
    )
    major_worth: int = setting("A Major is worth, in Minors", ge=1, le=20)
    seats: int = setting(
        "Seats at a table", "A larger game is offered an even split.", ours=True, ge=2, le=20
    )
    pass_is_final: bool = setting(
        "A pass is final for that card",
        "Otherwise it holds only until someone raises.",
        ours=True,
    )
    staff_pass: bool = setting("Staff can pass for an absent player", ours=True)
