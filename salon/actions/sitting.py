"""Everything that a period's outcome depends on, loaded for the rules. It is all secret."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet, Sum

from chronicle.models import Chronicle, Period
from chronicle.periods.models import Stage
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from salon.actions import reading, rules, telling
from salon.actions.models import Action, Allowance, Bank, Matter, Ruling
from salon.actions.resolution import Contest, Move, Outcome, Rulings, resolve
from salon.actions.rules import Deed, Funded, Funding, Place, Stake
from salon.ledger.reading import reads
from sheets.models import Character, Trait
from sheets.seats.reading import Holder, holders, in_scarce_seats
from sheets.seats.rules import ATTRIBUTES


@dataclass
class Sitting:
    """Each part is loaded when it is first asked for, and once."""

    chronicle: Chronicle
    period: Period | None
    # With a character's id, only enough is loaded for her own part of `stakes` and `funding`.
    about: int | None = None
    # With ids, the outcome is whole but for bystanders: anyone who is not one of these, takes no
    # part, and holds only levels whose seats have no limit.
    including: Collection[int] | None = None

    @cached_property
    def holders(self) -> list[Holder]:
        return holders(self.chronicle, among=self._among)

    @cached_property
    def deeds(self) -> list[Deed]:
        if not self.period:
            return []
        filed = _filed_about(self.period.pk, self.about) if self.about else _filed(self.period.pk)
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

        if self.period and closed:
            among = self._among
            period = self.period.pk
            allowed = _allowed(period) if among is None else _allowed_among(period, list(among))
            for pk, sphere, level in allowed:
                amend((pk, sphere), level=level)
        for bank in self._banks:
            place = bank.character_id, bank.sphere
            amend(place, grown=bank.grown, attacked=bank.attacked, quiet=bank.quiet)
        return stakes

    @cached_property
    def funding(self) -> Funding:
        """Before any ruling, so a player may see her own part of it."""
        return rules.fund(self.chronicle.book, self.stakes, self.deeds)

    @cached_property
    def rulings(self) -> list[Ruling]:
        return _rulings(self.period.pk) if self.period else []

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
        return reading.cast(self.chronicle, {*(pk for pk, _ in self.stakes), *self._in_deeds})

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

    @cached_property
    def _among(self) -> set[int] | None:
        if self.about:
            return {self.about, *(deed.actor for deed in self.deeds)}
        if self.including is None:
            return None
        takes_part = (each.character_id for each in (*self._banks, *self.rulings))
        return {*self.including, *self._in_deeds, *takes_part, *in_scarce_seats(self.chronicle)}

    @property
    def _in_deeds(self) -> set[int]:
        ids: list[int | None] = []
        for deed in self.deeds:
            ids += [deed.actor, deed.target]
            ids += (deed.trail.actor, deed.trail.whom) if deed.trail else ()
        return set(filter(None, ids))

    @cached_property
    def _banks(self) -> list[Bank]:
        here = self.chronicle.pk
        return _her_banks(here, self.about) if self.about else _all_banks(here)

    def _on(self, matter: Matter) -> list[Ruling]:
        return [each for each in self.rulings if each.matter == matter]

    def _most_levels(self) -> dict[int, int] | None:
        if not self.chronicle.book.seats.within_attributes:
            return None
        traits = Trait.objects.filter(chronicle=self.chronicle, group__in=ATTRIBUTES)
        if self._among is not None:
            traits = traits.filter(character__in=self._among)
        return dict(traits.values_list("character_id").annotate(Sum("rating")))


def _with_clues(period_id: int) -> QuerySet[Action]:
    return reading.filed_in(period_id).select_related("clue__report")


_filed = planned_once(_with_clues)
_rulings = written_once(reading.rulings_in)


@written_once
def _filed_about(period_id: int, character_id: int) -> Rows:
    # What a lender can afford depends on her other loans, and on nothing else.
    return _with_clues(period_id).filter(Q(character=character_id) | Q(verb=rules.Verb.LEND))


def _allowances(period_id: int) -> Rows:
    allowed = Allowance.objects.filter(period_id=period_id)
    return allowed.values_list("character_id", "sphere", "level")


_allowed = written_once(_allowances)


@planned_once
def _allowed_among(period_id: int, ids: list[int]) -> Rows:
    return _allowances(period_id).filter(character__in=ids)


def _banked(chronicle_id: int) -> QuerySet[Bank]:
    return Bank.objects.filter(chronicle_id=chronicle_id).exclude(grown=0, attacked=0)


_all_banks = written_once(_banked)


@written_once
def _her_banks(chronicle_id: int, character_id: int) -> Rows:
    return _banked(chronicle_id).filter(character=character_id)
