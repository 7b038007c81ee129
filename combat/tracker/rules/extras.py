"""Combatants with no sheet: reading "four guards", and giving them figures."""

import re

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.tracker.rules.state import Body
from sheets.characters.rules import TraitKey

MOST_AT_ONCE = 20
NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
COUNTS = {"a": 1, "an": 1, "a dozen": 12} | {word: n for n, word in enumerate(NUMBERS, 1)}
SINGULARS = (
    (r"^people$", "person"),
    (r"children$", "child"),
    (r"men$", "man"),
    (r"(wol|el|hal)ves$", r"\1f"),
    (r"thieves$", "thief"),
    (r"(zomb|rook|hipp)ies$", r"\1ie"),
    (r"([^aeiou])ies$", r"\1y"),
    (r"(ch|sh|ss|x)es$", r"\1"),
    (r"([^s])s$", r"\1"),
)
# An extra's Traits have no adjectives.
UNNAMED = "Trait"


def read(text: str) -> tuple[int, str]:
    """How many, and what each is called."""
    first, rest = re.split(r"(?i)(?<!^a(?= dozen )) |$", text, maxsplit=1)
    count = int(first) if first.isascii() and first.isdigit() else COUNTS.get(first.casefold())
    if count is None:
        count, rest = 1, text
    if not rest:
        raise Refusal("Say who they are, such as “four guards”.")
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Add from 1 to {MOST_AT_ONCE} extras at a time.")
    if count > 1:
        rest = next(
            (re.sub(old, new, rest) for old, new in SINGULARS if re.search(old, rest)), rest
        )
    return count, rest[0].upper() + rest[1:]


def kind_for(book: Rulebook, name: str) -> str:
    words = name.casefold()
    kinds = book.fights.extras
    return next((kind for kind in kinds if kind.casefold() in words), next(iter(kinds)))


def place_of(book: Rulebook, name: str) -> TraitKey | None:
    """Where a rating goes, given a trait's name or a group's title."""
    for group in book.groups:
        if found := [each for each in group.names if each.casefold() == name.casefold()]:
            return group.key, found[0]
        if group.style == "named" and group.title.casefold() == name.casefold():
            return group.key, UNNAMED
    return None


def body_for(book: Rulebook, kind: str) -> Body:
    if kind not in book.fights.extras:
        raise Refusal("The rulebook has no such kind of extra. Choose another.")
    extra = book.fights.extras[kind]
    body = Body(kind="vampire" if extra.vampire else "mortal")
    for name, rating in extra.traits.items():
        if rating and (place := place_of(book, name)):
            body.traits.setdefault(place[0], {})[place[1]] = rating
    body.blood = body.most_blood(book)
    body.willpower = body.most_willpower(book)
    body.status = sum(body.traits.get("status", {}).values())
    return body
