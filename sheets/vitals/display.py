"""The panel of blood, Willpower, health and money at the head of a sheet."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.reading import may_play, may_tend
from sheets.characters.rules import generation_row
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


def vitals(reader: Member, character: Character, willpower_max: int) -> Vitals:
    book = reader.chronicle.book
    most = blood_limit(book, character)
    return Vitals(
        blood=marks(character.blood, max(most, character.blood), "drops"),
        blood_max=most,
        per_turn=generation_row(book, character.generation).per_turn
        if character.is_vampire
        else None,
        willpower=marks(character.willpower, max(willpower_max, character.willpower), "squares"),
        willpower_max=willpower_max,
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
