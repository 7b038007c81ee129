from chronicle.rulebooks.setting import Table, setting


class Leaning(Table):
    favours: tuple[str, ...] = setting("Favoured traits and lists", ours=True, default=())


class Lineage(Table):
    leader_generation: int = setting(
        "Generation of a clan's leader",
        "Each step below her in a bloodline adds one.",
        ours=True,
        ge=3,
        le=12,
    )
    template: str = setting(
        "Template for an elder's sheet",
        "One of those for storyteller characters. Any other name deals a new character's.",
        ours=True,
        max_length=80,
    )
    dots_per_boon: int = setting("Dots that a boon adds to each list", ours=True, ge=0, le=3)
    leanings: dict[str, Leaning] = setting("What a card's type and attributes favour", ours=True)
