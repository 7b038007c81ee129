from chronicle.rulebooks.setting import Table, setting


class Equipment(Table):
    access_ratings: tuple[str, ...] = setting(
        "Ratings that meet Access",
        "Any one of these, at the entry's Access or higher, with an account that staff accept.",
        ours=("live",),
    )
    access_by_influence: bool = setting(
        "Influence meets Access", "Only in a sphere that fits the entry.", ours=("live",)
    )
    exotica_cost_a_scene: bool = setting(
        "Exotica cost a scene", "A storyteller confirms that it was played.", ours=("live",)
    )
    heavy_ability: str = setting("Ability for HEAVY items", ours=("live",), max_length=60)
    heavy_rating: int = setting(
        "Rating for HEAVY items", "To buy one or to use one.", ours=("live",), ge=0, le=10
    )
    heavy_specialty: str = setting(
        "Specialty for HEAVY items",
        "Leave it empty to ask for none.",
        ours=("live",),
        max_length=60,
    )
    kit: int = setting(
        "A kit lowers difficulty by", "For the work it suits.", ours=("live",), ge=0, le=5
    )
    workspace: int = setting("A workspace lowers difficulty by", ours=("live",), ge=0, le=5)
    show_figures: bool = setting(
        "Cards show dice figures", "Damage, range, armour and the like.", ours=True
    )
