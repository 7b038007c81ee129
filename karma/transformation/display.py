"""What each part would do to her sheet, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from chronicle.figures import listed
from chronicle.rulebooks.schema import Rulebook
from karma.transformation import rules
from karma.transformation.rules import CHOICES, MASTER_PASSION, POWER, TYPE, Progress, Traits
from sheets.characters.rules import blood_max
from sheets.supernatural.rules import POTENCY


class Effect(NamedTuple):
    part: str
    label: str
    text: str


def reserve_at(book: Rulebook, potency: int) -> int:
    return blood_max(book, vampire=True, generation=None, traits={POTENCY: potency})


def school_of(book: Rulebook, name: str) -> str:
    if not (its := rules.rules_of(book).disciplines.get(name)):
        return "no longer in the house rules"
    return its.school if its.school == "Universal" else f"{its.school} Sorcery"


def choices_in_words(choices: Sequence[rules.Choice]) -> str:
    return listed([rules.in_words(choice) for choice in choices])


def effects(book: Rulebook, progress: Progress, traits: Traits) -> list[Effect]:
    """One for each part that is still hidden."""
    whole, gains = rules.step(book, progress, traits, progress.hidden)
    potency = gains.get(POTENCY, 0)
    own = choices_in_words(rules.owed(book, whole, {**traits, **gains}))
    fixed = {
        TYPE: ("Her type", progress.type_name),
        POWER: (f"Potency {potency}", f"With a Power reserve of {reserve_at(book, potency)}"),
        MASTER_PASSION: ("A Master Passion", progress.passion or "As you name it"),
        CHOICES: (CHOICES, own or "There is nothing left to choose"),
    }
    found = []
    for part in progress.hidden:
        level, _, name = part.partition(": ")
        label, text = fixed.get(part) or (name, f"{level}, {school_of(book, name)}")
        if part in whole.doubled:
            instead = ", so she chooses another" if rules.rules_of(book).choose_instead else ""
            text = f"She has it already{instead}"
        found.append(Effect(part, label, text))
    return found
