"""What a card becomes in the chronicle."""

from collections.abc import Sequence

from chronicle.rulebooks.chapters.creation import Template
from chronicle.rulebooks.schema import Rulebook
from heritage.cards.rules.kinds import Boon, Person

# For a game whose year is a word, such as "Now".
THIS_CENTURY = 21


def generation_at(book: Rulebook, depth: int) -> int | None:
    """`depth` is 0 for the leader. No elder's blood is thinner than a new character's."""
    if not book.has.generation:
        return None
    return min(book.lineage.leader_generation + depth, book.characters.usual_generation)


def century_of(year: str) -> str:
    """By its hundreds, so that 1300 opens the 14th."""
    century = int(year) // 100 + 1 if year.isdecimal() else THIS_CENTURY
    return f"{century}{'st' if century == THIS_CENTURY else 'th'}"


def concept_of(card: Person, clan: str, year: str) -> str:
    return f"{card.name}, raised among the {clan} in the {century_of(year)} century"


def template_for(
    book: Rulebook, card: Person, boons: Sequence[Boon], generation: int | None
) -> Template:
    rules = book.lineage
    elder = book.creation.templates.get(rules.template, Template())
    leanings = [rules.leanings[each] for each in card.gems if each in rules.leanings]
    more = rules.dots_per_boon * len(boons)
    changes = {
        "kind": "vampire",
        "generation": generation,
        "favours": tuple(dict.fromkeys(name for each in leanings for name in each.favours)),
        "extra": elder.extra + more,
        "disciplines": elder.disciplines and elder.disciplines + more,
        "further": elder.further + more,
    }
    return elder.model_copy(update=changes)
