from decimal import Decimal
from typing import Literal

from chronicle.rulebooks.setting import Table, setting


class Games(Table):
    attendance_xp: Decimal = setting(
        "XP for attending",
        "What Session's End suggests.",
        ours=True,
        ge=0,
        le=200,
        decimal_places=2,
    )
    attendance_category: str = setting(
        "Its category of award",
        "The audit lists such an award if she was not checked in.",
        ours=True,
        min_length=1,
        max_length=40,
    )
    blood: Literal["full", "a fixed figure", "one hunt"] = setting(
        "Blood at check-in",
        "Where feeding is per game. A hunt follows her standing orders, and adds to what she has.",
        ours=True,
    )
    fixed_blood: int = setting(
        "The fixed figure",
        "Also used in place of a hunt while hunting is off.",
        ours=True,
        ge=0,
        le=100,
    )
    willpower: int = setting("Willpower regained at check-in", ours=("table",), ge=0, le=20)
    refreshes_status: bool = setting("Check-in refreshes temporary Status", ours=True)
