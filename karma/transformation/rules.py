"""A transformation as parts that are revealed in any order, and a share of a story reward."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from chronicle.figures import counted
from chronicle.rulebooks.chapters.supernatural import Level, Supernatural
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import Sheet, TraitKey, cap
from sheets.supernatural import rules as supernatural
from sheets.supernatural.rules import LEVELS, PASSION, POTENCY

Traits = Mapping[TraitKey, int]

# Parts are stored by these names. A Discipline's is "Basic: Night Eyes".
TYPE, POWER, MASTER_PASSION, CHOICES = "Type", "Potency", "Master Passion", "Her own choices"


@dataclass(frozen=True)
class Progress:
    type_name: str
    passion: str
    planned: tuple[str, ...]
    revealed: tuple[str, ...] = ()
    # Those of her type's Disciplines that were on her sheet before they were revealed.
    doubled: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        return (TYPE, POWER, MASTER_PASSION, *self.planned, CHOICES)

    @property
    def hidden(self) -> tuple[str, ...]:
        return tuple(part for part in self.parts if part not in self.revealed)


@dataclass(frozen=True)
class Choice:
    level: Level
    count: int
    among: tuple[str, ...]


def rules_of(book: Rulebook) -> Supernatural:
    assert book.supernatural
    return book.supernatural


def part_for(level: Level, name: str) -> str:
    return f"{level}: {name}"


def names_at(level: Level, parts: Iterable[str]) -> list[str]:
    prefix = part_for(level, "")
    return [part.removeprefix(prefix) for part in parts if part.startswith(prefix)]


def trait_of(book: Rulebook, part: str) -> TraitKey | None:
    """Where a Discipline goes on the sheet. None for any other part."""
    groups = rules_of(book).groups
    return next(((groups[lv], name) for lv in LEVELS for name in names_at(lv, [part])), None)


def has(traits: Traits, key: TraitKey) -> bool:
    """Staff type Disciplines onto a sheet, in whatever capitals."""
    return any((group, name.casefold()) == (key[0], key[1].casefold()) for group, name in traits)


def plan(book: Rulebook, type_name: str, passion: str) -> Progress:
    granted, groups = supernatural.grant(book, type_name, passion, (), ()), rules_of(book).groups
    planned = (part_for(lv, name) for lv in LEVELS for key, name in granted if key == groups[lv])
    return Progress(type_name, passion, tuple(planned))


def faults_of_plan(book: Rulebook, type_name: str, passion: str) -> list[str]:
    # Her own choices come later, so any that are legal stand in for them.
    basic, advanced = (
        supernatural.choices(book, type_name, lv)[: supernatural.to_choose(book, type_name, lv)]
        for lv in LEVELS
    )
    if found := supernatural.faults(book, type_name, passion, basic, advanced):
        return found
    if lacks := rules_of(book).lacks(type_name):
        return [f"{type_name} needs {lacks} among its Disciplines. Add them in the house rules."]
    return []


def faults_of_step(progress: Progress, parts: Sequence[str]) -> list[str]:
    if stale := [part for part in parts if part not in progress.hidden]:
        return [f"“{stale[0]}” is no longer waiting to be revealed. Reload the page."]
    if CHOICES in parts and TYPE not in (*progress.revealed, *parts):
        return [
            "The list that she chooses from would give her type away. "
            "Reveal the type with it, or choose for her."
        ]
    return []


def step(
    book: Rulebook, progress: Progress, traits: Traits, parts: Sequence[str]
) -> tuple[Progress, dict[TraitKey, int]]:
    """How far she has come once these parts are revealed, and the ratings that they set."""
    gains, doubled = {}, list(progress.doubled)
    parts = [part for part in progress.hidden if part in parts]
    if POWER in parts:
        gains[POTENCY] = max(traits.get(POTENCY, 0), rules_of(book).potency)
    if MASTER_PASSION in parts and not has(traits, (PASSION, progress.passion)):
        gains[PASSION, progress.passion] = 1
    for part in parts:
        if key := trait_of(book, part):
            if has(traits, key):
                doubled.append(part)
            else:
                gains[key] = 1
    return replace(progress, revealed=(*progress.revealed, *parts), doubled=tuple(doubled)), gains


def owed(book: Rulebook, progress: Progress, traits: Traits) -> list[Choice]:
    """What she has still to choose. It is never more than there is to choose from."""
    rules, found = rules_of(book), []
    for level, usual in zip(LEVELS, (rules.basic_choices, rules.advanced_choices), strict=True):
        planned = names_at(level, progress.planned)
        among = tuple(
            name
            for name in supernatural.choices(book, progress.type_name, level)
            if name not in planned and not has(traits, (rules.groups[level], name))
        )
        instead = len(names_at(level, progress.doubled)) if rules.choose_instead else 0
        # What an earlier plan revealed stays hers, and takes the place of a choice.
        strays = [name for name in names_at(level, progress.revealed) if name not in planned]
        left = usual + instead - len(strays) - len(names_at(level, progress.chosen))
        if (count := min(left, len(among))) > 0:
            found.append(Choice(level, count, among))
    return found


def faults_of_picks(choices: Sequence[Choice], picks: Mapping[Level, Sequence[str]]) -> list[str]:
    found, offered = [], {choice.level: choice for choice in choices}
    for level in LEVELS:
        choice, names = offered.get(level, Choice(level, 0, ())), set(picks.get(level, ()))
        if others := sorted(names - set(choice.among)):
            found.append(f"{others[0]} is not among the {level} Disciplines open to her.")
        elif len(names) != choice.count:
            found.append(f"Choose {in_words(choice)}, not {len(names)}.")
    return found


def in_words(choice: Choice) -> str:
    return counted(choice.count, f"{choice.level} Discipline")


@dataclass(frozen=True)
class Portion:
    """What one character takes from a story reward."""

    potency: int = 0
    elder: tuple[str, ...] = ()
    respect: bool = False
    notoriety: bool = False


def elder_open_to(book: Rulebook, traits: Traits) -> list[str]:
    group = rules_of(book).groups["Elder"]
    return [n for n in supernatural.choices(book, "", "Elder") if not has(traits, (group, n))]


def notoriety_of(book: Rulebook) -> TraitKey:
    return rules_of(book).notoriety_group, rules_of(book).notoriety


def gains_of(book: Rulebook, sheet: Sheet, portion: Portion) -> dict[TraitKey, int]:
    gains = {(rules_of(book).groups["Elder"], name): 1 for name in portion.elder}
    if portion.potency:
        gains[POTENCY] = sheet.traits.get(POTENCY, 0) + portion.potency
    if portion.notoriety:
        held = sheet.traits.get(key := notoriety_of(book), 0)
        most = cap(book, book.group[key[0]], sheet.generation)
        gains[key] = held if most is not None and held >= most else held + 1
    return gains


def departures_of(book: Rulebook, who: str, sheet: Sheet, portion: Portion) -> list[str]:
    """What a storyteller may still do, as an override."""
    found = []
    if not sheet.vampire and (portion.potency or portion.elder):
        found.append(f"{who} is mortal, and such power is for the supernatural.")
    after = sheet.traits.get(POTENCY, 0) + portion.potency
    most = cap(book, book.group[POTENCY[0]], sheet.generation)
    if portion.potency and most is not None and after > most:
        found.append(f"{who} would have Potency {after}, and the limit is {most}.")
    return found
