from decimal import Decimal
from typing import Literal

from chronicle.rulebooks.setting import Table, setting

Outcome = Literal["unconscious", "torpor", "death"]


class Healing(Table):
    blood: int = setting("Blood", ge=0, le=20)
    levels: int = setting("Levels healed for that", ge=1, le=10)
    willpower: int = setting("Willpower", ge=0, le=10)
    rest: bool = setting("Takes a day's rest")
    further_willpower: int = setting(
        "More Willpower for each further level in one day's rest", ours=("live",), ge=0, le=10
    )


class Acting(Table):
    rolled: bool = setting("Healing while acting takes a roll")
    attribute: str = setting("Attribute", min_length=1, max_length=60)
    ability: str = setting("Ability", min_length=1, max_length=60)
    difficulty: int = setting("Difficulty", ge=2, le=10)
    wastes_blood: bool = setting("A failed roll still spends the blood", ours=True)


class Raising(Table):
    traits: tuple[str, ...] = setting(
        "What blood can raise", "Traits by name, or a whole group by its title."
    )
    blood: int = setting("Blood for each point", ge=1, le=10)
    times: int = setting("Ceiling: times her generation's maximum", ge=1, le=5)
    over: int = setting("Ceiling: points above that", ge=0, le=10)


class Blush(Table):
    offered: bool = setting("Blood buys the blush of health")
    base: int = setting("It costs this, less her Humanity", ge=0, le=20)
    merit: str = setting("The Merit that makes it free", ours=True, max_length=60)


class Mortals(Table):
    notice: bool = setting("Low Humanity costs Traits with mortals")
    below: int = setting("She is down one for each Humanity below", ge=0, le=10)
    most: int = setting("The most that she is down", ge=0, le=10)
    on_a_path: int = setting("Down on a Path", "Blood does not offset this.", ge=0, le=10)
    blood: int = setting("Blood to offset one Trait for a scene", ours=True, ge=1, le=10)


class Vessel(Table):
    blood: Decimal = setting("Blood", gt=0, le=100, decimal_places=2)
    person: bool = setting("Draining it is a killing")


class Ghouling(Table):
    blood: int = setting("Blood to make or renew a ghoul", ours=True, ge=1, le=10)
    months: int = setting("Months between renewals", ge=1, le=24)
    warning_nights: int = setting("Nights of warning before one is due", ours=True, ge=0, le=27)


class PastTheTrack(Table):
    bashing: Outcome = setting("Bashing")
    lethal: Outcome = setting("Lethal")
    aggravated: Outcome = setting("Aggravated", "A death always waits for a storyteller.")


class Span(Table):
    count: int = setting("How many", ge=1, le=5000)
    unit: Literal["day", "week", "month", "year"] = setting("Of what")


class Blood(Table):
    bashing: Healing = setting("Healing bashing damage")
    lethal: Healing = setting("Healing lethal damage")
    aggravated: Healing = setting("Healing aggravated damage")
    acting: Acting = setting("Healing while acting")
    raising: Raising = setting("Raising the body for a scene")
    blush: Blush = setting("The blush of health")
    mortals: Mortals = setting("How mortals see her")
    vessels: dict[str, Vessel] = setting("Vessels", "Staff may set the figure for any one body.")
    safe_drink: int = setting("Blood that a person can safely lose", ge=0, le=20)
    carried_nights: int = setting(
        "Nights for which blood usually carries what the vessel did", ours=True, ge=1, le=365
    )
    bond_drinks: int = setting("Drinks, on separate nights, that make a full bond", ge=1, le=10)
    ghouls: Ghouling = setting("Ghouls")
    past_the_track: PastTheTrack = setting("A vampire's damage past a full health track")
    torpor: dict[int, Span] = setting(
        "Length of torpor, by Humanity", "A rating that is not listed goes by the nearest."
    )
    waking_generations: int = setting(
        "Generations lower that blood must be to wake a sleeper", ours=("live",), ge=0, le=13
    )
