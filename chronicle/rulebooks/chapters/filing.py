from chronicle.rulebooks.setting import Table, setting

MOST_ACTIONS = 50


class Filing(Table):
    allowance: int = setting(
        "Actions a character may file in a period",
        "A new period starts with this allowance. Staff can change it for a period or a character.",
        ours=True,
        ge=0,
        le=MOST_ACTIONS,
    )
    brought_groups: tuple[str, ...] = setting("Brought to an action, beside Abilities", hidden=True)
