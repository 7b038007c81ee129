from collections import Counter

from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from sheets.conditions.services import holding_tonight
from sheets.models import Character, Condition
from sheets.spent.services import METTLE


def check_reversal(entry: OpenEntry) -> None:
    """Mettle is one level, so an old wound cannot come back to it beside a new one."""
    wounded = [c.character_id for c in entry.changed(Condition) if c.kind == METTLE and c.active]
    if not wounded:
        return
    wounds = holding_tonight(entry.chronicle).filter(kind=METTLE, character__in=wounded)
    counts = Counter(wounds.values_list("character_id", flat=True))
    for character in entry.load_all(Character, counts):
        if counts[character.pk] > 1:
            raise Refusal(
                f"{character} has taken another wound in her Mettle level since. "
                "Reverse that first."
            )
