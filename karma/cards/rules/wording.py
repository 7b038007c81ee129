"""What a card does, said in one rulebook's own words."""

from chronicle.figures import counted, joined
from chronicle.rulebooks.chapters.cards import CardLevels
from chronicle.rulebooks.schema import Rulebook
from karma.cards.rules.deck import Card
from karma.cards.rules.effects import EFFECTS, SCHOOLS, SORCERIES, UNIVERSAL, Gift
from karma.cards.rules.places import candidates, specialise_from
from sheets.characters.rules import Sheet

USED = " that she used this chapter"


def text_of(book: Rulebook, card: Card) -> str:
    first, *rest = EFFECTS[card]
    if not rest:
        said = _gift(book, first)
    elif first.holding == "new":
        said = "two new Backgrounds, each at 1"
    elif first.used:
        said = f"{_gift(book, first)}, and +1 to another that she has"
    else:
        said = "+1 each to two Backgrounds that she has"
    return f"{said[0].upper()}{said[1:]}."


def one(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOaeio' else 'a'} {noun}"


def noun(book: Rulebook, gift: Gift) -> str:
    """What she chooses. For a specialisation, that is the skill."""
    wiring = book.cards.wiring
    if gift.sphere:
        return book.cards.skills[gift.sphere].called
    return {
        "attribute": wiring.attribute,
        "background": "Background",
        "quality": wiring.quality,
        "language": "language",
        "discipline": "Discipline",
    }.get(gift.what, wiring.skill)


def _gift(book: Rulebook, gift: Gift) -> str:
    wiring, thing = book.cards.wiring, noun(book, gift)
    if gift.name:
        return _named(book, gift)
    match gift.what:
        case "attribute":
            return f"+1 to any one Physical, Social or Mental {thing}"
        case "specialisation":
            least = specialise_from(book)
            rated = f" at {least} or more" if least > 1 else ""
            return f"{one(wiring.specialisation)} in {one(thing)} that she has{rated}"
        case "quality" if book.group[wiring.qualities].style == "points":
            return f"a new {thing} of up to {counted(book.cards.quality_points, 'point')}"
        case "quality" | "language":
            return f"a new {thing}"
        case "discipline":
            levels = book.card_levels
            return _power(gift) if book.supernatural or not levels else _level(levels, gift)
    if gift.holding == "new":
        return f"a new {thing}, at {gift.dots}"
    if gift.used:
        return f"+{gift.dots} to {one(thing)}{USED}"
    if gift.holding == "held":
        return f"+{gift.dots} to {one(thing)} that she has"
    return f"+1 to any {thing}, even one that she lacks"


def _named(book: Rulebook, gift: Gift) -> str:
    keys = candidates(book, Sheet(), gift)
    names = joined([name for _, name in keys], "or") or gift.name
    if keys and book.group[keys[0][0]].style == "named":
        return f"one more {book.cards.wiring.attribute}: {names}"
    return f"+1 {names}"


def _kind(schools: tuple[str, ...]) -> str:
    kinds = {SCHOOLS: "Discipline", SORCERIES: "Sorcery", (UNIVERSAL,): "Universal Discipline"}
    return kinds.get(schools) or f"{schools[0]} Sorcery"


def _power(gift: Gift) -> str:
    if gift.used:
        return f"{one(_kind(gift.basic))}, Basic or Advanced,{USED} and has yet to learn"
    if gift.basic == gift.advanced:
        return f"a new {_kind(gift.basic)}, Basic or Advanced"
    if not gift.basic:
        return "a new Advanced Discipline, of any school"
    return f"a new Discipline: any Basic, or an Advanced {_kind(gift.advanced)}"


def _level(levels: CardLevels, gift: Gift) -> str:
    top = levels.elder_from - 1
    clan = "" if levels.out_of_clan else ", in clan"
    if not gift.basic:
        return f"the next level of a Discipline, if that is {levels.advanced_from} to {top}{clan}"
    if gift.basic != gift.advanced:
        return (
            f"the next level of any Discipline up to {levels.advanced_from - 1}, "
            f"or of a Universal one up to {top}{clan}"
        )
    names = next((its for school, its in levels.schools.items() if gift.basic == (school,)), ())
    which = joined(names, "or") or one(_kind(gift.basic))
    return f"the next level of {which}{USED * gift.used}, up to {top}{clan}"
