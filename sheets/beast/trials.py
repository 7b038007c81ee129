"""Testing a Virtue, and what follows from it."""

from collections.abc import Iterator
from contextlib import contextmanager

from chronicle.figures import counted, total
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.members.reading import has_colleague
from chronicle.models import Line, Member
from chronicle.refusal import Refusal
from sheets.beast import outcomes, reading, rules
from sheets.beast.models import DERANGED, SPENT_VIRTUE, Peril, Stage, Trial
from sheets.beast.telling import tell_of
from sheets.characters.reading import may_tend, refuse_unless
from sheets.characters.staff import flag_own
from sheets.conditions.services import begin
from sheets.models import Character
from sheets.rolls.casting import Hand, cast, check_terms, spend_willpower, throw
from sheets.rolls.models import Roll
from sheets.rolls.reading import standing_of


def make_test(
    member: Member, trial: Trial, hand: Hand, *, will: bool = False, shown: str | None = None
) -> Trial:
    """One roll or throw. After a lost throw it is the retest."""
    with _acting_on(member, trial, "beast.test", "Tested a Virtue") as (entry, trial, character):
        _check_unsettled(trial)
        if trial.stage == Stage.WAITING and not member.runs_scenes:
            raise Refusal("This sin waits for Session's End. Staff will call for the test.")
        book, her = entry.chronicle.book, standing_of(entry.chronicle, character)
        if spared := reading.spared_now(book, her, trial):
            _settle(entry, trial, Stage.NOTED, spared)
            return trial
        test = reading.planned_test(book, her, trial, will=will)
        check_terms(shown, reading.terms_of(trial, test))
        if will and not test.takes_willpower:
            raise Refusal("Willpower buys no success on this test.")
        virtue = her.called(test.virtue)
        if trial.stage == Stage.LOST:
            if total(test.plan.dice) < 0:
                raise Refusal(f"She has no {virtue} left for a retest. Accept the loss.")
            spent, tonight = f"{virtue} spent on a retest", entry.chronicle.night
            begin(
                entry, character, SPENT_VIRTUE, spent, trait=test.virtue, amount=-1, until=tonight
            )
        elif trial.peril == Peril.DERANGEMENT:
            spend_willpower(entry, character, book.beast.derangements.willpower)
        spend_willpower(entry, character, int(will))
        entry.add(trial, "tests", 1)
        roll = Roll(trial=trial, purpose=f"{virtue} against {trial.get_peril_display()}")
        if not test.thrown:
            result = cast(entry, member, character, test.plan, hand, roll)
            entry.add(trial, "successes", result.successes)
            if not result.successes:
                _fail(entry, trial, character, botch=result.botch)
            elif trial.successes >= test.successes:
                _pass(entry, trial, her.morality)
        elif test.passes(throw(entry, member, character, hand, roll)):
            _pass(entry, trial, her.morality)
        elif rules.may_retest(book, test, trial.tests):
            entry.set(trial, "stage", Stage.LOST.value)
        else:
            _fail(entry, trial, character)
        tell_of(member, character, trial, f"{character}: {trial}. {trial.verdict or roll.outcome}")
    return trial


def give_in(member: Member, trial: Trial) -> Trial:
    """Accept a lost throw, or let a frenzy or a derangement take her untested."""
    with _acting_on(member, trial, "beast.yield", "Gave in") as (entry, trial, character):
        _check_unsettled(trial)
        if trial.is_sin and trial.stage != Stage.LOST:
            raise Refusal("A sin is tested before it costs anything. Make the test first.")
        _fail(entry, trial, character)
        tell_of(member, character, trial, f"{character}: {trial}. {trial.verdict}")
    return trial


def walk_away(member: Member, trial: Trial) -> Trial:
    with _acting_on(member, trial, "beast.leave", "The danger passed") as (entry, trial, character):
        if trial.is_sin or trial.stage != Stage.OPEN:
            raise Refusal("Only a provocation that has not beaten her can pass by itself.")
        # She can take back her own slip, but not wave away what staff have put before her.
        birth = Line.objects.filter(subject=Trial.subject, subject_id=trial.pk, born__isnull=False)
        if not (member.runs_scenes or birth.filter(entry__actor=member).exists()):
            raise Refusal("Staff called for this test, so they say when the danger has passed.")
        _settle(entry, trial, Stage.DROPPED, "It passed before it could take her.")
        tell_of(member, character, trial, f"{character}: {trial}. {trial.verdict}")
    return trial


def call_for(member: Member, trial: Trial) -> Trial:
    """Let her player test for a waiting sin."""
    with _acting_on(member, trial, "beast.call", "Called for a test") as (entry, trial, character):
        if not member.runs_scenes:
            raise Refusal("Only a storyteller or narrator calls for the test.")
        if trial.stage != Stage.WAITING:
            raise Refusal("That sin is no longer waiting.")
        her = standing_of(entry.chronicle, character)
        if spared := reading.spared_now(entry.chronicle.book, her, trial):
            _settle(entry, trial, Stage.NOTED, spared)
        else:
            entry.set(trial, "stage", Stage.OPEN.value)
            tell_of(member, character, trial, f"{character} must test now. {trial}")
    return trial


def overrule(
    storyteller: Member, trial: Trial, *, shown: str, reason: str, staff_note: str = ""
) -> None:
    """Excuse a test that the rules ask for, or call for one that they spare her."""
    with _acting_on(
        storyteller, trial, "beast.overrule", "Ruled on a test", reason, staff_note
    ) as (entry, trial, character):
        check_terms(shown, trial.stage)
        entry.record.override = True
        flag_own(entry, [character])
        if trial.stage == Stage.NOTED:
            entry.set(trial, "forced", True)
            _settle(entry, trial, Stage.OPEN, "")
        else:
            _check_unsettled(trial)
            if entry.record.own_character and has_colleague(storyteller, character.pk):
                raise Refusal("She is your own character. Ask another storyteller to excuse her.")
            _settle(entry, trial, Stage.DROPPED, "A storyteller excused her.")
        tell_of(storyteller, character, trial, f"{character}: {trial}. A ruling: {reason}")


@contextmanager
def _acting_on(
    member: Member, trial: Trial, action: str, title: str, reason: str = "", staff_note: str = ""
) -> Iterator[tuple[OpenEntry, Trial, Character]]:
    with open_entry(member, action, title, reason=reason, staff_note=staff_note) as entry:
        trial = entry.load(trial)
        character = entry.load_all(Character, [trial.character_id])[0]
        refuse_unless(may_tend(member, character), character)
        # The steps of a trial are reversed newest first.
        entry.rely_on_value(trial, "stage")
        entry.rely_on_value(trial, "tests")
        yield entry, trial, character


def _check_unsettled(trial: Trial) -> None:
    if not trial.unsettled:
        raise Refusal(f"That has already been settled. {trial.verdict}")


def _settle(entry: OpenEntry, trial: Trial, stage: Stage, verdict: str) -> None:
    entry.set(trial, "stage", stage.value)
    entry.set(trial, "verdict", verdict[:300])


def _pass(entry: OpenEntry, trial: Trial, morality: str) -> None:
    if trial.is_sin:
        verdict = f"It weighs on her, and her {morality} holds."
    elif trial.peril == Peril.DERANGEMENT:
        verdict = f"She keeps {trial.cause} at bay."
    else:
        verdict = "She masters the Beast."
    _settle(entry, trial, Stage.PASSED, verdict)


def _fail(entry: OpenEntry, trial: Trial, character: Character, *, botch: bool = False) -> None:
    if trial.is_sin:
        said = _degenerate(entry, character, botch=botch)
    else:
        said, frenzy = [], trial.peril
        if trial.peril == Peril.DERANGEMENT:
            grip = f"In the grip of {trial.cause}"
            begin(entry, character, DERANGED, grip, for_the_scene=True)
            said, frenzy = [f"{trial.cause} takes hold."], trial.tied
        if trial.successes:
            said.append(f"She held out for {counted(trial.successes, 'turn')}.")
        if frenzy:
            outcomes.fall_into_frenzy(entry, character, frenzy, prolonged=botch)
            lasts = "until staff end it" if botch else "for the scene"
            said.append(f"{Peril(frenzy).label} takes her, {lasts}.")
    _settle(entry, trial, Stage.BOTCHED if botch else Stage.FAILED, " ".join(said))


def _degenerate(entry: OpenEntry, character: Character, *, botch: bool) -> list[str]:
    her = standing_of(entry.chronicle, character)
    left = outcomes.lose_humanity(entry, character)
    said = [f"{her.morality} falls to {left}."]
    if botch:
        conscience = outcomes.change_trait(entry, character, ("virtues", "Conscience"), -1)
        said.append(f"{her.called('Conscience')} falls to {conscience}.")
        said.append("She gains a derangement, which a storyteller names.")
    if not left:
        said.append("She is lost to Wassail, and passes to the storytellers.")
    return said
