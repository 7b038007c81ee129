"""Gaining and triggering derangements, and the other marks that the Beast leaves."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.beast import outcomes, reading
from sheets.beast.frenzy import open_trial
from sheets.beast.models import Peril, Trial
from sheets.beast.telling import tell_of
from sheets.characters.reading import may_tend, refuse_unless
from sheets.characters.staff import flag_own
from sheets.conditions.services import conditions_of
from sheets.models import Character
from sheets.rolls.reading import standing_of


def trigger(
    member: Member, character: Character, name: str, *, level: int | None = None, tied: str = ""
) -> Trial:
    """Staff may set how hard it is to resist, and which frenzy, if any, it brings."""
    with open_entry(member, "beast.trigger", "A derangement was triggered") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        usual = entry.chronicle.book.beast.derangements
        if (level or tied) and not member.runs_scenes:
            raise Refusal("Only a storyteller or narrator sets the terms of that test.")
        conditions = list(conditions_of(entry.chronicle, character))
        her = standing_of(entry.chronicle, character, conditions)
        if name not in reading.derangements_of(her, conditions):
            raise Refusal(f"{name} is not one of {character}'s derangements.")
        tied = tied or usual.tied.get(name, "none")
        trial = Trial(peril=Peril.DERANGEMENT, cause=name, level=level or usual.level)
        trial.tied = tied if tied != "none" and character.is_vampire else ""
        return open_trial(entry, member, character, trial)


def derange(
    storyteller: Member,
    character: Character,
    name: str,
    *,
    temporary: bool = False,
    reason: str,
    staff_note: str = "",
) -> None:
    with open_entry(
        storyteller, "beast.derange", "Gained a derangement", reason=reason, staff_note=staff_note
    ) as entry:
        character = entry.load(character)
        refuse_unless(storyteller.is_storyteller, character)
        name = _give(entry, character, name, temporary=temporary)
        flag_own(entry, [character])
        tell_of(storyteller, character, None, f"{character} gains {name}: {reason}")


def leave_mark(storyteller: Member, trial: Trial, name: str, *, temporary: bool = False) -> None:
    """Name the derangement that a botched sin owes, or what a frenzy has left."""
    with open_entry(storyteller, "beast.mark", "The Beast left its mark") as entry:
        trial, book = entry.load(trial), entry.chronicle.book
        character = entry.load_all(Character, [trial.character_id])[0]
        refuse_unless(storyteller.is_storyteller, character)
        if not reading.may_leave_mark(book, trial):
            raise Refusal("This leaves no mark, or has already left one.")
        negative = {key[1].casefold(): key for key in outcomes.negative_traits(book)}
        key = None if trial.is_sin else negative.get(name.casefold())
        if temporary and (key or trial.is_sin):
            raise Refusal("Only a derangement left by a frenzy can be temporary. Clear the tick.")
        if key:
            outcomes.change_trait(entry, character, key, 1)
            name = key[1]
        else:
            name = _give(entry, character, name, temporary=temporary)
        entry.rely_on_value(trial, "stage")
        entry.set(trial, "mark", name)
        flag_own(entry, [character])
        tell_of(storyteller, character, trial, f"{character} gains {name}. {trial}")


def _give(entry: OpenEntry, character: Character, name: str, *, temporary: bool) -> str:
    conditions = list(conditions_of(entry.chronicle, character))
    her = standing_of(entry.chronicle, character, conditions)
    held = reading.derangements_of(her, conditions)
    known = [*entry.chronicle.book.group["derangements"].names, *held]
    name = next((each for each in known if each.casefold() == name.casefold()), name)
    if ("derangements", name) in her.sheet.traits or (temporary and name in held):
        raise Refusal(f"{character} already has {name}. Choose another.")
    if temporary:
        outcomes.derange_for_a_time(entry, character, name)
        return f"{name}, for a time"
    outcomes.change_trait(entry, character, ("derangements", name), 1)
    return name
