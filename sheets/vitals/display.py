"""The panel of blood, Willpower, health and money at the head of a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.safestring import SafeString

from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.reading import may_play, may_tend
from sheets.characters.rules import TraitKey, generation_row, willpower_max
from sheets.models import Character
from sheets.traits.display import marks
from sheets.vitals.rules import DAMAGE, Wounds, boxes, worst_level
from sheets.vitals.services import blood_limit


@dataclass(frozen=True)
class Vitals:
    blood: SafeString
    blood_max: int
    per_turn: int | None
    willpower: SafeString
    willpower_max: int
    track: SafeString
    condition: str
    damage: list[tuple[str, int]]
    may_tend: bool
    may_spend: bool


def vitals(
    reader: Member, character: Character, traits: Mapping[TraitKey, int] | None = None
) -> Vitals:
    """Without her `traits`, Willpower shows only the points that she has."""
    book = reader.chronicle.book
    most = blood_limit(book, character, traits)
    resolve = character.willpower if traits is None else willpower_max(book, traits)
    shape = "drops" if book.has.vitae else "sparks"
    return Vitals(
        blood=marks(character.blood, max(most, character.blood), shape),
        blood_max=most,
        per_turn=generation_row(book, character.generation).per_turn
        if character.is_vampire and book.has.generation
        else None,
        willpower=marks(character.willpower, max(resolve, character.willpower), "squares"),
        willpower_max=resolve,
        track=track(book, character.wounds),
        condition=condition(book, character.wounds),
        damage=[(kind, getattr(character, kind)) for kind in DAMAGE],
        may_tend=may_tend(reader, character) and not character.is_gone,
        may_spend=may_play(reader, character) and not character.is_gone,
    )


def track(book: Rulebook, wounds: Wounds) -> SafeString:
    label = ", ".join(f"{getattr(wounds, kind)} {kind}" for kind in DAMAGE)
    drawn = "".join(f'<i class="{kind}"></i>' for kind in boxes(book, wounds))
    return SafeString(f'<span class="marks track" role="img" aria-label="{label}">{drawn}</span>')


def condition(book: Rulebook, wounds: Wounds) -> str:
    level = worst_level(book, wounds)
    if not level:
        return "Unhurt"
    effect = (
        f"−{-level.dice} {'die' if level.dice == -1 else 'dice'}" if level.dice else level.effect
    )
    return f"{level.name}, {effect}" if effect else level.name
