import sheets.beast.models
import sheets.blood.models
import sheets.creation.models
import sheets.diablerie.models
import sheets.endings.models
import sheets.items.models
import sheets.people.models
import sheets.purchases.models
import sheets.queries.models
import sheets.rolls.models
import sheets.tokens.models  # noqa: F401
from sheets.characters.models import Character, Creature, State
from sheets.conditions.models import Condition
from sheets.coteries.models import Coterie
from sheets.notes.models import Note
from sheets.purse.models import Upkeep
from sheets.traits.models import Trait

__all__ = ["Character", "Condition", "Coterie", "Creature", "Note", "State", "Trait", "Upkeep"]
