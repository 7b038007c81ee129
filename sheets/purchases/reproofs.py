"""Negative traits that are not being played."""

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.reading import refuse_unless
from sheets.characters.rules import TraitKey
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.purchases.models import Reproof, Step
from sheets.purchases.requests import check_storyteller, tell_asker
from sheets.purchases.rules import BOUGHT_OFF, ware_of
from sheets.traits.services import trait_row

TITLES = {
    Step.CLEAR: "Lifted the warning over {}",
    Step.WARNED: "Warned that {} is not being played",
    Step.REQUIRED: "Required {} to be bought off",
}


def reprove(
    storyteller: Member,
    character: Character,
    key: TraitKey,
    step: Step,
    *,
    reason: str,
    staff_note: str = "",
) -> None:
    """Warn her, then require the trait to be bought off, or lift either."""
    title = TITLES[step].format(key[1])
    with open_entry(
        storyteller, "xp.reprove", title, reason=reason, staff_note=staff_note
    ) as entry:
        check_storyteller(storyteller)
        character = entry.load(character)
        refuse_unless(True, character)
        trait = trait_row(entry, character, key)
        if not (trait and trait.rating and ware_of(entry.chronicle.book, key[0]) in BOUGHT_OFF):
            raise Refusal(f"{character} has no {key[1]} to buy off.")
        reproof = Reproof.objects.filter(trait=trait).first()
        was = Step(reproof.step) if reproof else Step.CLEAR
        if step == Step.REQUIRED and was == Step.CLEAR:
            raise Refusal(f"Warn her player first. Only then can {key[1]} be required to go.")
        if step == was or step == Step.WARNED < was:
            raise Refusal(f"{key[1]} already stands at “{was.label}”.")
        if reproof:
            entry.set(reproof, "step", step.value)
        else:
            entry.create(Reproof(trait=trait, character=character, step=step.value))
        flag_own(entry, [character])
        tell_asker(storyteller, character, f"{character}: {title}. {reason}")
