from typing import Literal

from pydantic import field_validator

from chronicle.rulebooks.setting import Name, Table, setting


class Step(Table):
    """One page of guided creation. Those named who, flaws, powers and finishing are built in."""

    key: str
    title: str
    allotments: tuple[str, ...] = ()
    # What it adds to the advice that is worked out from the numbers.
    says: str = ""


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
        "Freebies for each further dot", "Empty if none can be bought.", default=None, ge=1, le=50
    )

    @field_validator("dots")
    @classmethod
    def _can_be_placed(cls, dots: tuple[int, ...]) -> tuple[int, ...]:
        if not all(0 <= each <= 50 for each in dots):
            raise ValueError("each number must be from 0 to 50")
        return dots


class Written(Allotment):
    """An allotment for a list whose traits she names herself."""

    examples: tuple[Name, ...] = setting(
        "Suggestions", "Offered as she types, and dealt to quick characters.", default=()
    )
    # With this, the dots are a burden that she may take, and each adds one to that allotment.
    funds: str = setting("Allotment that it adds to", hidden=True, default="")


class Powers(Table):
    """Beginning as a supernatural, with what a transformation gives."""

    allowed: bool = setting(
        "A player may begin as a supernatural", "Once the chronicle has a whole type.", ours=True
    )
    passions: tuple[Name, ...] = setting("Suggested Master Passions", ours=True, min_length=1)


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
    potency: int | None = setting(
        "Potency", "Empty for a new supernatural's.", ours=True, default=None, ge=1, le=10
    )
    further: int = setting(
        "Further Disciplines", "Beyond a new supernatural's.", ours=True, default=0, ge=0, le=40
    )
    clans: tuple[str, ...] = setting("Likely clans", "Empty for any.", ours=True, default=())
    favours: tuple[str, ...] = setting("Favoured traits and lists", ours=True, default=())


class Creation(Table):
    steps: tuple[Step, ...] = setting("Steps", hidden=True)
    attributes: Allotment = setting("Attributes", ours=("karmic",))
    edge: Allotment | None = setting("Edge", ours=True, default=None)
    abilities: Allotment = setting("Abilities", ours=("karmic",))
    disciplines: Allotment | None = setting("Disciplines", default=None)
    backgrounds: Allotment | None = setting("Backgrounds and Influence", default=None)
    virtues: Allotment | None = setting("Virtues", default=None)
    lore: Written | None = setting("Backgrounds", ours=True, default=None)
    qualities: Written | None = setting("Positive Qualities", ours=True, default=None)
    languages: Written | None = setting("Languages", ours=True, default=None)
    resources: Written | None = setting("Resources", ours=True, default=None)
    obligations: Written | None = setting(
        "Obligations", "Optional. Each dot gives one more of Resources.", ours=True, default=None
    )
    powers: Powers | None = setting("Beginning as a supernatural", default=None)
    place_every_dot: bool = setting("Every dot must be placed before she is submitted", ours=True)

    freebies_name: str = setting("What freebies are called", min_length=1, max_length=20)
    freebies: int = setting("Freebies to spend", ours=("karmic",), ge=0, le=200)
    out_of_clan: bool = setting("Freebies can buy Disciplines out of clan", ours=True)
    generation_most: int = setting("Most dots of Generation", ge=0, le=9)
    generation_by_freebies: bool = setting("Freebies can buy Generation", ours=True)

    humanity_from: tuple[str, ...] = setting("Virtues that make Humanity", hidden=True)
    humanity_divisor: int = setting(
        "Humanity is Conscience plus Self-Control, divided by", "Rounded up.", ge=1, le=4
    )
    humanity_price: int | None = setting(
        "Freebies for a dot of Humanity", "Empty if none can be bought.", default=None, ge=1, le=50
    )
    willpower_from: str = setting("Virtue that makes Willpower", hidden=True)
    willpower_by_generation: dict[int, int] = setting(
        "Opening Willpower, by generation", "Without this table it equals Courage.", default={}
    )
    willpower_price: int | None = setting(
        "Freebies for a dot of Willpower", "Empty if none can be bought.", default=None, ge=1, le=50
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
        "Rating that allows a specialty",
        "At creation and afterwards.",
        ours=("live", "karmic"),
        ge=1,
        le=10,
    )
    specialty_price: int = setting(
        "Freebies for a specialty", ours=("table", "karmic"), ge=0, le=50
    )
    specialties_free: int = setting(
        "Specialties before that price is paid", ours=True, default=0, ge=0, le=20
    )

    needs_predator_type: bool = setting("She must choose a predator type", ours=("live",))
    paths: bool = setting("She may begin on a Path", ours=True)
    opening_blood: Literal["die", "full"] = setting(
        "Opening blood", "One ten-sided die, or a full pool.", ours=("live",)
    )
    templates: dict[str, Template] = setting("Templates for storyteller characters", ours=True)

    @property
    def allotments(self) -> dict[str, Allotment]:
        """Those that this rulebook has, in the order of its steps."""
        return {name: getattr(self, name) for step in self.steps for name in step.allotments}

    def step_of(self, allotment: str) -> str:
        return next(step.key for step in self.steps if allotment in step.allotments)

    @field_validator("disciplines", "backgrounds", "virtues", mode="before")
    @classmethod
    def _cleared(cls, allotment: object) -> object:
        return allotment or None

    @field_validator("willpower_by_generation")
    @classmethod
    def _is_a_rating(cls, table: dict[int, int]) -> dict[int, int]:
        if not all(1 <= each <= 20 for each in table.values()):
            raise ValueError("opening Willpower must be from 1 to 20")
        return table
