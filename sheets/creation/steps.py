"""The steps of guided creation: which lists each shows, and what it says about them."""

from dataclasses import dataclass

from chronicle.figures import listed
from sheets.characters.rules import HUMANITY, WILLPOWER
from sheets.creation.choices import ALLOTMENTS, Choices
from sheets.creation.rules import Reckoning

TITLES = {
    "who": "Who she is",
    "attributes": "Attributes",
    "abilities": "Abilities",
    "disciplines": "Disciplines",
    "backgrounds": "Backgrounds",
    "virtues": "Virtues",
    "flaws": "Merits and flaws",
    "finishing": "Last touches",
}
REVIEW = "review"


@dataclass(frozen=True)
class Meter:
    """One figure of the running tally."""

    title: str
    figure: str
    state: str = ""


def lists_of(choices: Choices, step: str) -> tuple[str, ...]:
    if step in ALLOTMENTS:
        return choices.allotment(step).groups
    if step == "flaws":
        return ("merits", "flaws", *choices.book.creation.negatives.groups, "derangements")
    return ()


def progress(reckoning: Reckoning) -> list[tuple[str, str, str]]:
    """Each step, its title, and whether it is broken, unfinished or in order."""
    states = []
    for step, title in TITLES.items():
        found = [each.unfinished for each in reckoning.problems if each.step == step]
        states.append((step, title, "sound" if not found else "open" if all(found) else "broken"))
    return states


def meters(choices: Choices, reckoning: Reckoning, step: str) -> list[Meter]:
    rules = choices.book.creation
    shown = [
        Meter(share.title, f"{share.left} left", "" if share.left else "met")
        for share in reckoning.shares
        if share.step == step
    ]

    def against(title: str, held: int, most: int | None) -> Meter:
        if most is None:
            return Meter(title, str(held))
        return Meter(title, f"{held} of {most}", "over" if held > most else "")

    if step == "who":
        placed = sum(share.placed for share in reckoning.shares)
        shown.append(Meter("Dots placed", f"{placed} of {sum(s.given for s in reckoning.shares)}"))
    if step == "backgrounds":
        shown.append(Meter("Generation", str(choices.generation)))
    if step in ("virtues", "finishing"):
        traits = choices.traits()
        shown += [Meter(key[1], str(traits[key])) for key in (HUMANITY, WILLPOWER)]
    if step == "flaws":
        shown.append(against("Merits", choices.total("merits"), rules.merits_most))
        shown.append(against("Flaws", choices.total("flaws"), rules.flaws_most))
    if step in ("flaws", "finishing") and (rules.negatives.groups or reckoning.negatives):
        shown.append(against("Negatives", reckoning.negatives, rules.negatives.most))
    state = "over" if reckoning.left < 0 else "gold"
    figure = f"{abs(reckoning.left)} {'over' if reckoning.left < 0 else 'left'}"
    return [*shown, Meter(rules.freebies_name, figure, state)]


def advice(choices: Choices, step: str) -> str:
    """The step's rules, in today's numbers."""
    rules = choices.book.creation
    if step == "who":
        return "Everything saves as you go. Only you and the staff can read this."
    said = _allotment(choices, step) if step in ALLOTMENTS else []
    if step == "disciplines":
        said.append(_disciplines(choices))
    elif step == "backgrounds":
        said.append(
            f"Each dot of Generation, up to {choices.generation_most}, takes her one nearer to "
            "Caine. Status is not here, because only the court gives it."
        )
    elif step == "virtues":
        made = " plus ".join(rules.humanity_from)
        split = f", divided by {rules.humanity_divisor} and rounded up" * (
            rules.humanity_divisor > 1
        )
        will = "goes by generation" if rules.willpower_by_generation else "equals Courage"
        said.append(f"Humanity is {made}{split}. Willpower {will}.")
    elif step == "flaws":
        said.append(
            f"All optional. A merit costs its points in {rules.freebies_name}, and flaws give "
            f"theirs back, up to {rules.flaws_paid}."
        )
        if rules.negatives.groups:
            said.append(f"A negative trait gives {rules.negatives.trait}.")
        if rules.negatives.derangement:
            said.append(f"A derangement gives {rules.negatives.derangement}.")
    elif step == "finishing":
        said.append(
            f"{rules.freebies_name} can be spent here, or on more dots in any earlier step. "
            "Any left over are lost."
        )
    return " ".join(said)


def _allotment(choices: Choices, step: str) -> list[str]:
    allotment, name = choices.allotment(step), choices.book.creation.freebies_name
    if allotment.ranked:
        shares = listed([str(dots) for dots in sorted(allotment.dots, reverse=True)])
        said = [f"Place {shares} in these lists, in the order that suits her."]
    else:
        said = [f"Place {sum(allotment.dots)} dots."]
    if allotment.price:
        above = f", and each above {allotment.most_given}," if allotment.most_given else ""
        said.append(f"Each one beyond that{above} costs {allotment.price} of her {name}.")
    if allotment.most:
        said.append(f"None can be above {allotment.most}.")
    return said


def _disciplines(choices: Choices) -> str:
    if not choices.text("clan"):
        return "Choose her clan first: it decides which Disciplines are hers."
    if not choices.clan.disciplines:
        return "With no clan Disciplines, she picks any."
    rules = choices.book.creation
    others = f"take {rules.freebies_name}" if rules.out_of_clan else "are learned in play"
    return f"Her dots go on her clan's Disciplines, and the others {others}."
