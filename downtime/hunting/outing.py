"""Hunts and Herd takes made within one entry, and saved together."""

from collections.abc import Sequence

from chronicle.dice.rules import read
from chronicle.figures import store_parts
from chronicle.journal.writing import OpenEntry
from downtime.ground.services import note_hunts
from downtime.hunting import rules
from downtime.hunting.models import HerdTake, Hunt
from downtime.hunting.reading import Country
from downtime.hunting.weeks import herd_left
from sheets.models import Character


class Outing:
    """Each hunt crowds the next. Within `entry.together()`, many cost the queries of one.

    The caller has asked `weeks.wait` and the plan's `obstacle`, and ends with `keep`.
    """

    def __init__(self, entry: OpenEntry, country: Country, *, by_order: bool = False) -> None:
        self.entry, self.country, self.by_order = entry, country, by_order
        self.hunts: list[Hunt] = []
        self.takes: list[HerdTake] = []

    def herd(self, character: Character, most: int | None = None) -> int:
        """Take what her Herd has left and she has room for. Returns the blood."""
        book, hunter = self.entry.chronicle.book, self.country.hunter(character)
        blood = min(herd_left(book, hunter.sheet, hunter.week), rules.room(book, hunter))
        if blood := blood if most is None else min(blood, most):
            self.entry.add(character, "blood", blood)
            self.country.count_herd(character.pk, blood)
            night = self.country.night
            self.takes.append(
                HerdTake(character=character, night=night, blood=blood, by_order=self.by_order)
            )
        return blood

    def hunt(
        self,
        character: Character,
        plan: rules.Plan,
        faces: Sequence[int],
        remarks: Sequence[str] = (),
    ) -> Hunt:
        book, result = self.entry.chronicle.book, read(faces, plan.target)
        take = rules.take(book, self.country.hunter(character), plan, result.successes)
        self.entry.add(character, "blood", -plan.cost)
        self.entry.add(character, "blood", take.blood)
        self.entry.add(character, "willpower", take.willpower)
        made = Hunt(
            character=character,
            fief_id=plan.ground.fief_id,
            ground=plan.ground.name,
            night=self.country.night,
            manner=plan.way.manner,
            prey=plan.way.blood,
            own_manner=plan.way.own,
            dice=store_parts(plan.dice),
            difficulty=store_parts(plan.difficulty),
            faces=list(faces),
            successes=result.successes,
            cost=plan.cost,
            take=take.blood,
            working=store_parts(take.parts),
            willpower=take.willpower,
            remarks=[*take.remarks, *remarks],
            poaching=plan.ground.poaching,
            by_order=self.by_order,
            outcome=result.outcome,
            complication=result.botch and book.hunting.botch_complicates,
        )
        self.country.count_hunt(
            character.pk, made.fief_id, made.night, made.successes, made.willpower
        )
        self.hunts.append(made)
        return made

    def keep(self) -> None:
        """Save them, and tell staff who came without the right."""
        self.entry.create_all(self.takes)
        self.entry.create_all(self.hunts)
        fiefs = self.country.fiefs
        where = [(each.character, fiefs[each.fief_id]) for each in self.hunts if each.fief_id]
        note_hunts(self.entry, where, known=self.country.standings)
