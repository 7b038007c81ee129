"""Opening and closing the record of an ending, whichever act ends her or brings her back."""

from chronicle.journal.writing import OpenEntry
from sheets.endings.models import Ending
from sheets.endings.reading import standing_ending
from sheets.models import Character


def record_ending(entry: OpenEntry, character: Character) -> Ending:
    if found := entry.find(Ending, character=character, standing=True):
        return found[0]
    night = entry.chronicle.night
    return entry.create(Ending(character=character, outcome=character.state, night=night))


def set_aside(entry: OpenEntry, character: Character) -> None:
    """What she gave up stays given up. Only reversing the ending restores it."""
    entry.rely_on_value(character, "state")
    entry.set(character, "announced", False)
    if found := standing_ending(character).first():
        ending = entry.load(found)
        entry.set(ending, "standing", False)
        entry.record.override |= ending.carried > 0
