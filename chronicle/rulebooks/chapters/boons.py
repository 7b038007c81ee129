from chronicle.rulebooks.setting import Table, setting


class Rank(Table):
    value: int = setting("Worth in Traits", "Ranks are ordered and added up by this.", ge=1, le=99)
    costs_status: bool = setting(
        "Breaking it always costs Status", "It waits on the Harpy's home page until she punishes."
    )


class Boons(Table):
    ranks: dict[str, Rank] = setting(
        "Ranks of boon",
        "The worth of a trivial boon and of a blood boon is Nightledger's own.",
        min_length=1,
    )
    called_before_broken: bool = setting(
        "A boon must be called in before it is declared broken", ours=True
    )
    debtor_may_register: bool = setting(
        "A debtor may bring a private boon onto the register", "Its creditor always may.", ours=True
    )
