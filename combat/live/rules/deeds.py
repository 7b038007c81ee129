"""What she can do with an action."""

from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.challenges import Category, Deed
from chronicle.rulebooks.schema import Rulebook
from combat.live.rules.powers import Live, rules_of
from combat.live.rules.state import Challenge
from combat.tracker.rules.state import Fighter

MOVE, RUN, RISE, WAIT = "Move", "Run", "Rise", "Wait"
MOVES = (MOVE, RUN, RISE, WAIT)
PRONE = "Prone"


def deed_of(book: Rulebook, name: str) -> Deed:
    """A way of moving, or an action that a house rule has since removed, is plainly Physical."""
    return rules_of(book).deeds.get(name) or Deed(category="physical", obvious=name != WAIT)


def category_of(book: Rulebook, name: str) -> Category:
    return deed_of(book, name).category


def is_bodily(book: Rulebook, challenge: Challenge) -> bool:
    """A shot goes on Mental Traits, but is no contest of minds."""
    return challenge.category == "physical" or deed_of(book, challenge.deed).harm != "none"


def has_learned(her: Fighter, deed: Deed) -> bool:
    return not deed.discipline or her.body.rating("disciplines", deed.discipline) >= deed.level


def fits_an_extra_phase(deed: Deed) -> bool:
    return not deed.discipline or deed.category == "physical" or deed.in_extra_phases


def open_to(book: Rulebook, her: Fighter, *, extra: bool = False) -> list[str]:
    return [
        name
        for name, deed in rules_of(book).deeds.items()
        if has_learned(her, deed) and (not extra or fits_an_extra_phase(deed))
    ]


def plainest(book: Rulebook) -> str:
    return next((name for name, deed in rules_of(book).deeds.items() if not deed.discipline), WAIT)


def is_prone(her: Fighter) -> bool:
    return PRONE.casefold() in map(str.casefold, her.conditions)


def check(play: Live, her: Fighter, name: str, *, extra: bool, steps: int = 0) -> None:
    rules, deed, who = rules_of(play.book), deed_of(play.book, name), play.name(her)
    if name not in (*rules.deeds, *MOVES):
        raise Refusal(f"The rulebook has no action called “{name}”. Choose another.")
    play.require(has_learned(her, deed), f"{name} takes {deed.discipline} {deed.level}.")
    play.require(
        not extra or fits_an_extra_phase(deed),
        "The extra phases allow no Mental or Social Discipline.",
    )
    most = rules.movement.steps
    play.require(steps <= most, f"An action allows up to {most} steps.")
    moving = steps or name in (MOVE, RUN)
    play.require(not (moving and is_prone(her)), f"{who} is prone, and must rise before she moves.")


def title_of(book: Rulebook, challenge: Challenge, *, told: bool) -> str:
    """An action that is not obvious is named only to those who are `told`."""
    kind = challenge.category.title()
    if challenge.purpose == "deed":
        named = challenge.deed and (told or deed_of(book, challenge.deed).obvious)
        return challenge.deed if named else f"{kind} challenge"
    if challenge.purpose == "test":
        return "Simple test" if challenge.simple else f"Static {kind} challenge"
    if challenge.purpose in ("majesty", "run"):
        return "Breaking Majesty" if challenge.purpose == "majesty" else "Running"
    if not told:
        return "A test"
    return "Noticing" if challenge.purpose == "notice" else challenge.purpose.title()


def rulings(book: Rulebook, challenge: Challenge, *, told: bool) -> list[str]:
    """The standing calls that bear on this challenge."""
    deed, found = deed_of(book, challenge.deed), []
    if challenge.purpose == "majesty":
        found.append("She must break Majesty before she can attack its user.")
        if challenge.reach == "scope":
            found.append("A scope does not avoid Majesty: she is still in line of interaction.")
    elif challenge.reach == "electronics":
        found.append("Majesty does not pass through electronics.")
    elif challenge.reach == "scope":
        found.append("A scope carries no power, unless the power says so.")
    if told or deed.obvious:
        if deed.line == "sight":
            found.append("It needs line of sight: what her own eyes see.")
        elif deed.line == "interaction":
            found.append("It needs line of interaction: anyone she could reasonably engage.")
        if deed.subtle and deed.category == "social":
            found.append("It is subtle, so Status adds nothing.")
    if challenge.simple:
        found.append("Only a win passes." if challenge.needs_a_win else "A win or a tie passes.")
    if len(challenge.bouts) > 1:
        found.append("The defender throws once against them all, and retests each separately.")
    return found
