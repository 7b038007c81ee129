from chronicle.rulebooks.setting import Table, setting


class Theft(Table):
    most_waiting: int = setting(
        "Thefts of hers that may wait to be settled",
        "At 0 nobody can steal. The level of the sin is set under The Beast, in Sins.",
        ours=True,
        ge=0,
        le=100,
    )
