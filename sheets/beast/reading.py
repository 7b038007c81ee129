from collections.abc import Iterable

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from sheets.beast import rules
from sheets.beast.models import TEMPORARY_DERANGEMENT, UNSETTLED, Peril, Stage, Trial
from sheets.characters.reading import characters_for
from sheets.models import Condition
from sheets.rolls.rules import Standing


def trials_for(member: Member) -> QuerySet[Trial]:
    trials = Trial.objects.filter(character__in=characters_for(member))
    return trials.exclude(stage="").select_related("character")


def trial_or_404(member: Member, pk: int) -> Trial:
    return get_object_or_404(trials_for(member), pk=pk)


def sins_waiting(chronicle_id: int) -> QuerySet[Trial]:
    """Every sin that has yet to be settled, oldest first."""
    sins = Trial.objects.filter(chronicle_id=chronicle_id, peril=Peril.SIN, stage__in=UNSETTLED)
    return sins.select_related("character").order_by("pk")


def derangements_of(her: Standing, conditions: Iterable[Condition]) -> list[str]:
    lasting = {name for group, name in her.sheet.traits if group == "derangements"}
    return sorted(lasting | {c.trait for c in conditions if c.kind == TEMPORARY_DERANGEMENT})


def planned_test(
    book: Rulebook, her: Standing, trial: Trial, *, will: bool = False
) -> rules.VirtueTest:
    retest = trial.stage == Stage.LOST
    return rules.plan_test(
        book, her, trial.peril, trial.level, tied=trial.tied, will=will, retest=retest
    )


def terms_of(trial: Trial, test: rules.VirtueTest) -> str:
    return f"{trial.tests}/{test.plan.terms}"


def spared_now(book: Rulebook, her: Standing, trial: Trial) -> str:
    """She may have fallen since a sin was noted, and no longer need to test for it."""
    untested = trial.is_sin and trial.stage in (Stage.WAITING, Stage.OPEN) and not trial.forced
    return rules.spared(book, her, trial.level) if untested else ""


def may_leave_mark(book: Rulebook, trial: Trial) -> bool:
    frenzied = trial.peril in (Peril.RAGE, Peril.FEAR) or trial.tied
    fell = trial.stage in (Stage.FAILED, Stage.BOTCHED) and not trial.mark
    return trial.owes_derangement or bool(book.beast.frenzy.leaves_marks and frenzied and fell)
