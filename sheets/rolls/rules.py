"""The pool for any roll from the sheet."""

from dataclasses import dataclass, field, replace

from chronicle.dice.rules import Odds, in_range, odds
from chronicle.figures import Part, total
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import HUMANITY, Sheet, pool, rating
from sheets.vitals.rules import Wounds, worst_level

SUCCESS, PAIN = "success", "pain"  # what a point of Willpower can buy
SOAK, DAMAGE = "soak", "damage"  # the kinds of roll, beside an ordinary one
SPEND, PAID = "spend", "paid"  # blood for a Discipline: now, or earlier this turn
NO_RATING = "-"  # a gun's damage, or a soak with armour alone


@dataclass(frozen=True)
class Standing:
    """Her sheet as it is tonight."""

    sheet: Sheet = field(default_factory=Sheet)
    blood: int = 0
    willpower: int = 0
    path: str = ""
    v5_weakness: bool = False
    frenzied: bool = False
    # Passing changes to her ratings. Each part's kind is the name of the rating.
    changes: tuple[Part, ...] = ()

    @property
    def humanity(self) -> int:
        return self.sheet.traits.get(HUMANITY, 0)

    @property
    def morality(self) -> str:
        return self.path or "Humanity"

    def called(self, name: str) -> str:
        """A Path has its own words for Humanity and Conscience."""
        words = {"Humanity": self.path, "Conscience": "Conviction"} if self.path else {}
        return words.get(name, name)

    def change_to(self, name: str) -> int:
        return total(part for part in self.changes if part.kind == name)


@dataclass(frozen=True)
class Ask:
    first: str
    second: str = ""
    difficulty: int = 6
    specialty: str = ""
    willpower: str = ""
    by_day: bool = False
    tool: str = ""
    kind: str = ""
    # Armour on a soak; the weapon and the attack's spare successes on damage.
    extra: int = 0
    blood: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in (self.first, self.second) if name not in ("", NO_RATING))


@dataclass(frozen=True)
class Plan:
    dice: tuple[Part, ...]
    difficulty: tuple[Part, ...]
    specialty: str = ""
    certain: int = 0
    obstacle: str = ""
    ones_count: bool = True
    # The share of `certain` that Disciplines give, and the blood that this roll pays for it.
    sure: tuple[Part, ...] = ()
    blood: int = 0

    @property
    def from_willpower(self) -> int:
        return self.certain - total(self.sure)

    @property
    def count(self) -> int:
        return max(total(self.dice), 0)

    @property
    def target(self) -> int:
        return total(self.difficulty)

    @property
    def odds(self) -> Odds:
        doubled = bool(self.specialty)
        return odds(
            self.count,
            self.target,
            specialty=doubled,
            certain=self.certain,
            ones_count=self.ones_count,
        )

    @property
    def terms(self) -> str:
        """What she was shown, to be compared when she presses the button."""
        dice = f"{self.count}/{self.target}/{self.certain}/{bool(self.specialty):d}"
        return f"{dice}/{self.ones_count:d}/{self.blood}"


def capped(parts: list[Part], most: int, why: str) -> list[Part]:
    over = total(parts) - most
    return [*parts, Part(why, -over)] if over > 0 else parts


def rating_tonight(book: Rulebook, her: Standing, name: str) -> list[Part]:
    """A rating, with what raises or lowers it for now, and Humanity's cap on a Virtue."""
    held = rating(book, her.sheet, name)
    parts = [replace(held, label=her.called(held.label))]
    parts += [part for part in her.changes if part.kind == name]
    source = book.ratings.get(name)
    if source and not source.name and (title := book.group[source.group].title) != name:
        # Raised Traits join their category before it is divided into dice.
        key = (source.group, "")
        raised = replace(her.sheet, traits={**her.sheet.traits, key: her.change_to(title)})
        if gain := rating(book, raised, name).amount - held.amount:
            parts.append(Part(f"{her.change_to(title):+} {title} Traits for now", gain))
    if book.rolls.humanity_caps_virtues and _is_in(book, name, ("virtues",)):
        return capped(parts, her.humanity, f"Capped by {her.morality} {her.humanity}")
    return parts


def passive_in(book: Rulebook, sheet: Sheet, ask: Ask) -> list[str]:
    """The Disciplines of hers that join this pool by themselves."""
    names = [book.passive_dice.get(ask.first, "")]
    names += book.rolls.soak_disciplines if ask.kind == SOAK else ()
    return [name for name in dict.fromkeys(names) if name and rating(book, sheet, name).amount]


def sure_in(book: Rulebook, sheet: Sheet, ask: Ask) -> tuple[Part, ...]:
    """The dice in this pool that blood can turn into successes."""
    names = [name for name in passive_in(book, sheet, ask) if name in book.rolls.sure_disciplines]
    return tuple(rating(book, sheet, name) for name in names)


def plan_roll(book: Rulebook, her: Standing, ask: Ask, tools: tuple[Part, ...] = ()) -> Plan:
    put = book.words.put
    unwounded = all(_is_in(book, name, book.rolls.unwounded_groups) for name in ask.names)
    sheet = replace(her.sheet, wounds=Wounds()) if unwounded or ask.kind == SOAK else her.sheet
    base = pool(book, sheet, ask.first, ask.second)
    parts = [part for name in ask.names for part in rating_tonight(book, her, name)]
    # A Discipline that she has named is in the pool already.
    parts += [rating(book, sheet, n) for n in passive_in(book, sheet, ask) if n not in ask.names]
    if ask.kind and ask.extra:
        parts.append(Part("Armour" if ask.kind == SOAK else "Weapon and attack", ask.extra))
    sure = sure_in(book, sheet, ask) if ask.blood else ()
    parts += [Part(f"{each.label}, turned into successes", -each.amount) for each in sure]
    blood = book.rolls.sure_blood if ask.blood == SPEND else 0
    level = worst_level(book, sheet.wounds)
    pain = -level.dice if level else 0
    if level and pain:
        parts.append(Part(level.name, level.dice))
    if pain and her.frenzied and book.beast.frenzy.ignores_wounds:
        parts.append(Part("Frenzy ignores wounds", pain))
        pain = 0
    elif pain and ask.willpower == PAIN:
        parts.append(Part(put("Willpower ignores wounds"), pain))
    if ask.by_day and her.sheet.vampire and book.rolls.humanity_caps_by_day:
        parts = capped(parts, her.humanity, f"By day, capped by {her.morality} {her.humanity}")
    tool = [each for each in tools if each.label == ask.tool][:1]
    obstacles = (
        base.obstacle,
        _specialty_obstacle(book, her.sheet, ask),
        f"She no longer has {ask.tool}." if ask.tool and not tool else "",
        put("She has no Willpower left to spend.") if ask.willpower and not her.willpower else "",
        put("No wound costs her dice here. Keep the Willpower.")
        * (ask.willpower == PAIN and not pain),
        "Extra dice are for soak and damage. Choose one, or none."
        * bool(ask.extra and not ask.kind),
        "Blood buys no successes in this pool. Spend none." if ask.blood and not sure else "",
        "Blood covers one soak, so each is paid for." * (ask.blood == PAID and ask.kind == SOAK),
        f"That takes {blood} blood, and she has {her.blood}." if blood > her.blood else "",
        "That leaves her no dice. Choose another pool." if total(parts) < 1 and not sure else "",
    )
    willed = book.rolls.willpower_successes if ask.willpower == SUCCESS else 0
    return Plan(
        tuple(parts),
        in_range([Part("As set", ask.difficulty), *base.difficulty, *tool]),
        specialty=ask.specialty,
        certain=willed + total(sure),
        obstacle=next(filter(None, obstacles), ""),
        ones_count=not ask.kind or book.rolls.ones_count_on_damage,
        sure=sure,
        blood=blood,
    )


def specialties(sheet: Sheet) -> list[str]:
    return sorted(name for group, name in sheet.traits if group == "specialties")


def names_in(book: Rulebook, sheet: Sheet, key: str, *, every: bool) -> list[str]:
    """What she can roll from one group: all that it lists, or only what she has."""
    group = book.group[key]
    if not group.rated:
        return [name for name, at in book.ratings.items() if at.group == key and not at.name]
    held = sorted(name for each, name in sheet.traits if each == key)
    return list(dict.fromkeys([*(group.names if every or group.fixed else ()), *held]))


def _is_in(book: Rulebook, name: str, groups: tuple[str, ...]) -> bool:
    if source := book.ratings.get(name):
        return source.group in groups
    return any(name in book.group[key].names for key in groups if key in book.group)


def _specialty_obstacle(book: Rulebook, sheet: Sheet, ask: Ask) -> str:
    if not ask.specialty:
        return ""
    trait, least = ask.specialty.partition(":")[0].strip(), book.rolls.specialty_from
    if ask.specialty not in specialties(sheet):
        return f"{ask.specialty} is not one of her specialties."
    if trait not in ask.names:
        return f"That specialty counts only when she rolls {trait}."
    if (held := rating(book, sheet, trait).amount) < least:
        return f"A specialty counts from {trait} {least}, and she has {held}. Roll without it."
    return ""
