"""The health track."""

from dataclasses import dataclass, replace

from chronicle.rulebooks.schema import HealthLevel, Rulebook

DAMAGE = ("bashing", "lethal", "aggravated")  # mildest first


@dataclass(frozen=True, slots=True)
class Wounds:
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    def plus(self, kind: str, levels: int) -> "Wounds":
        return replace(self, **{kind: getattr(self, kind) + levels})


def boxes(book: Rulebook, wounds: Wounds) -> list[str]:
    """What each box of the track holds. The worst damage sorts first."""
    marked = [kind for kind in reversed(DAMAGE) for _ in range(getattr(wounds, kind))]
    return marked + [""] * (len(book.health) - len(marked))


def worst_level(book: Rulebook, wounds: Wounds) -> HealthLevel | None:
    return book.health[min(wounds.total, len(book.health)) - 1] if wounds.total else None


def wound(book: Rulebook, wounds: Wounds, kind: str) -> Wounds:
    """One more level. On a full track, worse damage upgrades the mildest wound."""
    if wounds.total < len(book.health):
        return wounds.plus(kind, 1)
    for milder in DAMAGE[: DAMAGE.index(kind)]:
        if getattr(wounds, milder):
            return wounds.plus(milder, -1).plus(kind, 1)
    return wounds


def risen(book: Rulebook, wounds: Wounds) -> Wounds:
    """Her track on rising from torpor: the mildest wounds are the ones that have closed."""
    for kind in DAMAGE:
        excess = max(wounds.total - book.night.risen_wounds, 0)
        wounds = wounds.plus(kind, -min(excess, getattr(wounds, kind)))
    return wounds


def risen_blood(book: Rulebook, blood: int) -> int:
    return max(blood, book.night.risen_blood)


def rising(book: Rulebook, wounds: Wounds, blood: int) -> str:
    """How she would rise, in words."""
    level = worst_level(book, risen(book, wounds))
    how = f"at {level.name}" if level else "unhurt"
    return f"{how}, with {risen_blood(book, blood)} {book.words.blood}"


@dataclass(frozen=True, slots=True)
class Blow:
    wounds: Wounds
    # "unconscious", "torpor" or "death", when some of it landed past a full track.
    outcome: str = ""


def past_the_track(book: Rulebook, kind: str, *, vampire: bool) -> str:
    if not vampire:
        return "unconscious" if kind == "bashing" else "death"
    outcome: str = getattr(book.blood.past_the_track, kind)
    return outcome


def blow(
    book: Rulebook, wounds: Wounds, kind: str, levels: int, *, vampire: bool, torpid: bool = False
) -> Blow:
    """A sleeper is as far gone as a full track, whatever her wounds."""
    past = torpid or wounds.total + levels > len(book.health)
    for _ in range(levels):
        wounds = wound(book, wounds, kind)
    return Blow(wounds, past_the_track(book, kind, vampire=vampire) if past else "")
