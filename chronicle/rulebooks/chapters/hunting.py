from typing import Literal

from chronicle.rulebooks.setting import Name, Table, setting

Manner = Literal["S", "P", "A"]
Letter = Literal["S", "P", "A", "G"]
Blood = Literal["living", "animal", "bagged"]
MANNERS = "S is by charm, P by taking and A on four legs."


class Predator(Table):
    manners: tuple[Manner, ...] = setting("Manners", MANNERS, min_length=1, max_length=3)
    attribute: Name = setting("Attribute")
    ability: Name = setting("Ability")
    blood: Blood = setting("Blood", default="living")
    needs: Literal["nothing", "crowds", "supply", "flock"] = setting(
        "Depends on", "Staff can mark a supply or a flock as interrupted.", default="nothing"
    )


class Reading(Table):
    """How a merit or a flaw reads to prey."""

    letters: tuple[Letter, ...] = setting("Letters", f"{MANNERS} G is all of them.", min_length=1)
    difficulty: int = setting("Difficulty", ge=-5, le=5)
    injury: bool = setting("Only while she has damage", default=False)


class Rider(Table):
    blood: tuple[Blood, ...] = setting(
        "Kinds of blood", "Living, animal or bagged.", default=("living", "animal", "bagged")
    )
    successes_for_one: int = setting("Successes that count as one", default=1, ge=1, le=5)
    percent: int = setting("Percentage of the take that she keeps", default=100, ge=0, le=300)
    remark: str = setting("Noted on the hunt", default="", max_length=120)


class Take(Table):
    base: int = setting("For any successful hunt", ge=0, le=50)
    living: int = setting("For each success on living prey", ge=0, le=20)
    animal: int = setting("For each success on animals", ge=0, le=20)
    bagged: int = setting("For each success on bagged blood", ge=0, le=20)


class Hunting(Table):
    hunts_a_week: int = setting("Hunts a week", ge=1, le=7)
    week_starts: Literal[
        "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
    ] = setting("The week starts on", ours=True)
    second_try: bool = setting(
        "After a failure she may try again the next night",
        "If not, a failure uses up the week's hunt.",
        ours=True,
    )
    botch_complicates: bool = setting("A botch files a complication for staff", ours=True)
    willpower: int = setting("Willpower for hunting in her own manner", "Once a night.", ge=0, le=5)
    lowest: int = setting("Lowest difficulty", ge=2, le=6)
    highest: int = setting("Highest difficulty", ours=True, ge=6, le=10)
    wilderness: int = setting("Difficulty of the wilderness", ours=True, ge=2, le=10)
    wilderness_has_crowds: bool = setting("The wilderness has crowds", ours=True)
    domain: int = setting("Difficulty off for each dot of Domain there", ge=0, le=3)
    fief: int = setting("Difficulty off for holding the fief", ge=0, le=3)
    crowding: int = setting("Difficulty for each other hunter that week", ours=True, ge=0, le=3)
    crowding_most: int = setting("The most that crowding adds", ours=True, ge=0, le=8)
    fief_carries: int = setting(
        "Hunters that a fief carries",
        "Crowding begins with the next. Raise it for a large game.",
        ours=True,
        ge=1,
        le=1000,
    )
    wilderness_carries: int = setting(
        "Hunters that the wilderness carries",
        "Raise it for a game with no town.",
        ours=True,
        ge=1,
        le=1000,
    )
    no_crowds: int = setting(
        "Difficulty for wanting crowds and finding none", ours=True, ge=0, le=5
    )
    interrupted: int = setting(
        "Difficulty for an interrupted supply or flock", ours=True, ge=0, le=5
    )
    merits_most: int = setting("The most that merits take off together", ge=0, le=8)
    costly_blood: int = setting("Blood for a costly Discipline", ge=1, le=5)
    costly_difficulty: int = setting("Difficulty that it can take off", ge=1, le=5)
    costly_most: int = setting("Costly Disciplines in one hunt", ours=True, ge=0, le=6)
    herd_blood: int = setting("Blood a week for each dot of Herd", ours=True, ge=0, le=20)
    take: Take = setting("The take, in blood", ours=True)
    types: dict[Name, Predator] = setting(
        "How each type hunts", "Name each row for its type.", ours=True
    )
    unlisted: Predator = setting("How a type with no row hunts", ours=True)
    free: dict[Name, tuple[Letter, ...]] = setting(
        "Disciplines that cost no blood", f"The manners that each fits. {MANNERS}"
    )
    costly: dict[Name, tuple[Letter, ...]] = setting(
        "Disciplines that cost blood", f"The manners that each fits. {MANNERS} G is all of them."
    )
    merits: dict[Name, Reading] = setting("Merits on the hunt", ours=True)
    flaws: dict[Name, Reading] = setting("Flaws on the hunt", ours=True)
    riders: dict[Name, Rider] = setting("Merits and flaws that change the take", ours=True)
