"""What her Disciplines, merits and wounds come to in a challenge."""

from chronicle.rulebooks.chapters.challenges import Challenges, Penalty
from chronicle.rulebooks.schema import Rulebook
from combat.live.rules.state import LiveScene
from combat.tracker.rules.play import Play
from combat.tracker.rules.state import Fighter
from sheets.vitals.rules import worst_level

Live = Play[LiveScene]
# These work only in a turn for which she has paid.
OF_CELERITY = ("alacrity", "swiftness", "rapidity", "legerity", "fleetness")


def rules_of(book: Rulebook) -> Challenges:
    assert book.challenges
    return book.challenges


def knows(book: Rulebook, her: Fighter, name: str) -> bool:
    power = getattr(rules_of(book).powers, name)
    return bool(her.body.rating("disciplines", power.discipline) >= power.level)


def wields(book: Rulebook, scene: LiveScene, her: Fighter, name: str) -> bool:
    return knows(book, her, name) and (name not in OF_CELERITY or her.id in scene.quick)


def celerity(book: Rulebook, her: Fighter) -> int:
    return her.body.rating("disciplines", rules_of(book).powers.alacrity.discipline)


def has_the_bomb(book: Rulebook, scene: LiveScene, her: Fighter, category: str) -> bool:
    return category == "physical" and any(
        wields(book, scene, her, p) for p in ("rapidity", "vigor")
    )


def tie_winner(book: Rulebook, scene: LiveScene, her: Fighter, category: str) -> str:
    """The power by which she wins ties, if she has one."""
    held = [name for name in ("puissance", "fleetness") if wields(book, scene, her, name)]
    return held[0].title() if held and category == "physical" else ""


def is_ambidextrous(book: Rulebook, her: Fighter) -> bool:
    return any(her.body.rating("merits", name) for name in rules_of(book).off_hand.merits)


def wound_penalty(book: Rulebook, scene: LiveScene, her: Fighter) -> tuple[str, Penalty]:
    """The health level that counts against her, and how."""
    penalties, level = rules_of(book).wounds, worst_level(book, her.body.wounds)
    frenzied = her.body.frenzied and book.beast.frenzy.ignores_wounds
    if not level or level.name not in penalties or frenzied or her.id in scene.steeled:
        return "", Penalty()
    name = level.name
    if knows(book, her, "endurance"):
        name = next(each.name for each in book.health if each.name in penalties)
    return name, penalties[name]
