from sheets.characters.models import Character, Creature, State
from sheets.coteries.models import Coterie
from sheets.notes.models import Note
from sheets.purse.models import Upkeep
from sheets.traits.models import Trait

__all__ = ["Character", "Coterie", "Creature", "Note", "State", "Trait", "Upkeep"]
