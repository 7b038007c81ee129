"""What check-in does to a sheet."""

from chronicle.rulebooks.chapters.games import Games


def hunts_at_the_door(rules: Games, *, hunting: bool) -> bool:
    return rules.blood == "one hunt" and hunting


def blood_at_the_door(rules: Games, most: int) -> int:
    """Where she does not hunt. `most` is what her generation can hold."""
    return most if rules.blood == "full" else min(rules.fixed_blood, most)


def willpower_regained(rules: Games, held: int, permanent: int) -> int:
    return max(min(rules.willpower, permanent - held), 0)
