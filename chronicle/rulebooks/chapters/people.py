from chronicle.rulebooks.setting import Table, setting


class People(Table):
    named: tuple[str, ...] = setting("Backgrounds that are named people")
    grounded: tuple[str, ...] = setting("Backgrounds that are tied to particular ground")
    held: tuple[str, ...] = setting("Backgrounds held by salary, vitae or a Discipline")
    names_per_dot: int = setting(
        "People for each dot", "More may be named, but they carry no weight.", ours=True, ge=1, le=5
    )
    herd: str = setting("The Background that counts vessels", hidden=True)
    herd_sizes: tuple[int, ...] = setting("Vessels in a Herd, from one dot upward")
    least_salary: int = setting(
        "The least salary, in dollars a month",
        "A storyteller may set a lower one on the purse's page.",
        ours=True,
        ge=1,
        le=100_000,
    )
