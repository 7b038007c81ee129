from typing import Annotated, Literal

from pydantic import Field

from chronicle.rulebooks.setting import ShortName, Table, setting

Category = Literal["physical", "social", "mental"]


class Deed(Table):
    category: Category = setting("Category")
    ability: str = setting("Ability", default="", max_length=40)
    resisted_with: tuple[ShortName, ...] = setting(
        "Resisted with", "The defender uses the best of these that she has.", default=()
    )
    harm: Literal["none", "bashing", "lethal", "aggravated"] = setting("Damage", default="none")
    levels: int = setting("Levels of damage", default=1, ge=1, le=10)
    fists: bool = setting("Made with bare hands", default=False)
    discipline: str = setting("Discipline", "Only for a power.", default="", max_length=40)
    level: int = setting("Its level", default=1, ge=1, le=10)
    obvious: bool = setting("Obvious", "Alacrity can pre-empt it.", default=True)
    subtle: bool = setting("Subtle", "Status adds nothing to it.", default=False)
    line: Literal["any", "sight", "interaction"] = setting("Needs line of", default="any")
    through_a_scope: bool = setting("A power that works through a scope", default=False)
    in_extra_phases: bool = setting("A power allowed in the extra phases", default=False)


class Movement(Table):
    steps: int = setting("Steps with an action", ge=0, le=10)
    free_steps: int = setting("Steps that cost nothing on ties", ge=0, le=10)
    run_steps: int = setting("Steps in a run", ge=1, le=30)
    run_against: int = setting("Traits that a run is tested against", ours=True, ge=0, le=50)
    run_ability: ShortName = setting("A run is retested with")


class OffHand(Table):
    merits: tuple[ShortName, ...] = setting("Merits that lift the penalty", ours=True)
    main: int = setting("Traits down on the main hand", ours=True, ge=0, le=10)
    off: int = setting("Traits down on the off hand", ours=True, ge=0, le=10)


class Retests(Table):
    counted: int = setting("Counted retests", "The Rule of Four.", ge=0, le=10)
    situational: int = setting("Situational retests on top", ge=0, le=10)
    most: int = setting("The most of all kinds", "Never six.", ge=0, le=20)
    willpower: int = setting("Willpower retests in a challenge", ours=True, ge=0, le=10)
    further_situations: int = setting(
        "Bonus Traits for each further situation", ours=True, ge=0, le=10
    )
    situations: tuple[ShortName, ...] = setting("Situations to offer")
    against_surprise: tuple[ShortName, ...] = setting("What cancels Caught Off Guard")
    overbid_times: int = setting("An overbid needs her opponent's total times", ge=1, le=10)


class Penalty(Table):
    ties: int = setting("Traits down on ties", default=0, ge=0, le=10)
    risks: int = setting("Extra Traits to risk", default=0, ge=0, le=10)
    loses_ties: bool = setting("Loses ties", default=False)


class Power(Table):
    discipline: ShortName = setting("Discipline")
    level: int = setting("Level", ge=1, le=10)


class Powers(Table):
    alacrity: Power = setting("Alacrity: pre-empts")
    swiftness: Power = setting("Swiftness: a further action")
    rapidity: Power = setting("Rapidity: the Bomb")
    legerity: Power = setting("Legerity: one more action")
    fleetness: Power = setting("Fleetness: wins ties")
    prowess: Power = setting("Prowess: lethal fists, and strength renewed")
    might: Power = setting("Might: the final retest")
    vigor: Power = setting("Vigor: the Bomb")
    intensity: Power = setting("Intensity: a bid that cannot be lost")
    puissance: Power = setting("Puissance: wins ties, and a level more of damage")
    endurance: Power = setting("Endurance: penalties stop at the first")
    mettle: Power = setting("Mettle: another Healthy level")
    resilience: Power = setting("Resilience: aggravated to lethal")
    resistance: Power = setting("Resistance: a level less")
    aegis: Power = setting("Aegis: voids a turn's damage")
    majesty: Power = setting("Majesty: must be broken before an attack")


class Challenges(Table):
    deeds: dict[ShortName, Deed] = setting(
        "Actions", "What a character can declare in a round.", ours=True, min_length=1
    )
    movement: Movement = setting("Movement")
    off_hand: OffHand = setting("The off hand")
    retests: Retests = setting("Retests")
    wounds: dict[ShortName, Penalty] = setting(
        "Wound penalties", "By the name of the health level."
    )
    powers: Powers = setting("Powers that the tracker knows")
    celerity_blood: int = setting("Blood for a turn of Celerity", ge=0, le=10)
    ceiling_times: int = setting("Bonuses stop at her generation's Trait limit times", ge=1, le=10)
    mob: int = setting("The most attackers in a mob", ge=1, le=10)
    traits_spent: int = setting("The most Traits that a power can spend", ge=1, le=30)
    spending: dict[ShortName, Annotated[int, Field(ge=1, le=30)]] = setting(
        "Powers with a limit of their own", default={}
    )
    minutes_to_repeat: int = setting(
        "Minutes before a failed Social or Mental challenge is repeated", ge=0, le=60
    )
    breach_is_public: bool = setting(
        "Everyone sees that Status was ignored", "Otherwise only staff do.", ours=True
    )
    notice_ability: ShortName = setting("Noticing a power is retested with")
    majesty_ability: ShortName = setting("Majesty is held and broken with", ours=True)
    fortitude_ability: ShortName = setting("Fortitude's tests are retested with", ours=True)
    strength_traits: tuple[ShortName, ...] = setting("Traits of strength", ours=True)
    stamina_traits: tuple[ShortName, ...] = setting("Traits of stamina", ours=True)
    aegis_willpower: int = setting("Permanent Willpower for Aegis", ge=1, le=10)
    aegis_physical: int = setting("Or permanent Physical Traits", ge=1, le=10)
