"""Drinking from a vessel that has no sheet."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.beast.sins import note_killing
from sheets.blood.reading import CARRIED, spender
from sheets.blood.rules import Draught, draught
from sheets.characters.staff import flag_own
from sheets.conditions.services import begin
from sheets.models import Character
from sheets.vitals.services import blood_limit


@dataclass(frozen=True)
class Meal:
    vessel: str
    points: int
    # Several animals or bags may make one meal. People are taken one at a time.
    count: int = 1
    # Staff's figure for this body, in place of the table's.
    holds: int | None = None
    kills: bool = False
    planned: bool = False
    carried: str = ""
    nights: int = 1


def feed(member: Member, character: Character, meal: Meal) -> Draught:
    title = f"Drank from a vessel: {meal.vessel.lower()}"
    with open_entry(member, "blood.feed", title) as entry:
        character, book = spender(entry, member, character), entry.chronicle.book
        vessel = book.blood.vessels.get(meal.vessel)
        if not character.is_vampire:
            raise Refusal("Only a vampire feeds on the living. A ghoul is given her blood.")
        if not vessel or meal.points < 1:
            raise Refusal("Choose a vessel from the table, and take at least 1 blood.")
        if vessel.person and meal.count > 1:
            raise Refusal("Record people one at a time.")
        if meal.holds is not None:
            if not member.runs_scenes:
                raise Refusal("Only staff set the figure for a body.")
            entry.record.title += f", holding {meal.holds}"
            flag_own(entry, [character])
        holds = (vessel.blood if meal.holds is None else Decimal(meal.holds)) * meal.count
        room = max(blood_limit(book, character) - character.blood, 0)
        taken = draught(holds, meal.points, room=room)
        killing = vessel.person and taken.fatal
        if taken.obstacle:
            raise Refusal(taken.obstacle)
        if killing and not meal.kills:
            raise Refusal(f"Taking all {meal.points} kills. Take less, or say that she kills.")
        if meal.kills and vessel.person and not killing:
            raise Refusal(f"Draining this body to death takes all {int(holds)} blood.")
        if not (room or killing):
            raise Refusal("She is full.")
        entry.add(character, "blood", taken.kept)
        if meal.carried:
            until = entry.chronicle.night + timedelta(days=meal.nights - 1)
            begin(entry, character, CARRIED, f"In the blood: {meal.carried}", until=until)
        if killing:
            entry.record.title += ", to the death"
            note_killing(entry, character, "Drained a vessel to death", planned=meal.planned)
    return taken
