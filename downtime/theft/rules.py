"""What a theft means for her, before she commits it."""

from dataclasses import dataclass

from chronicle.figures import counted
from chronicle.rulebooks.schema import Rulebook
from sheets.beast.rules import SIN, VirtueTest, plan_test, spared_theft
from sheets.rolls.rules import Standing


@dataclass(frozen=True)
class Price:
    level: int
    morality: str
    humanity: int
    virtue: str
    # Why it is only noted. Empty if she owes the test.
    spared: str
    test: VirtueTest

    @property
    def terms(self) -> str:
        """Differs whenever the preview would have told her something else."""
        return f"{self.level}/{'noted' if self.spared else 'tested'}"


def price(book: Rulebook, her: Standing) -> Price | None:
    """None where there is no Humanity to lose."""
    if not book.has.beast:
        return None
    level = book.beast.sins.theft
    test = plan_test(book, her, SIN, level)
    return Price(
        level, her.morality, her.humanity, her.called(test.virtue), spared_theft(book, her), test
    )


def obstacle(book: Rulebook, her: Standing, waiting: int) -> str:
    """`waiting` is how many of her thefts have yet to be settled."""
    if not book.theft.most_waiting:
        return "This chronicle's house rules leave theft to be played out. Ask a storyteller."
    if her.sheet.wounds.total >= len(book.health):
        return "She is Incapacitated, and must heal before she can break in anywhere."
    if waiting >= book.theft.most_waiting:
        return (
            f"She has {counted(waiting, 'theft')} waiting to be settled, and "
            f"{book.theft.most_waiting} is the most. She can steal again once a storyteller "
            "has settled one."
        )
    return ""
