from chronicle.rulebooks.setting import Table, setting


class Ground(Table):
    domain: str = setting("The Background that covers ground", hidden=True)
    rent_ranks: tuple[str, ...] = setting(
        "Boons that may be asked as rent", "A storyteller can set another rank as an override."
    )
    domain_gives_rights: bool = setting(
        "Hunting where her Domain lies is never poaching",
        "Otherwise she needs terms there too, unless the register names her.",
        ours=True,
    )
    fief_gives_rights: bool = setting(
        "Holding a fief through the Rounds gives the right to hunt it",
        "Otherwise only the register counts.",
        ours=True,
    )
    domain_needs_recognition: bool = setting(
        "A storyteller recognises Domain before it counts",
        "Dots on ground that the register already gives her never wait.",
        ours=True,
    )
