"""Attaching an effect to an answer, and taking it off. Neither is a change to the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from django.db import transaction
from django.db.models import Q

from chronicle.journal.writing import lock
from chronicle.models import Chronicle, Member, Role
from chronicle.periods.models import Stage
from chronicle.refusal import Refusal
from downtime.effects.forecast import REHEARSED, Problem, problems
from downtime.effects.models import Effect, Sort
from downtime.effects.reading import Brief, effects_in, in_brief
from downtime.filed.models import Filing
from salon.rumours.reading import Earshot
from sheets.blood.models import Ghoul
from sheets.experience.services import check_award, today
from sheets.purchases.reading import account_of, spelt
from sheets.purchases.requests import leaves_to_colleague
from sheets.seats.rules import GROUP as INFLUENCE

MOST = 20


class NeedsOverride(Refusal):
    """It breaks a rule, and a reason would let it through."""


def obstacle(member: Member, filing: Filing) -> str:
    """Why she cannot change this action's effects, if she cannot."""
    if not member.is_storyteller:
        return "Only a storyteller attaches or removes an effect."
    if filing.period.stage in (Stage.RELEASED, Stage.CANCELLED):
        return f"{filing.period} has been {filing.period.stage}, so its effects are settled."
    if not filing.stands:
        return f"This action is {filing.stage}, so nothing attached to it will apply."
    if leaves_to_colleague(member, filing.character):
        return "This is your own character. Another storyteller attaches or removes her effects."
    return ""


def attach(
    storyteller: Member,
    filing: Filing,
    effect: Effect,
    *,
    override: str = "",
    hearers: str | None = None,
) -> Effect:
    """`override` is her reason to break a rule. `hearers` is the seal of a rumour's preview."""
    with _holding(storyteller, filing) as filing:
        chronicle = filing.period.chronicle
        if filing.effects.count() >= MOST:
            raise Refusal(f"An answer carries at most {MOST} effects. Remove one first.")
        effect.pk, effect.chronicle, effect.filing = None, chronicle, filing
        effect.attached_by, effect.departures, effect.override_reason = storyteller, [], ""
        _complete(chronicle, effect, hearers)
        effect.save()
        if problem := problem_with(storyteller, effect):
            _override(effect, problem, override)
    return effect


def remove(storyteller: Member, effect: Effect) -> None:
    with _holding(storyteller, effect.filing):
        Effect.objects.filter(pk=effect.pk).delete()


def overrule(storyteller: Member, effect: Effect, reason: str) -> None:
    """Let a held effect break a rule that it did not break when it was attached."""
    with _holding(storyteller, effect.filing) as filing:
        if not (held := filing.effects.filter(pk=effect.pk).first()):
            raise Refusal("That effect has been removed.")
        if not (problem := problem_with(storyteller, held)):
            raise Refusal("That effect no longer breaks a rule, so it needs no override.")
        # The override is hers, so the entry must be.
        held.attached_by = storyteller
        _override(held, problem, reason)


@contextmanager
def _holding(storyteller: Member, filing: Filing) -> Iterator[Filing]:
    with transaction.atomic():
        chronicle = lock(storyteller.chronicle_id)
        if not chronicle.members.filter(
            pk=storyteller.pk, role=Role.STORYTELLER, active=True
        ).exists():
            raise Refusal("Only a storyteller attaches or removes an effect.")
        fresh = Filing.rows_of(chronicle.pk).select_related("period", "character")
        if not (found := fresh.filter(pk=filing.pk).first()):
            raise Refusal("That action is not in this chronicle.")
        found.period.chronicle = chronicle
        if why_not := obstacle(storyteller, found):
            raise Refusal(why_not)
        yield found


def _complete(chronicle: Chronicle, effect: Effect, hearers: str | None) -> None:
    """Fill in what follows from her choices, and refuse what no forecast would catch."""
    her = effect.filing.character
    match effect.sort:
        case Sort.XP:
            effect.earned_on = effect.earned_on or today(chronicle)
            effect.heading = effect.heading or usual_category(chronicle)
            check_award(chronicle, effect.xp, effect.earned_on)
        case Sort.MONEY if not effect.cents:
            raise Refusal("The amount must be more than nothing.")
        case Sort.BACKGROUND:
            if effect.heading not in ("backgrounds", INFLUENCE) or not effect.name:
                raise Refusal("Name a Background, or a sphere of Influence.")
            _, effect.name = spelt(chronicle, account_of(her).buyer, effect.heading, effect.name)
        case Sort.ITEM:
            if effect.ware and effect.ware.chronicle_id != chronicle.pk:
                raise Refusal("That catalogue entry is not in this chronicle.")
            effect.name = effect.name or (effect.ware.name if effect.ware else "")
            if not effect.name:
                raise Refusal("Name the item, or choose it from the catalogue.")
        case Sort.RUMOUR:
            preview = Earshot(chronicle, effect.attached_by.shut_out_of).preview(effect.aim)
            if not effect.text.strip():
                raise Refusal("A rumour needs words.")
            if hearers not in (None, preview.seal):
                raise Refusal("Read who would hear it, then attach it.")
            effect.aimed, effect.aim_in_words = asdict(effect.aim), preview.in_words
        case Sort.HOLD:
            if not Ghoul.objects.filter(pk=effect.ghoul_id or 0, domitor=her).exists():
                raise Refusal(f"Choose one of {her}'s own ghouls.")
            effect.name = str(effect.ghoul)


def usual_category(chronicle: Chronicle) -> str:
    categories = chronicle.book.experience.categories
    return next((each for each in categories if each.casefold() == "downtime"), categories[0])


def problem_with(storyteller: Member, effect: Effect) -> Problem | None:
    """It is judged after every earlier effect that could bear on it, ready or not."""
    filing = effect.filing
    bearing = Q(filing__character=filing.character_id, sort=effect.sort)
    if effect.sort in REHEARSED and effect.heading == INFLUENCE:
        bearing |= Q(sort=Sort.BACKGROUND, heading=INFLUENCE, name__iexact=effect.name)
    others = effects_in(filing.period_id).filter(bearing, pk__lte=effect.pk)
    found = problems(filing.period, [Brief(*row) for row in in_brief(others)], storyteller)
    return next((each for each in found if each.effect.pk == effect.pk), None)


def _override(effect: Effect, problem: Problem, reason: str) -> None:
    if not problem.rules:
        raise Refusal(problem.said)
    if not reason.strip():
        raise NeedsOverride(f"{problem.said} To go ahead anyway, give a reason to override.")
    effect.departures = [*effect.departures, *problem.rules]
    effect.override_reason = reason.strip()
    effect.save()
