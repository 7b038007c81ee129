"""What a Luminary gains on becoming supernatural, whether at creation or in play."""

from collections.abc import Iterator, Sequence

from chronicle.figures import counted
from chronicle.rulebooks.chapters.supernatural import Level
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import TraitKey

POTENCY: TraitKey = ("potency", "Potency")
PASSION = "passion"
LONGEST_PASSION = 60
# The levels that come with a type. Elder Disciplines are only ever story rewards.
LEVELS: tuple[Level, ...] = ("Basic", "Advanced")


def common(book: Rulebook, type_name: str, level: Level) -> tuple[str, ...]:
    """The Disciplines that all of this type have."""
    if not book.supernatural or not (its := book.supernatural.types.get(type_name)):
        return ()
    return {"Basic": its.basic, "Advanced": its.advanced}.get(level, ())


def choices(book: Rulebook, type_name: str, level: Level) -> tuple[str, ...]:
    """The Disciplines of this level that she may choose: any that her type does not give."""
    known = book.supernatural.disciplines if book.supernatural else {}
    given = common(book, type_name, level)
    names = (name for name, its in known.items() if its.level == level and name not in given)
    return tuple(sorted(names, key=str.casefold))


def to_choose(book: Rulebook, type_name: str, level: Level) -> int:
    """How many she chooses: fewer than usual where the chronicle has too few to offer."""
    if not (rules := book.supernatural):
        return 0
    usual = {"Basic": rules.basic_choices, "Advanced": rules.advanced_choices}.get(level, 0)
    return min(usual, len(choices(book, type_name, level)))


def grant(
    book: Rulebook, type_name: str, passion: str, basic: Sequence[str], advanced: Sequence[str]
) -> dict[TraitKey, int]:
    """The traits that she gains. It judges nothing: `faults` does."""
    if not (rules := book.supernatural):
        return {}
    traits = {POTENCY: rules.potency}
    if passion:
        traits[PASSION, passion] = 1
    for level, chosen in zip(LEVELS, (basic, advanced), strict=True):
        for name in (*common(book, type_name, level), *chosen):
            traits[rules.groups[level], name] = 1
    return traits


def faults(
    book: Rulebook, type_name: str, passion: str, basic: Sequence[str], advanced: Sequence[str]
) -> list[str]:
    if not book.supernatural:
        return ["This rulebook has no supernatural types."]
    if not type_name:
        return ["Choose her type."]
    if type_name not in book.supernatural.types:
        return [f"{type_name} is not one of this chronicle's types. Choose another."]
    found = []
    if not passion.strip():
        found.append("She needs a Master Passion.")
    elif len(passion) > LONGEST_PASSION:
        found.append(f"A Master Passion has at most {LONGEST_PASSION} characters. Shorten it.")
    for level, chosen in zip(LEVELS, (basic, advanced), strict=True):
        found += faults_of_choice(book, type_name, level, chosen)
    return found


def faults_of_choice(
    book: Rulebook, type_name: str, level: Level, chosen: Sequence[str]
) -> Iterator[str]:
    offered, wanted = choices(book, type_name, level), to_choose(book, type_name, level)
    for name in dict.fromkeys(chosen):
        if name in common(book, type_name, level):
            yield f"{name} comes with her type already. Choose another."
        elif name not in offered:
            yield f"{name} is not among this chronicle's {level} Disciplines. Choose another."
    if (count := len(set(chosen))) != wanted:
        yield f"She chooses {counted(wanted, f'{level} Discipline')} of her own, not {count}."
