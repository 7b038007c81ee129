"""Tutors, and doing without one."""

from chronicle.journal.writing import OpenEntry
from sheets.models import Character, Trait
from sheets.purchases.models import Insight


def learned_by_diablerie(entry: OpenEntry, character: Character, discipline: str) -> None:
    """Spare her a tutor up to the next tier. Call it once the stolen dot is on her sheet."""
    held = Trait.objects.filter(character=character, group="disciplines", name=discipline).first()
    level = max(held.rating if held else 0, 1)
    entry.create(Insight(character=character, discipline=discipline, level=level))
