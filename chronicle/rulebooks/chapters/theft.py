from chronicle.rulebooks.setting import Table, setting


class Theft(Table):
    most_waiting: int = setting(
        "Thefts of hers that may wait to be settled",
        "At 0 nobody can steal. Where it is a sin, its level is set under The Beast.",
        ours=True,
        ge=0,
        le=100,
    )
