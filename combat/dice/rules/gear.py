"""What she fights with and wears."""

from chronicle.rulebooks.chapters.combat import Combat
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules.state import DiceScene
from combat.tracker.rules.play import Play
from combat.tracker.rules.state import Fighter, Gear

Dice = Play[DiceScene]


def rules_of(book: Rulebook) -> Combat:
    assert book.combat
    return book.combat


def owned(scene: DiceScene, her: Fighter) -> list[Gear]:
    return [*her.body.gear, *scene.footing(her).lent]


def to_hand(scene: DiceScene, her: Fighter) -> list[Gear]:
    away = {*scene.footing(her).dropped, *scene.footing(her).spent}
    return [each for each in owned(scene, her) if each.key not in away]


def with_key(gear: list[Gear], key: str) -> Gear | None:
    return next((each for each in gear if each.key == key), None)


def is_a_hand_weapon(gear: Gear) -> bool:
    return gear.damage is not None and not gear.yards


def is_ranged(gear: Gear) -> bool:
    return gear.damage is not None and bool(gear.yards)


def is_a_restraint(gear: Gear) -> bool:
    return bool(gear.break_difficulty and gear.break_successes)


def in_hand(scene: DiceScene, her: Fighter) -> Gear | None:
    """The weapon that she last used, or else her first."""
    weapons = [each for each in to_hand(scene, her) if each.damage is not None]
    return with_key(weapons, scene.footing(her).wielding) or next(iter(weapons), None)


def armour_on(scene: DiceScene, her: Fighter) -> Gear | None:
    suits, worn = [each for each in owned(scene, her) if each.armour], scene.footing(her).worn
    if worn is None:
        return max(suits, key=lambda each: each.armour or 0, default=None)
    return with_key(suits, worn)


def destroy(scene: DiceScene, her: Fighter, gear: Gear) -> None:
    footing = scene.footing(her)
    her.body.gear = [each for each in her.body.gear if each.key != gear.key]
    footing.lent = [each for each in footing.lent if each.key != gear.key]
    # A spare is not on her back until she puts it on.
    footing.worn = "" if gear.armour else footing.worn


def rounds_in(scene: DiceScene, her: Fighter, gun: Gear) -> int:
    """A gun comes to a fight full, with one in the chamber if it takes one."""
    return scene.footing(her).loaded.get(gun.key, (gun.clip or 1) + gun.chambered)


def reloaded(scene: DiceScene, her: Fighter, gun: Gear) -> int:
    return (gun.clip or 1) + bool(gun.chambered and rounds_in(scene, her, gun))
