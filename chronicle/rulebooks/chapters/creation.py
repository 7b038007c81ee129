from typing import Literal

from pydantic import field_validator

from chronicle.rulebooks.setting import Table, setting


class Allotment(Table):
    """The dots that a new character is given for one part of her sheet."""

    groups: tuple[str, ...] = setting("Lists that it covers", hidden=True)
    # Whether each list has its own share, by priority, or all draw on one.
    ranked: bool = setting("Shared out by priority", hidden=True, default=False)
    dots: tuple[int, ...] = setting(
        "Dots to place", "Where there are priorities, one number for each.", min_length=1
    )
    most_given: int | None = setting(
        "Highest rating before freebies", "Empty for no such limit.", default=None, ge=1, le=10
    )
    most: int | None = setting(
        "Highest rating at creation", "Empty for the usual limit.", default=None, ge=1, le=10
    )
    price: int | None = setting(
        "Freebies for each further dot", "Empty if none can be bought.", ge=1, le=50
    )

    @field_validator("dots")
    @classmethod
    def _can_be_placed(cls, dots: tuple[int, ...]) -> tuple[int, ...]:
        if not all(0 <= each <= 50 for each in dots):
            raise ValueError("each number must be from 0 to 50")
        return dots


class Negatives(Table):
    groups: tuple[str, ...] = setting("Lists of negative traits", hidden=True)
    most: int = setting("Most points of negative traits", ge=0, le=30)
    most_of_a_kind: int = setting("Most negative traits in one category", ge=0, le=30)
    trait: int = setting("Points for a negative trait", ge=0, le=10)
    derangement: int = setting("Points for a derangement", ours=("table",), ge=0, le=10)
    lowered_humanity: int | None = setting(
        "Points for each Humanity given up",
        "Empty if it cannot be lowered.",
        default=None,
        ge=0,
        le=10,
    )


class Template(Table):
    """A kind of storyteller character, dealt from the same allotments as a player's."""

    summary: str = setting("Concept", ours=True, default="", max_length=120)
    kind: Literal["vampire", "ghoul", "mortal"] = setting("Kind", ours=True, default="vampire")
    generation: int | None = setting(
        "Generation", "Empty to deal it as a Background.", ours=True, default=None, ge=3, le=16
    )
    extra: int = setting(
        "Dots added to each list", "Below 0 for the weak.", ours=True, default=0, ge=-5, le=15
    )
    disciplines: int | None = setting(
        "Discipline dots", "Empty for a new character's.", ours=True, default=None, ge=0, le=40
    )
    clans: tuple[str, ...] = setting("Likely clans", "Empty for any.", ours=True, default=())
    favours: tuple[str, ...] = setting("Favoured traits and lists", ours=True, default=())


class Creation(Table):
    attributes: Allotment = setting("Attributes")
    abilities: Allotment = setting("Abilities")
    disciplines: Allotment = setting("Disciplines")
    backgrounds: Allotment = setting("Backgrounds and Influence")
    virtues: Allotment = setting("Virtues")
    place_every_dot: bool = setting("Every dot must be placed before she is submitted", ours=True)

    freebies_name: str = setting("What freebies are called", min_length=1, max_length=20)
    freebies: int = setting("Freebies to spend", ge=0, le=200)
    out_of_clan: bool = setting("Freebies can buy Disciplines out of clan", ours=True)
    generation_most: int = setting("Most dots of Generation", ge=0, le=9)
    generation_by_freebies: bool = setting("Freebies can buy Generation", ours=True)

    humanity_from: tuple[str, ...] = setting("Virtues that make Humanity", hidden=True)
    humanity_divisor: int = setting(
        "Humanity is Conscience plus Self-Control, divided by", "Rounded up.", ge=1, le=4
    )
    humanity_price: int | None = setting(
        "Freebies for a dot of Humanity", "Empty if none can be bought.", ge=1, le=50
    )
    willpower_from: str = setting("Virtue that makes Willpower", hidden=True)
    willpower_by_generation: dict[int, int] = setting(
        "Opening Willpower, by generation", "Without this table it equals Courage.", default={}
    )
    willpower_price: int | None = setting(
        "Freebies for a dot of Willpower", "Empty if none can be bought.", ge=1, le=50
    )

    flaws_paid: int = setting("Most freebies from flaws", ge=0, le=50)
    flaws_most: int | None = setting(
        "Most points of flaws", "Empty for no limit.", default=None, ge=0, le=50
    )
    merits_most: int | None = setting(
        "Most points of merits", "Empty for no limit.", default=None, ge=0, le=50
    )
    negatives: Negatives = setting("Negative traits")

    specialty_groups: tuple[str, ...] = setting("Lists that take specialties", hidden=True)
    specialty_rating: int = setting(
        "Rating that allows a specialty", "At creation and afterwards.", ours=("live",), ge=1, le=10
    )
    specialty_price: int = setting("Freebies for a specialty", ours=("table",), ge=0, le=50)

    needs_predator_type: bool = setting("She must choose a predator type", ours=("live",))
    paths: bool = setting("She may begin on a Path", ours=True)
    opening_blood: Literal["die", "full"] = setting(
        "Opening blood", "One ten-sided die, or a full pool.", ours=("live",)
    )
    templates: dict[str, Template] = setting("Templates for storyteller characters", ours=True)

    @field_validator("willpower_by_generation")
    @classmethod
    def _is_a_rating(cls, table: dict[int, int]) -> dict[int, int]:
        if not all(1 <= each <= 20 for each in table.values()):
            raise ValueError("opening Willpower must be from 1 to 20")
        return table
