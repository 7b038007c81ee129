"""The steps of guided creation: which lists each shows, and what it says about them."""

from dataclasses import dataclass

from chronicle.figures import counted, listed
from chronicle.rulebooks.chapters.creation import Step, Written
from sheets.creation.choices import Choices
from sheets.creation.rules import Reckoning
from sheets.supernatural import rules as supernatural

REVIEW = "review"


@dataclass(frozen=True)
class Meter:
    """One figure of the running tally."""

    title: str
    figure: str
    state: str = ""


def of(choices: Choices) -> dict[str, Step]:
    """Her steps. There is none for powers where nobody can begin with any."""
    return {
        step.key: step
        for step in choices.book.creation.steps
        if step.key != "powers" or choices.types
    }


def progress(choices: Choices, reckoning: Reckoning) -> list[tuple[str, str, str]]:
    """Each step, its title, and whether it is broken, unfinished or in order."""
    states = []
    for key, step in of(choices).items():
        found = [each.unfinished for each in reckoning.problems if each.step == key]
        states.append(
            (key, step.title, "sound" if not found else "open" if all(found) else "broken")
        )
    return states


def meters(choices: Choices, reckoning: Reckoning, step: str) -> list[Meter]:
    rules = choices.book.creation
    shown = [
        Meter(
            share.title,
            f"{share.placed + share.bought} of {share.given}",
            "over" * bool(share.bought),
        )
        if share.optional
        else Meter(share.title, f"{share.left} left", "" if share.left else "met")
        for share in reckoning.shares
        if share.step == step
    ]

    def against(title: str, held: int, most: int | None) -> Meter:
        if most is None:
            return Meter(title, str(held))
        return Meter(title, f"{held} of {most}", "over" if held > most else "")

    if step == "who":
        owed = [share for share in reckoning.shares if not share.optional]
        placed = sum(share.placed for share in owed)
        shown.append(Meter("Dots placed", f"{placed} of {sum(share.given for share in owed)}"))
    if step == "powers" and choices.type:
        for level in supernatural.LEVELS:
            wanted = supernatural.to_choose(choices.book, choices.type, level)
            shown.append(against(level, len(choices.chosen(level)), wanted))
    if step == "backgrounds" and choices.book.has.generation:
        shown.append(Meter("Generation", str(choices.generation)))
    if step in ("virtues", "finishing"):
        traits = choices.traits()
        shown += [Meter(key[1], str(traits[key])) for key in choices.derived_traits]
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
    page = of(choices)[step]
    said = [page.says] if page.says else []
    for name in page.allotments:
        # Where lists share a page, each has its advice under its own heading.
        if len(page.allotments) == 1 or choices.allotment(name).ranked:
            said += allotment_advice(choices, name)
    if step == "disciplines":
        said.append(_disciplines(choices))
    elif step == "powers":
        said.append(_powers(choices))
    elif step == "backgrounds" and choices.book.has.generation:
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


def allotment_advice(choices: Choices, part: str) -> list[str]:
    allotment, name = choices.allotment(part), choices.book.creation.freebies_name
    group = choices.book.group
    if isinstance(allotment, Written) and allotment.funds:
        funded = group[choices.allotment(allotment.funds).groups[0]].title
        most = counted(sum(allotment.dots), "dot")
        said = [f"Optional, up to {most}. Each gives her one more of {funded}."]
    elif isinstance(allotment, Written) and group[allotment.groups[0]].style == "named":
        said = [f"Name {sum(allotment.dots)}."]
    elif allotment.ranked:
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


def _powers(choices: Choices) -> str:
    if not (choices.type and choices.book.supernatural):
        return (
            "A mortal Luminary has no Disciplines, so there is nothing to pick here. She may be "
            "transformed in play. To begin as a supernatural, choose a type in the first step."
        )
    return (
        f"She begins with Potency {choices.book.supernatural.potency}, a full Power reserve and "
        "the Disciplines of her type. None of this costs her anything."
    )


def _disciplines(choices: Choices) -> str:
    if not choices.text("clan"):
        return "Choose her clan first: it decides which Disciplines are hers."
    if not choices.clan.disciplines:
        return "With no clan Disciplines, she picks any."
    rules = choices.book.creation
    others = f"take {rules.freebies_name}" if rules.out_of_clan else "are learned in play"
    return f"Her dots go on her clan's Disciplines, and the others {others}."
