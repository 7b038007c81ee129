"""A Discipline's tiers and powers, and who may teach them. Pure, like the rules that use it."""

from dataclasses import dataclass
from typing import NamedTuple

from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import Sheet, TraitKey

DISCIPLINES = "disciplines"
TIERS = ("Basic", "Intermediate", "Advanced", "Master")
MASTER = len(TIERS) - 1


class Power(NamedTuple):
    level: int
    tier: str
    name: str
    note: str


@dataclass(frozen=True)
class Lesson:
    """What a purchase asks of a tutor."""

    subject: TraitKey
    # The rating that the tutor must hold, and the same in words.
    level: int
    holding: str
    why: str
    required: bool = True
    blood: bool = False


def _ladder(book: Rulebook) -> list[tuple[int, int]]:
    rules = book.advancement
    tiers = (rules.basic, rules.intermediate, rules.advanced, rules.master)
    return [(tier.starts, tier.price) for tier in tiers]


def tier_of(book: Rulebook, level: int) -> int:
    reached = (tier for tier, (starts, _) in enumerate(_ladder(book)) if starts <= level)
    return max(reached, default=0)


def tier_price(book: Rulebook, level: int) -> int:
    return _ladder(book)[tier_of(book, level)][1]


def power_names(book: Rulebook, discipline: str) -> tuple[str, ...]:
    powers = book.advancement.powers.get(discipline)
    return powers.names if powers else ()


def powers_of(book: Rulebook, discipline: str) -> list[Power]:
    notes = book.advancement.power_notes
    return [
        Power(level, TIERS[tier_of(book, level)], name, notes.get(name, ""))
        for level, name in enumerate(power_names(book, discipline), 1)
    ]


def clan_disciplines(book: Rulebook, sheet: Sheet) -> tuple[str, ...] | None:
    """Empty for a Caitiff. None for the living, and for a clan that the rulebook lacks."""
    clan = book.clans.get(sheet.clan) if sheet.vampire else None
    return clan.disciplines if clan else None


def lesson(book: Rulebook, sheet: Sheet, name: str, level: int, stolen: int) -> Lesson | None:
    """The tutor she needs for this level. `stolen` is the level that she took by diablerie."""
    rules, tier = book.advancement, tier_of(book, level)
    if not rules.tutors:
        return None
    own = clan_disciplines(book, sheet)
    in_clan = name in (own or ())
    opens_tier = level == 1 or tier_of(book, level - 1) != tier
    blood = not in_clan and opens_tier and name in rules.clan_specific
    key = DISCIPLINES, name
    if tier == MASTER:
        why = "A Master power needs a tutor, even in clan."
        return Lesson(key, level, f"{name} {level}", why, blood=blood)
    self_taught = own == () and level > 1 and rules.clanless_teach_themselves
    if in_clan or self_taught or (stolen and tier <= tier_of(book, stolen) + rules.diablerie_tiers):
        return None
    above = max(_ladder(book)[tier + 1][0], level)
    why = f"{name} is out of clan, so it needs a tutor who holds the tier above."
    return Lesson(key, above, f"{TIERS[tier + 1]} {name}", why, blood=blood)


def unfit(wanted: Lesson, tutor: Sheet) -> str:
    """Why she cannot teach it. This gives away her sheet, so the pupil never reads it."""
    if tutor.traits.get(wanted.subject, 0) < wanted.level:
        return f"does not hold {wanted.holding}"
    return "has no Kindred blood to give" if wanted.blood and not tutor.vampire else ""
