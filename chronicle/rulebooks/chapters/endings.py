from typing import Literal

from chronicle.rulebooks.setting import Table, setting


class Endings(Table):
    retired_percent: int = setting(
        "Per cent of XP carried on retirement", "To her successor.", ours=True, ge=0, le=100
    )
    destroyed_percent: int = setting(
        "Per cent of XP carried on destruction", "To her successor.", ours=True, ge=0, le=100
    )
    carried_from: Literal["unspent", "earned"] = setting(
        "Which XP is counted", "What she had left unspent, or all that she earned.", ours=True
    )
    carried_most: int | None = setting(
        "The most XP carried",
        "Leave it empty for no limit.",
        ours=True,
        default=None,
        ge=0,
        le=9999,
    )
