from chronicle.rulebooks.setting import Table, setting


class Rolls(Table):
    difficulty: int = setting("Usual difficulty", ge=2, le=10)
    specialty_from: int = setting(
        "Rating at which a specialty counts",
        "From this rating up, a 10 is two successes.",
        ours=("live",),
        ge=1,
        le=10,
    )
    willpower_successes: int = setting(
        "Successes for a point of Willpower",
        "Declared before the roll. Ones cannot cancel them, and the roll cannot botch.",
        ge=1,
        le=5,
    )
    humanity_caps_virtues: bool = setting("Humanity caps the dice from a Virtue")
    humanity_caps_by_day: bool = setting("Humanity caps every pool by day")
    ones_count_on_damage: bool = setting(
        "Ones count on damage and soak",
        "If not, a 1 on those rolls cancels nothing, and they never botch.",
    )
    soak_disciplines: tuple[str, ...] = setting("Disciplines that add their dots to every soak")
    sure_disciplines: tuple[str, ...] = setting(
        "Disciplines whose dice blood turns into successes",
        "In a pool that they add to by themselves. Ones cannot cancel these successes.",
    )
    sure_blood: int = setting("Blood to turn those dice into successes", ge=1, le=5)
    attribute_groups: tuple[str, ...] = setting("Groups that hold Attributes", hidden=True)
    ability_groups: tuple[str, ...] = setting("Groups that hold Abilities", hidden=True)
    unwounded_groups: tuple[str, ...] = setting("Groups that wounds do not touch", hidden=True)
