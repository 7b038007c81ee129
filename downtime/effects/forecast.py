"""Which held effects would fail, taken in the order in which a release applies them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction

from chronicle.figures import dollars
from chronicle.journal.writing import lock, open_entry
from chronicle.models import Member, Period, Role
from chronicle.periods.models import Stage
from chronicle.refusal import Refusal
from downtime.effects.applying import NO_PURSES, Unforeseen, apply
from downtime.effects.models import Effect, Sort
from downtime.effects.rules import OVERDRAWN
from salon.actions.sitting import Sitting
from salon.ledger.services import fall, rise
from salon.rumours.reading import Earshot
from sheets.experience import cap
from sheets.seats.reading import in_use
from sheets.seats.rules import GROUP as INFLUENCE

# Their rules reach across sheets, so only their own services can judge them. The other sorts
# come by the hundred, and are added up instead.
REHEARSED = (Sort.BACKGROUND, Sort.STATUS, Sort.HOLD)
UNHEARD = "Nobody would hear it. Aim it at someone who is in play."


@dataclass(frozen=True)
class Problem:
    effect: Effect
    said: str
    # The rules that an override would set aside. With none, no override helps.
    rules: tuple[str, ...] = ()


def problems(period: Period, effects: Sequence[Effect], reader: Member) -> list[Problem]:
    """Of two that fail only together, the later is named."""
    found = list(_of_the_gone(effects))
    failed = {each.effect.pk for each in found}
    rest = [each for each in effects if each.pk not in failed]
    for check in (_over_the_cap, _overdrawn, _unheard):
        found += check(period, rest)
    found += _rehearsed(period, [each for each in rest if each.sort in REHEARSED], reader)
    return sorted(found, key=lambda each: each.effect.pk)


def gone(effect: Effect) -> str:
    her = effect.filing.character
    if her.is_gone and effect.sort != Sort.RUMOUR:
        return f"{her} is {her.get_state_display().lower()}."
    return ""


def _of_the_gone(effects: Sequence[Effect]) -> Iterator[Problem]:
    return (Problem(each, why) for each in effects if (why := gone(each)))


def _over_the_cap(period: Period, effects: Sequence[Effect]) -> Iterator[Problem]:
    awards = [each for each in effects if each.sort == Sort.XP]
    most = period.chronicle.book.advancement.monthly_cap
    if most is None or not awards:
        return
    months = cap.earned_by_month({each.filing.character_id for each in awards})
    rule = cap.in_words(most)
    for effect in awards:
        her, day = effect.filing.character, effect.earned_on
        assert day, "an award has the date on which it was earned"
        left = cap.room(most, months, her.pk, day)
        if left < effect.xp and rule not in effect.departures:
            said = f"{cap.over_cap(most, day, {her: left})} That counts what is held for her."
            yield Problem(effect, said, (rule,))
        else:
            months[her.pk, cap.month_of(day)] += effect.xp


def _overdrawn(period: Period, effects: Sequence[Effect]) -> Iterator[Problem]:
    purses: dict[int, int] = {}
    for effect in (each for each in effects if each.sort == Sort.MONEY):
        her = effect.filing.character
        has = purses.get(her.pk, her.purse)
        if not period.chronicle.has_holdings:
            yield Problem(effect, NO_PURSES)
        elif effect.cents < 0 and -effect.cents > has and OVERDRAWN not in effect.departures:
            said = f"That is {dollars(-effect.cents)}; {her} would have {dollars(has)}."
            yield Problem(effect, said, (OVERDRAWN,))
        else:
            purses[her.pk] = has + effect.cents


def _unheard(period: Period, effects: Sequence[Effect]) -> Iterator[Problem]:
    earshot = Earshot(period.chronicle)
    for effect in effects:
        if effect.sort == Sort.RUMOUR and not earshot.preview(effect.aim).hearers:
            yield Problem(effect, UNHEARD)


def _rehearsed(period: Period, effects: Sequence[Effect], reader: Member) -> list[Problem]:
    """Apply them, and roll it all back."""
    if not effects:
        return []
    found = []
    with transaction.atomic():
        # A refusal rolls back to a savepoint, which would let go of a lock taken inside it.
        chronicle = lock(period.chronicle_id)
        storytellers = chronicle.members.filter(role=Role.STORYTELLER, active=True)
        releaser = reader if reader.is_storyteller else storytellers.earliest("pk")
        if any(each.sort == Sort.BACKGROUND and each.heading == INFLUENCE for each in effects):
            _seat_the_winners(period, releaser)
        for effect in effects:
            try:
                apply(effect, releaser)
            except Unforeseen as refusal:
                found.append(Problem(effect, str(refusal), tuple(refusal.broken)))
            except Refusal as refusal:
                found.append(Problem(effect, str(refusal)))
        transaction.set_rollback(True)
    return found


def _seat_the_winners(period: Period, releaser: Member) -> None:
    """Influence actions are released first. Until the period closes they have no outcome."""
    if period.stage != Stage.CLOSED or not in_use(period.chronicle):
        return
    sitting = Sitting(period.chronicle, period)
    outcome, cast = sitting.outcome, sitting.cast
    with open_entry(releaser, "period.release", "A rehearsal", reason="A rehearsal") as entry:
        for pk, sphere in outcome.falls:
            fall(entry, cast[pk], sphere)
        for pk, sphere in outcome.rises:
            rise(entry, cast[pk], sphere, override=True)
