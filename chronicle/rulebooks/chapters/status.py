from typing import Literal

from chronicle.rulebooks.setting import Table, setting

TABLE = ("table",)


class Status(Table):
    sect: str = setting(
        "The sect whose Status the court keeps", ours=True, min_length=1, max_length=40
    )
    for_kindred: bool = setting("Only a vampire holds it", hidden=True, default=True)
    confirm_first: Literal["never", "stripping", "always"] = setting(
        "Staff confirm a player's use of a power first",
        "This covers the powers of offices too. Stripping means any power that takes Status away.",
        ours=True,
    )
    acknowledgment_first: bool = setting(
        "Acknowledgment is the first Status gained and the last lost", ours=True
    )
    gain_limit: int = setting(
        "Status that one character may gain in a story",
        "What the Prince or an office gives does not count. 0 is no limit.",
        ours=TABLE,
        ge=0,
        le=20,
    )
    temporary: bool = setting(
        "There is a pool of temporary Status",
        "Without one, a power that costs temporary Status is free.",
        ours=TABLE,
    )
    offices_on_sheet: bool = setting(
        "An office's traits add to the Status on her sheet",
        "Otherwise they are titles. A change applies from the next appointment.",
        ours=TABLE,
    )
    loans_each: int = setting("Status that she may lend to one person", ours=TABLE, ge=0, le=10)
    strip_cost: int = setting(
        "Permanent Status paid to strip one from a lesser", ours=TABLE, ge=0, le=10
    )
    clanmate_cost: int = setting(
        "Temporary Status paid to raise a clanmate",
        "The clanmate must have less than half of the giver's permanent Status.",
        ours=TABLE,
        ge=0,
        le=10,
    )
    ruler: str = setting(
        "The office that the council can strip by pooling", min_length=1, max_length=60
    )
    council: str = setting(
        "The office that makes up the council",
        "Its holder for a clan is that clan's elder, as is whoever has the most Status in it.",
        min_length=1,
        max_length=60,
    )
