from typing import Annotated, Literal

from pydantic import Field

from chronicle.rulebooks.setting import ShortName, Table, setting

Small = Annotated[int, Field(ge=0, le=10)]
Kind = Literal[
    "blow",
    "weapon",
    "clinch",
    "hold",
    "tackle",
    "sweep",
    "disarm",
    "bite",
    "feed",
    "stake",
    "shot",
    "bolt",
    "shots",
    "guns",
    "burst",
    "automatic",
    "strafe",
    "fire",
]


class Manoeuvre(Table):
    kind: Kind = setting("Works as", default="blow")
    attribute: ShortName = setting("Attribute", default="Dexterity")
    ability: ShortName = setting("Ability", default="Brawl")
    accuracy: int = setting("Extra dice", default=0, ge=-10, le=20)
    difficulty: int = setting("Difficulty", "For a gun, within its range.", default=6, ge=2, le=10)
    damage: int = setting(
        "Damage", "Added to Strength, or to the weapon's.", default=0, ge=0, le=20
    )
    harm: Literal["none", "bashing", "lethal", "aggravated"] = setting(
        "Kind of damage", "A weapon brings its own.", default="bashing"
    )
    armed: bool = setting("Needs a hand weapon", default=False)
    item: str = setting("Needs this item", default="", max_length=40)
    discipline: str = setting("Needs this Discipline", default="", max_length=40)
    level: int = setting("At level", default=1, ge=1, le=10)
    living_only: bool = setting("Does nothing to Kindred", default=False)
    leaves: str = setting("Leaves this condition", default="", max_length=40)


class Defence(Table):
    attribute: ShortName = setting("Attribute", default="Dexterity")
    ability: ShortName = setting("Ability")
    difficulty: int = setting("Difficulty", default=6, ge=2, le=10)
    armed: bool = setting("Needs a hand weapon", default=False)
    at_range: bool = setting("Works against a ranged attack", default=False)


class Ladder(Table):
    free: int = setting("Actions that cost nothing", ours=True, ge=1, le=5)
    dice: int = setting("Dice lost for each further one", ours=True, ge=0, le=5)
    difficulty: int = setting("Difficulty for each further one", ours=True, ge=0, le=5)
    barred_at: int = setting("No action is tried at difficulty", ge=3, le=11)
    attacks: int = setting("Attacks in a turn", ge=1, le=5)


class CalledShot(Table):
    difficulty: int = setting("Difficulty", ge=0, le=8)
    damage: int = setting("Extra damage", default=0, ge=0, le=10)
    lethal: bool = setting("A bullet there is lethal to Kindred", default=False)


class Shooting(Table):
    close_yards: int = setting("Point blank, in yards", ge=0, le=20)
    close: int = setting("Difficulty at point blank", ge=-8, le=0)
    far_times: int = setting("A gun reaches its range times", ge=1, le=10)
    far: int = setting("Difficulty past its range", ge=0, le=8)
    usual_yards: int = setting("Yards, until someone says", ours=True, ge=0, le=1000)
    dodging: int = setting("Difficulty to dodge gunfire", "Celerity lifts it.", ge=0, le=8)
    dodging_a_strafe: int = setting("And to dodge a strafe", ge=0, le=8)
    burst: int = setting("Rounds in a burst", ge=1, le=20)
    further_dice: int = setting("Dice for each further round", ours=True, ge=0, le=5)
    further_difficulty: int = setting("Difficulty for each further round", ours=True, ge=0, le=5)
    scope: int = setting("Dice for aiming with a scope", ge=0, le=10)
    returning: int = setting("Firing from cover is easier than hitting it by", ge=0, le=8)


class Fire(Table):
    levels: int = setting("Levels from a weapon of fire", ours=True, ge=1, le=10)
    soak: int = setting("Difficulty to soak them", ours=True, ge=2, le=10)
    thrown: tuple[ShortName, ...] = setting("Those that are thrown, and so used up", ours=True)
    rounds: tuple[ShortName, ...] = setting("Those that need a gun", ours=True)
    ability: ShortName = setting("The others are fired with", ours=True)
    seen: int = setting("Rötschreck for seeing it", ours=True, ge=2, le=10)
    burned: int = setting("Rötschreck for being burned", ge=2, le=10)


class Combat(Table):
    each_round: bool = setting("Initiative is rolled every round", ours=True)
    ladder: Ladder = setting("The ladder")
    outnumbered: int = setting("The most difficulty for being outnumbered", ge=0, le=8)
    manoeuvres: dict[ShortName, Manoeuvre] = setting("Manoeuvres", min_length=1)
    defences: dict[ShortName, Defence] = setting("Defences")
    called_shots: dict[ShortName, CalledShot] = setting("Called shots")
    positions: dict[ShortName, Small] = setting("Dice for position")
    cover: dict[ShortName, Small] = setting("Difficulty for cover")
    shooting: Shooting = setting("Shooting")
    fire: Fire = setting("Fire")
    difficulty: int = setting("Difficulty of damage, soak and breaking free", ge=2, le=10)
    tackled: int = setting("Difficulty to keep her feet in a tackle", ge=2, le=10)
    swept: int = setting("And in a sweep", ge=2, le=10)
    off_balance: int = setting("Difficulty in the turn after a tackle", ge=0, le=8)
    feeding: int = setting("Blood that a bite draws in a turn", ge=1, le=20)
    no_kiss: ShortName = setting("The Flaw that has no Kiss")
    stakes: tuple[ShortName, ...] = setting("Hand weapons that stake")
    bows: tuple[ShortName, ...] = setting("Ranged weapons that stake")
    staking: int = setting("Levels that a stake must inflict", ge=1, le=10)
    armour_times: int = setting("Armour breaks at its rating times", ge=1, le=10)
    celerity_blood: int = setting("Blood for a turn of Celerity", ge=0, le=10)
