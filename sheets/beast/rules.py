"""What a Virtue is tested against, and which sins are tested at all."""

from dataclasses import dataclass

from chronicle.dice.rules import in_range
from chronicle.dice.throws import Throw
from chronicle.figures import Part, total
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import rating
from sheets.rolls.rules import Plan, Standing, capped, rating_tonight

RAGE, FEAR, SIN = "rage", "fear", "sin"


@dataclass(frozen=True)
class VirtueTest:
    virtue: str
    # With throws, the plan's dice are her Traits and its difficulty the Traits against her.
    plan: Plan
    thrown: bool
    tie_passes: bool
    successes: int
    takes_willpower: bool

    def passes(self, throw: Throw) -> bool:
        return throw == Throw.WIN or (throw == Throw.TIE and self.tie_passes)


def virtue_for(peril: str, tied: str = "") -> str:
    if peril == SIN:
        return "Conscience"
    return "Courage" if FEAR in (peril, tied) else "Self-Control"


def hungry_below(book: Rulebook, her: Standing) -> int:
    return book.beast.frenzy.hungry_below - rating(book, her.sheet, "Self-Control").amount


def is_hungry(book: Rulebook, her: Standing) -> bool:
    return her.blood < hungry_below(book, her)


def plan_test(
    book: Rulebook,
    her: Standing,
    peril: str,
    level: int,
    *,
    tied: str = "",
    will: bool = False,
    retest: bool = False,
) -> VirtueTest:
    beast, virtue = book.beast, virtue_for(peril, tied)
    thrown, frenzy = beast.tests == "throws", peril in (RAGE, FEAR)
    dice = rating_tonight(book, her, virtue)
    if retest:
        dice.append(Part("Spent on this retest", -1))
    if peril == SIN:
        against = [Part("The sin", level) if thrown else Part("For any sin", beast.sins.difficulty)]
    else:
        against = [Part("The provocation", level)]
    if peril == RAGE and (temper := beast.frenzy.quick_tempered.get(her.sheet.clan)):
        if her.v5_weakness:
            lost = min(beast.frenzy.v5_dice, max(total(dice), 0))
            dice.append(Part(f"{her.sheet.clan}, V5 weakness", -lost))
        else:
            against.append(Part(her.sheet.clan, temper))
    if frenzy and beast.frenzy.blood_caps_pool:
        dice = capped(dice, her.blood, f"Capped by {her.blood} blood")
    takes_willpower = frenzy and not thrown
    return VirtueTest(
        virtue=virtue,
        plan=Plan(
            tuple(dice),
            tuple(against) if thrown else in_range(against),
            certain=book.rolls.willpower_successes if will and takes_willpower else 0,
        ),
        thrown=thrown,
        tie_passes=peril == SIN or not beast.ties_compare or total(dice) >= total(against),
        successes=beast.frenzy.successes if takes_willpower else 1,
        takes_willpower=takes_willpower,
    )


def may_retest(book: Rulebook, test: VirtueTest, made: int) -> bool:
    return test.thrown and made <= book.beast.retests and test.plan.count > 0


def spared(book: Rulebook, her: Standing, level: int) -> str:
    """Why a sin at this level needs no test. Empty if it needs one."""
    sins, now = book.beast.sins, f"{her.morality} {her.humanity}"
    if not her.humanity:
        return f"At {now} she has nothing left to lose."
    if sins.tested == "at or below Humanity":
        return f"A sin at {level} is above {now}, so it is only noted." * (level > her.humanity)
    conscience = rating(book, her.sheet, "Conscience").amount
    if her.humanity <= sins.callous_at and level > max(conscience, sins.murder):
        return (
            f"At {now} she does not test for petty sins ranked above her "
            f"{her.called('Conscience')} of {conscience}."
        )
    return ""


def own_tenets(her: Standing) -> str:
    """Why a deed that the ladder names is only noted for one who follows a Path."""
    return her.path and f"{her.path} has its own tenets. If this broke one, note that as a sin."


def spared_theft(book: Rulebook, her: Standing) -> str:
    return own_tenets(her) or spared(book, her, book.beast.sins.theft)


def killing_level(book: Rulebook, *, frenzied: bool, planned: bool) -> int:
    sins = book.beast.sins
    if frenzied:
        return sins.frenzied_killing
    return sins.planned_killing if planned else sins.chance_killing


@dataclass(frozen=True)
class Step:
    """A rung of the ladder, as it stands for her."""

    level: int
    sin: str
    spared: str


def ladder(book: Rulebook, her: Standing) -> list[Step]:
    """A Path has tenets of its own, so its rungs go unnamed."""
    return [
        Step(level, "Against her Path" if her.path else rung.sin, spared(book, her, level))
        for level, rung in sorted(book.beast.sins.ladder.items(), reverse=True)
        if 0 < level <= 100
    ]
