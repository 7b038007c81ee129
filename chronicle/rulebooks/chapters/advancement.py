from decimal import Decimal
from typing import Literal

from chronicle.rulebooks.setting import Table, setting

Ware = Literal[
    "attribute", "ability", "discipline", "path", "ritual", "combination", "specialty",
    "background", "influence", "status", "virtue", "morality", "willpower", "merit", "flaw",
    "negative", "derangement",
]  # fmt: skip


class Price(Table):
    first: int | None = setting(
        "First dot", "Left empty, it is priced like any other.", default=None, ge=0, le=100
    )
    flat: int = setting("Each dot", default=0, ge=0, le=100)
    times: int = setting("Times the current rating", default=0, ge=0, le=100)


class Tier(Table):
    starts: int = setting("Begins at level", ge=1, le=30)
    price: int = setting("XP for each power", ge=0, le=100)


class Powers(Table):
    names: tuple[str, ...] = setting("Powers, in order")


class Advancement(Table):
    at_once: bool = setting(
        "Approve simple purchases at once",
        "The rulebook's Attributes, Abilities, Virtues and Willpower, clan Disciplines that need "
        "no tutor, and dots already earned.",
        ours=True,
    )
    monthly_cap: Decimal | None = setting(
        "Most XP earned in a month",
        "By the real date on which it was earned. Left empty, there is no cap.",
        ours=True,
        default=None,
        ge=0,
        le=1000,
        decimal_places=2,
    )

    attribute: Price = setting("Attributes")
    ability: Price = setting("Abilities")
    high_ability: int = setting("An Ability is dearer from level", ge=1, le=30)
    high_ability_extra: int = setting("Extra XP for such an Ability", ge=0, le=100)
    virtue: Price = setting("Virtues")
    morality: Price = setting("Humanity or a Path")
    willpower: Price = setting("Willpower")
    background: Price = setting("Backgrounds", ours=("table",))
    influence: Price = setting("Influence", ours=("table",))
    status: Price = setting("Status", "Only where Status is kept in dots.", ours=True)
    backgrounds_are_earned: bool = setting(
        "Backgrounds and Influence are earned, then paid",
        "A storyteller hands over each dot before it can be paid for.",
        ours=("live",),
    )
    court_standing: int = setting(
        "Status needed to grant, cede or lose Status to another", ours=True, ge=0, le=10
    )

    disciplines_by: Literal["rating", "tier"] = setting("Disciplines and paths are priced by")
    clan_discipline: Price = setting("Clan Disciplines", "When priced by rating.")
    other_discipline: Price = setting("Other Disciplines", "When priced by rating.")
    clanless_discipline: Price = setting("A Caitiff's Disciplines", "When priced by rating.")
    path: Price = setting("Secondary paths", "When priced by rating.")
    basic: Tier = setting("Basic powers")
    intermediate: Tier = setting("Intermediate powers")
    advanced: Tier = setting("Advanced powers")
    master: Tier = setting("Master powers", ours=True)
    out_of_clan: int = setting("Extra XP out of clan", "When priced by tier.", ge=0, le=100)
    powers: dict[str, Powers] = setting("The powers of each Discipline", default={})
    power_notes: dict[str, str] = setting(
        "Notes on powers", "How each works in this chronicle, by the power's name.", default={}
    )

    tutors: bool = setting(
        "Disciplines need tutors",
        "Out of clan, one who holds the tier above. At Master, one who holds that level.",
    )
    clanless_teach_themselves: bool = setting(
        "A Caitiff needs a tutor only to begin a Discipline", ours=True
    )
    clan_specific: tuple[str, ...] = setting(
        "Clan-specific Disciplines",
        "The first power of each tier takes one blood from the tutor, a drink toward a bond.",
        ours=True,
    )
    diablerie_tiers: int = setting(
        "Further tiers that diablerie opens without a tutor",
        "At 0 she can finish the tier of the dot she took, and the next tier needs a tutor.",
        ours=True,
        ge=0,
        le=3,
    )
    sorceries: tuple[str, ...] = setting(
        "Disciplines with paths and rituals",
        "No path or ritual can be above her rating in one of these.",
        ours=True,
    )
    ritual: int = setting("XP for each level of a ritual", ours=("table",), ge=0, le=100)
    combination: int = setting("A Combination Discipline", ours=True, ge=0, le=100)

    specialty: Price = setting(
        "Specialties", "Each specialty in one trait counts as a dot.", ours=("table",)
    )
    merit: int = setting("XP for each point of a merit", ours=("table",), ge=0, le=100)
    flaw: int = setting("XP for each point of a flaw bought off", ours=("table",), ge=0, le=100)
    negative: int = setting("Buying off a negative trait", ge=0, le=100)
    derangement: int | None = setting(
        "Buying off a derangement",
        "Left empty, only the story can lift one.",
        ours=True,
        default=None,
        ge=0,
        le=100,
    )

    wares: dict[str, Ware] = setting("Which price each group of traits takes", hidden=True)
