"""Which held effects would fail, taken in the order in which a release applies them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from chronicle.figures import dollars
from chronicle.journal.writing import lock, open_entry
from chronicle.models import Member, Period, Role
from chronicle.periods.models import Stage
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import planned_once
from downtime.effects.applying import NO_PURSES, Unforeseen, apply
from downtime.effects.models import Effect, Sort
from downtime.effects.reading import Brief, effects_in, veiled
from downtime.effects.rules import OVERDRAWN
from salon.actions.sitting import Sitting
from salon.ledger.services import fall, rise
from salon.rumours.reading import Earshot, Preview
from salon.rumours.rules import Aim
from sheets.characters.models import GONE
from sheets.experience import cap
from sheets.experience.services import NO_XP
from sheets.models import State
from sheets.seats.reading import in_use
from sheets.seats.rules import GROUP as INFLUENCE

# Their rules reach across sheets, so only their own services can judge them. The other sorts
# come by the hundred, and are added up instead.
REHEARSED = (Sort.BACKGROUND, Sort.STATUS, Sort.HOLD)
UNHEARD = "Nobody would hear it. Aim it at someone who is in play."
# By the id of each rumour's effect.
Hearers = dict[int, Preview]


@dataclass(frozen=True)
class Problem:
    effect: Effect
    said: str
    # The rules that an override would set aside. With none, no override helps.
    rules: tuple[str, ...] = ()


class _Failure(NamedTuple):
    effect_id: int
    said: str
    rules: tuple[str, ...] = ()


def problems(
    period: Period, effects: Sequence[Brief], reader: Member, heard: Hearers | None = None
) -> list[Problem]:
    """Of two that fail only together, the later is named. `heard` saves a second look."""
    found = list(_of_the_gone(effects))
    failed = {each.effect_id for each in found}
    rest = [each for each in effects if each.pk not in failed]
    for check in (_over_the_cap, _overdrawn):
        found += check(period, rest)
    found += _unheard(hearers_of(period, rest) if heard is None else heard, rest)
    found += _rehearsed(period, [each for each in rest if each.sort in REHEARSED], reader)
    why = {each.effect_id: each for each in found}
    return [Problem(each, why[each.pk].said, why[each.pk].rules) for each in _whole(list(why))]


@planned_once
def _whole(ids: list[int]) -> Rows:
    return Effect.objects.filter(pk__in=ids).select_related("filing__character").order_by("pk")


def _of_the_gone(effects: Sequence[Brief]) -> Iterator[_Failure]:
    for each in effects:
        if each.her_state in GONE and each.sort != Sort.RUMOUR:
            yield _Failure(each.pk, f"{each.her_name} is {State(each.her_state).label.lower()}.")


def _over_the_cap(period: Period, effects: Sequence[Brief]) -> Iterator[_Failure]:
    awards = [each for each in effects if each.sort == Sort.XP]
    if not period.chronicle.book.karma.uses_xp:
        yield from (_Failure(each.pk, NO_XP) for each in awards)
        return
    most = period.chronicle.book.advancement.monthly_cap
    if most is None or not awards:
        return
    earliest = min(each.earned_on for each in awards if each.earned_on)
    months = cap.earned_by_month({each.her_id for each in awards}, since=earliest)
    rule = cap.in_words(most)
    for effect in awards:
        day = effect.earned_on
        assert day, "an award has the date on which it was earned"
        left = cap.room(most, months, effect.her_id, day)
        if left < effect.xp and rule not in effect.departures:
            over = cap.over_cap(most, day, {effect.her_name: left})
            yield _Failure(effect.pk, f"{over} That counts what is held for her.", (rule,))
        else:
            months[effect.her_id, cap.month_of(day)] += effect.xp


def _overdrawn(period: Period, effects: Sequence[Brief]) -> Iterator[_Failure]:
    purses: dict[int, int] = {}
    for effect in (each for each in effects if each.sort == Sort.MONEY):
        has = purses.get(effect.her_id, effect.her_purse)
        if not period.chronicle.has_holdings:
            yield _Failure(effect.pk, NO_PURSES)
        elif effect.cents < 0 and -effect.cents > has and OVERDRAWN not in effect.departures:
            said = f"That is {dollars(-effect.cents)}; {effect.her_name} would have {dollars(has)}."
            yield _Failure(effect.pk, said, (OVERDRAWN,))
        else:
            purses[effect.her_id] = has + effect.cents


def hearers_of(period: Period, effects: Sequence[Brief]) -> Hearers:
    earshot = Earshot(period.chronicle)
    rumours = (each for each in effects if each.sort == Sort.RUMOUR)
    return {each.pk: earshot.preview(Aim.stored(each.aimed)) for each in rumours}


def _unheard(heard: Hearers, effects: Sequence[Brief]) -> Iterator[_Failure]:
    for effect in effects:
        if effect.sort == Sort.RUMOUR and not heard[effect.pk].hearers:
            yield _Failure(effect.pk, UNHEARD)


def _rehearsed(period: Period, effects: Sequence[Brief], reader: Member) -> list[_Failure]:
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
        for effect in effects_in(period.pk).filter(pk__in=[each.pk for each in effects]):
            try:
                apply(effect, releaser)
            except Refusal as refusal:
                broken = tuple(refusal.broken) if isinstance(refusal, Unforeseen) else ()
                found.append(_Failure(effect.pk, veiled(str(refusal), effect, reader), broken))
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
