"""Where on this rulebook's sheet each tarot card lands.

Names are not checked against the sheet's lists, since a house may have dropped one long before
it took up karma. A card whose trait is missing says so when it is dealt.
"""

from typing import Literal, Self

from pydantic import model_validator

from chronicle.rulebooks.setting import Name, Table, setting

Named = Literal[
    "Strength", "Agility", "Intuition", "Logic", "Charisma", "Willpower", "Edge",
    "Perception", "Stealth", "Athletics", "Drive", "Electronics", "Artisan", "Rigging", "Research",
    "Bureaucracy", "Empathy", "Expression", "Persuasion",
]  # fmt: skip
Sphere = Literal["Physical", "Technical", "Social"]
Sorcery = Literal["Astral", "Infernal", "Orphic"]
MAPPED = ("table", "live")


class Skills(Table):
    called: Name = setting("One of them is called")
    groups: tuple[Name, ...] = setting("Whole groups", "By key, such as knowledges.", default=())
    names: tuple[Name, ...] = setting("Single traits", default=())


class Wiring(Table):
    attributes: tuple[str, ...] = setting("Groups of Attributes")
    skills: tuple[str, ...] = setting("Groups of skills")
    # Where else a trait that a card names may be kept.
    others: tuple[str, ...] = setting("Other groups")
    qualities: str = setting("The group of Qualities")
    languages: str = setting("The group of languages")
    # How a language is written there, with {} for its name.
    language: str = setting("A language's name")
    attribute: str = setting("The word for an Attribute")
    skill: str = setting("The word for a skill")
    specialisation: str = setting("The word for a specialisation")
    quality: str = setting("The word for a Quality")


class Cards(Table):
    traits: dict[Named, tuple[Name, ...]] = setting(
        "The trait that a card names", "Given several, she chooses one.", ours=MAPPED
    )
    skills: dict[Sphere, Skills] = setting("The skills of each suit", ours=MAPPED)
    starts_skills: bool = setting(
        "A card for a named skill, or one that she used, can give its first dot", ours=True
    )
    specialise_from: int | None = setting(
        "The rating that a skill needs for a card's specialisation",
        "Left empty, it is the same as for a new character's.",
        ours=True,
        default=None,
        ge=1,
        le=30,
    )
    own_backgrounds: bool = setting(
        "She may name a new Background herself",
        "Otherwise she chooses from the rulebook's list.",
        ours=True,
    )
    quality_points: int = setting(
        "The most that a Quality from a card is worth",
        "Where Qualities are merits, with points.",
        ours=True,
        ge=1,
        le=30,
    )
    refund_on_leaving: bool = setting(
        "A card's tokens come back if she leaves play before applying it", ours=True
    )
    wiring: Wiring = setting("Wiring", hidden=True)


class CardLevels(Table):
    """For a sheet that rates its Disciplines, where a card gives the next level."""

    advanced_from: int = setting("A card's Advanced begins at level", ours=True, ge=2, le=30)
    elder_from: int = setting(
        "Elder begins at level", "No card gives these levels.", ours=True, ge=3, le=31
    )
    schools: dict[Sorcery, tuple[Name, ...]] = setting(
        "The Disciplines of each Sorcery", "Every other is Universal.", ours=True
    )
    out_of_clan: bool = setting(
        "A card can teach a Discipline out of clan", "It never needs a tutor.", ours=True
    )

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.elder_from <= self.advanced_from:
            raise ValueError("Elder must begin at a higher level than Advanced")
        names = [name for each in self.schools.values() for name in each]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{twice[0]} is listed twice, and a Discipline has one school")
        return self
