from chronicle.rulebooks.setting import Table, setting


class Influence(Table):
    by_hand: bool = setting(
        "Staff judge every action by hand",
        "Nothing banks, rises or falls by itself, and every action needs an answer in words.",
        ours=True,
    )
    points_per_level: int = setting(
        "Points a period for each paid level", "In each sphere.", ours=True, ge=1, le=10
    )
    lend_cost: int = setting("Points that it costs to lend one", ours=True, ge=1, le=10)
    favour_cost: int = setting("Points for each level of a favour", ours=True, ge=1, le=10)
    grow_times: int = setting(
        "Grow bank that earns the next level", "Times her level.", ours=True, ge=1, le=50
    )
    surplus_carries: bool = setting(
        "What is left in a Grow bank stays when she rises", "Otherwise it empties.", ours=True
    )
    fall_times: int = setting(
        "Attack bank that costs a level", "Times her level.", ours=True, ge=1, le=50
    )
    quiet_periods: int = setting(
        "Periods with no attack that clear an attack bank", ours=True, ge=1, le=24
    )
    beat_by: int = setting(
        "Points by which Watch and Trace must beat Conceal",
        "At 0 a tie is enough.",
        ours=True,
        ge=0,
        le=10,
    )
