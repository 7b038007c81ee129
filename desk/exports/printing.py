"""Every sheet as one PDF, for the command line. Members print theirs from Paper."""

from chronicle.models import Member
from desk.paper import rules
from desk.paper.binding import Binder
from desk.paper.models import Matter, PrintJob, Size
from desk.paper.rules import Data
from desk.paper.scripts import Gap
from sheets.characters.reading import characters_for
from sheets.items.models import Item
from sheets.models import Character


class Unstamped(Binder):
    """A code that staff can check is recorded with whoever printed it, and here nobody has."""

    def _stamp(
        self, her: Character, item: Item | None, facts: rules.Stated, figures: rules.Stated
    ) -> Data:
        return {"code": "", "qr": ""}


def sheets(reader: Member) -> tuple[bytes, list[Gap]]:
    cast = list(characters_for(reader).values_list("pk", flat=True))
    # A PDF must have a page.
    matters = [Matter.SHEETS if cast else Matter.PRECEDENCE]
    job = PrintJob(member=reader, matters=matters, characters=cast, size=Size.A4, both_sides=False)
    bound = Unstamped(job).bind(lambda done, steps: None)
    return bound.pdf, bound.gaps
