"""What challenges take from a sheet until staff refresh it."""

from collections.abc import Mapping

from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from sheets.characters.rules import TraitKey
from sheets.models import Character, Trait

# A kind of condition: a once-a-session renewal that she has used. Its trait is what was renewed.
RENEWED = "renewed"
# Another: a wound held in the extra Healthy level of Fortitude. Its trait is the kind of damage.
METTLE = "mettle"


def set_spent(entry: OpenEntry, character: Character, spent: Mapping[TraitKey, int]) -> None:
    """Set how many of each of these are spent. Those that are not named stay as they are."""
    if not spent:
        return
    named = Trait.objects.filter(character=character, name__in=[name for _, name in spent])
    # Through the entry, so that a second call before the rows are saved sees the first.
    rows = entry.load_all(Trait, named.values_list("pk", flat=True))
    held = {(row.group, row.name): row for row in rows}
    with entry.together():
        for key, count in spent.items():
            if row := held.get(key):
                row.chronicle = entry.chronicle
                entry.set(row, "spent", count)
            elif count:
                raise Refusal(f"{character} has no {key[1]} to spend.")
