from chronicle.rulebooks.setting import Table, setting


class Campaign(Table):
    first_points: int = setting("Campaign points for winning a game", ours=True, ge=0, le=20)
    second_points: int = setting("Campaign points for second place", ours=True, ge=0, le=20)
    chain_points: int = setting("Campaign points for a whole chain", ours=True, ge=0, le=20)
    most_determination: int = setting(
        "Most Power from Determination",
        "Each point of Determination starts her leader with 1 more Power, up to this.",
        ours=True,
        ge=0,
        le=10,
    )
    arrogance_step: int = setting(
        "Arrogance that costs 1 Power",
        "Her leader starts with 1 less Power for each so many. At 0 it costs nothing.",
        ours=True,
        ge=0,
        le=21,
    )
    favour_at: int = setting(
        "Affinity that earns a clan's favour",
        "The favour is a scheme for her own envelope. At 0 there are none.",
        ours=True,
        ge=0,
        le=21,
    )
