"""Everything that a period's outcome depends on, loaded for the rules. It is all secret."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import Sum

from chronicle.models import Chronicle, Period
from chronicle.periods.models import Stage
from salon.actions import reading, rules, telling
from salon.actions.models import Allowance, Bank, Matter, Ruling
from salon.actions.resolution import Contest, Move, Outcome, Rulings, resolve
from salon.actions.rules import Deed, Funded, Funding, Place, Stake
from salon.ledger.reading import reads
from sheets.models import Character, Trait
from sheets.seats.reading import Holder, holders
from sheets.seats.rules import ATTRIBUTES


@dataclass
class Sitting:
    """Each part is loaded when it is first asked for, and once."""

    chronicle: Chronicle
    period: Period | None

    @cached_property
    def holders(self) -> list[Holder]:
        return holders(self.chronicle)

    @cached_property
    def deeds(self) -> list[Deed]:
        if not self.period:
            return []
        filed = reading.filed_in(self.period).select_related("clue__report")
        return [reading.deed_of(action) for action in filed]

    @cached_property
    def stakes(self) -> dict[Place, Stake]:
        stakes = {deed.place: Stake(*deed.place, 0) for deed in self.deeds}
        closed = self.period and self.period.stage != Stage.OPEN
        for each in self.holders:
            place = each.character_id, each.sphere
            stakes[place] = Stake(*place, each.paid, each.earned, level=0 if closed else each.paid)

        def amend(place: Place, **values: Any) -> None:
            stakes[place] = replace(stakes.get(place) or Stake(*place, 0), **values)

        if closed:
            allowed = Allowance.objects.filter(period=self.period)
            for pk, sphere, level in allowed.values_list("character_id", "sphere", "level"):
                amend((pk, sphere), level=level)
        for bank in Bank.objects.filter(chronicle=self.chronicle).exclude(grown=0, attacked=0):
            place = bank.character_id, bank.sphere
            amend(place, grown=bank.grown, attacked=bank.attacked, quiet=bank.quiet)
        return stakes

    @cached_property
    def funding(self) -> Funding:
        """Before any ruling, so a player may see her own part of it."""
        return rules.fund(self.chronicle.book, self.stakes, self.deeds)

    @cached_property
    def rulings(self) -> list[Ruling]:
        return list(reading.rulings_in(self.period)) if self.period else []

    @cached_property
    def outcome(self) -> Outcome:
        def numbers(matter: Matter) -> dict[Place, int]:
            return {(r.character_id, r.sphere): r.number or 0 for r in self._on(matter)}

        rulings = Rulings(
            points={r.action_id or 0: r.number or 0 for r in self._on(Matter.POINTS)},
            moves={place: Move(number) for place, number in numbers(Matter.MOVE).items()},
            grown=numbers(Matter.GROWN),
            attacked=numbers(Matter.ATTACKED),
            chosen=numbers(Matter.SEAT),
        )
        book = self.chronicle.book
        return resolve(book, self.stakes.values(), self.deeds, rulings, self._most_levels())

    @cached_property
    def words(self) -> telling.Words:
        return telling.Words(
            answers={r.action_id or 0: r.words for r in self._on(Matter.ANSWER)},
            notes={(r.character_id, r.sphere): r.words for r in self._on(Matter.NOTE)},
        )

    @cached_property
    def cast(self) -> dict[int, Character]:
        ids: list[int | None] = [pk for pk, _ in self.stakes]
        for deed in self.deeds:
            ids += [deed.target, *((deed.trail.actor, deed.trail.whom) if deed.trail else ())]
        return reading.cast(self.chronicle, ids)

    @cached_property
    def reports(self) -> dict[int, list[telling.Told]]:
        readers = {pk for pk, each in self.cast.items() if reads(self.chronicle, each)}
        told = telling.reports(self.chronicle.book, self.outcome, self.words, readers)
        acted = {each.deed.actor for each in self.outcome.deeds if each.points}
        return {pk: lines for pk, lines in told.items() if pk in acted or not self.cast[pk].is_gone}

    @property
    def unanswered(self) -> list[Funded]:
        book, answers = self.chronicle.book, self.words.answers
        wanted = (each for each in self.outcome.deeds if rules.needs_answer(book, each))
        return [each for each in wanted if each.deed.key not in answers]

    @property
    def undecided(self) -> list[Contest]:
        return [each for each in self.outcome.contests if not each.chosen]

    def _on(self, matter: Matter) -> list[Ruling]:
        return [each for each in self.rulings if each.matter == matter]

    def _most_levels(self) -> dict[int, int] | None:
        if not self.chronicle.book.seats.within_attributes:
            return None
        traits = Trait.objects.filter(chronicle=self.chronicle, group__in=ATTRIBUTES)
        return dict(traits.values_list("character_id").annotate(Sum("rating")))
