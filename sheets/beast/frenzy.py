"""Provoking the Beast, steering it, and its passing."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.beast import models, outcomes, rules
from sheets.beast.models import FRENZY, UNSETTLED, Peril, Stage, Trial
from sheets.beast.telling import tell_of
from sheets.characters.reading import may_tend, refuse_unless
from sheets.characters.staff import flag_own
from sheets.conditions.services import conditions_of, end
from sheets.models import Character, Condition, State
from sheets.rolls.casting import spend_willpower
from sheets.rolls.reading import standing_of

PASSING = (FRENZY, models.DERANGED)
LASTING = (models.TEMPORARY_DERANGEMENT, models.TAINT, models.ELDER, models.WASSAIL)


def provoke(
    member: Member, character: Character, peril: Peril, cause: str, *, level: int | None = None
) -> Trial:
    """Face one of the rulebook's triggers, or with `level`, something that it does not list."""
    with open_entry(member, "beast.provoke", "The Beast was provoked") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        if not character.is_vampire:
            raise Refusal("Only a vampire has a Beast to provoke.")
        book, her = entry.chronicle.book, standing_of(entry.chronicle, character)
        if level is None:
            listed = book.beast.frenzy.rage if peril == Peril.RAGE else book.beast.frenzy.fear
            if cause not in listed:
                raise Refusal(f"The rules do not list {cause}. Give it a difficulty of its own.")
            if listed[cause].needs_hunger and not rules.is_hungry(book, her):
                raise Refusal(
                    f"{cause} provokes only the hungry. {character} has {her.blood} blood, and "
                    f"is hungry below {rules.hungry_below(book, her)}. No test is needed."
                )
            level = listed[cause].level
        return open_trial(entry, member, character, Trial(peril=peril, cause=cause, level=level))


def open_trial(entry: OpenEntry, member: Member, character: Character, trial: Trial) -> Trial:
    if character.state == State.TORPOR:
        raise Refusal(f"{character} is in torpor, and nothing stirs her.")
    trial.character, trial.night, trial.stage = character, entry.chronicle.night, Stage.OPEN.value
    trial.cause = trial.cause[:160]
    same = {name: getattr(trial, name) for name in ("character", "night", "peril", "cause")}
    if Trial.objects.filter(stage__in=UNSETTLED, **same).exists():
        raise Refusal(f"{character} is already facing that. Settle it first.")
    entry.create(trial)
    tell_of(member, character, trial, f"{character} must test now. {trial}")
    return trial


def steer(member: Member, character: Character) -> None:
    with open_entry(member, "beast.steer", "Steered a frenzied turn") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        if character.state == State.TORPOR:
            raise Refusal(f"{character} is in torpor, and has no turn to steer until she wakes.")
        frenzy = conditions_of(entry.chronicle, character).filter(kind=FRENZY).first()
        if not frenzy:
            raise Refusal(f"{character} is not in frenzy, so there is nothing to steer.")
        entry.rely_on_births(Condition, [frenzy.pk])
        spend_willpower(entry, character, entry.chronicle.book.beast.frenzy.steering)


def may_end(member: Member, character: Character, condition: Condition) -> bool:
    if condition.kind not in PASSING:
        return member.is_storyteller and condition.kind in LASTING
    return may_tend(member, character) if condition.for_the_scene else member.runs_scenes


def end_affliction(member: Member, character: Character, pk: int) -> Condition:
    with open_entry(member, "beast.end", "The Beast let go") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        condition = conditions_of(entry.chronicle, character).filter(pk=pk).first()
        if not condition:
            raise Refusal("That has already ended.")
        if not may_end(member, character, condition):
            raise Refusal(f"{condition} is not yours to end. Ask a storyteller.")
        if not condition.for_the_scene:
            flag_own(entry, [character])
        end(entry, condition)
        tell_of(member, character, None, f"{character}: {condition} has ended.")
    return condition


def declare_wassail(storyteller: Member, character: Character) -> None:
    """For a sheet that was brought to 0 by hand."""
    with open_entry(storyteller, "beast.wassail", "Lost to Wassail") as entry:
        character = entry.load(character)
        refuse_unless(storyteller.is_storyteller, character)
        her = standing_of(entry.chronicle, character)
        if her.humanity:
            raise Refusal(f"Wassail comes at {her.morality} 0, and she has {her.humanity}.")
        flag_own(entry, [character])
        outcomes.enter_wassail(entry, character)
