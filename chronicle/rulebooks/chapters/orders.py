from chronicle.rulebooks.setting import Table, setting


class Orders(Table):
    followed: bool = setting(
        "Characters begin with standing orders",
        "Otherwise the night feeds only those whose players have given orders.",
        ours=True,
    )
    level: int = setting(
        "Blood level to begin with",
        "She feeds when she wakes with this much blood or less, until her player changes it.",
        ours=True,
        ge=0,
        le=100,
    )
    nearly_dry: int = setting(
        "Blood at which she is nearly dry",
        "With this much or less she leaves the ground that she picked for better odds, "
        "unless her orders forbid it.",
        ours=True,
        ge=0,
        le=100,
    )
    spared: int = setting(
        "Fiefs kept for the starving",
        "Ground chosen for her passes over this many of the town's easiest fiefs, "
        "unless she woke with no blood left.",
        ours=True,
        ge=0,
        le=10,
    )
