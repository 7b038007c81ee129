from typing import Literal

from chronicle.rulebooks.setting import Table, setting

TABLE = ("table",)


class Diablerie(Table):
    humanity: int = setting(
        "Humanity lost for the attempt", "A follower of a Path loses none.", ours=TABLE, ge=0, le=5
    )
    contest: Literal["challenges", "dice"] = setting(
        "How the soul is fought for",
        "By Physical challenges for health and then the soul, or by Strength rolls that add up.",
        ours=TABLE,
    )
    stamina_traits: tuple[str, ...] = setting(
        "Traits with which a victim defends her health", ours=True
    )
    soul_traits: int = setting("Traits that the soul adds to its defence", ge=0, le=20)
    difficulty: int = setting("Difficulty of the Strength rolls", ours=True, ge=2, le=10)
    successes: int = setting("Successes that those rolls must reach", ours=True, ge=1, le=50)
    failure_destroys: bool = setting("The victim is destroyed if her soul holds", ours=TABLE)
    generations: int = setting(
        "Generations gained from a victim of lower generation",
        "None, wherever generation is fixed at creation.",
        ge=0,
        le=5,
    )
    spoils: bool = setting("There are tests for a prize and a price", ours=TABLE)
    ability_points: int = setting("Points of the victim's Abilities on a tie", ge=1, le=5)
    tier_tops: tuple[int, ...] = setting(
        "The last dot of each tier that can be taken", "Basic, Intermediate and Advanced."
    )
    studied: tuple[str, ...] = setting(
        "Disciplines that are never taken", "With texts, she may study them afterwards."
    )
    taint_nights: int = setting("Nights that her aura stays tainted", ours=True, ge=1, le=36500)
