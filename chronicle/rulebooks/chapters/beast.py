from typing import Literal

from chronicle.rulebooks.setting import Table, setting

LIVE = ("live",)


class Trigger(Table):
    level: int = setting("Difficulty", "In a thrown test, the Traits against her.", ge=1, le=10)
    needs_hunger: bool = setting("Only when she is hungry", default=False)


class Rung(Table):
    sin: str = setting("Sin", min_length=1, max_length=60)
    killing: bool = setting("It is a killing", default=False)


class Frenzy(Table):
    rage: dict[str, Trigger] = setting("What provokes frenzy", "Tests Self-Control.", ours=LIVE)
    fear: dict[str, Trigger] = setting("What provokes Rötschreck", "Tests Courage.", ours=LIVE)
    hungry_below: int = setting(
        "Hunger", "She is hungry with less blood than this minus her Self-Control.", ge=0, le=20
    )
    quick_tempered: dict[str, int] = setting(
        "Clans that frenzy easily", "What each adds to the difficulty.", ours=LIVE
    )
    v5_dice: int = setting(
        "Dice those clans lose instead, with the V5 weakness", ours=True, ge=0, le=5
    )
    blood_caps_pool: bool = setting("The blood she holds caps her dice")
    successes: int = setting(
        "Successes to master the Beast",
        "With dice they add up over several rolls, and each buys a turn.",
        ge=1,
        le=20,
    )
    ignores_wounds: bool = setting("Wounds cost no dice in frenzy")
    steering: int = setting("Willpower to steer one frenzied turn", ours=LIVE, ge=1, le=5)
    leaves_marks: bool = setting("A frenzy may leave a negative trait or a derangement")


class Sins(Table):
    ladder: dict[int, Rung] = setting("The ladder", "The lower, the graver.", ours=LIVE)
    tested: Literal["at or below Humanity", "unless she is callous"] = setting(
        "Which sins are tested"
    )
    callous_at: int = setting(
        "Humanity at which she is callous",
        "Where that rule applies, she no longer tests for sins ranked above her Conscience.",
        ge=0,
        le=10,
    )
    murder: int = setting("Level at which even the callous test", ours=True, ge=0, le=10)
    difficulty: int = setting("Difficulty of the Conscience roll", ge=2, le=10)
    wait: bool = setting(
        "Sins wait for Session's End", "Otherwise she may test at once.", ours=True
    )
    theft: int = setting("Level of theft", "It always waits.", ours=LIVE, ge=1, le=10)
    frenzied_killing: int = setting("Level of any killing in frenzy", ours=True, ge=1, le=10)
    chance_killing: int = setting("Level of an unplanned killing", ours=LIVE, ge=1, le=10)
    planned_killing: int = setting("Level of a planned killing", ours=LIVE, ge=1, le=10)


class Derangements(Table):
    willpower: int = setting("Willpower to resist one", ours=("table",), ge=0, le=5)
    level: int = setting(
        "Usual difficulty to resist", "Staff can set another.", ours=True, ge=1, le=10
    )
    tied: dict[str, Literal["rage", "fear", "none"]] = setting("The frenzy that each brings")
    nights: int = setting("Nights that a temporary one lasts", ours=True, ge=1, le=3650)


class Beast(Table):
    tests: Literal["dice", "throws"] = setting(
        "How Virtues are tested", "With a pool of dice, or by rock, paper, scissors."
    )
    retests: int = setting(
        "Retests of a lost throw", "Each spends a point of the Virtue for the night.", ge=0, le=5
    )
    ties_compare: bool = setting(
        "A tied throw against the Beast compares Traits",
        "She passes if her Virtue is at least the difficulty. Against a sin, a tie always passes.",
        ours=True,
    )
    frenzy: Frenzy = setting("Frenzy and Rötschreck")
    sins: Sins = setting("Sins")
    derangements: Derangements = setting("Derangements")
    negative_groups: tuple[str, ...] = setting("Groups that hold negative traits", hidden=True)
