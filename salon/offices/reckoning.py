"""What a use of a power would cost and what stands in its way, for the preview and the act."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from chronicle.models import Chronicle
from chronicle.rulebooks.chapters.offices import Power
from chronicle.rulebooks.schema import Rulebook
from salon.offices import rules
from salon.offices.models import Decree, Term
from salon.offices.reading import seen
from salon.offices.seating import candidate
from salon.status.models import Hold, Honour
from salon.status.reading import current_session
from salon.status.services import restorable
from sheets.models import Character, State


@dataclass(frozen=True)
class Quote:
    price: rules.Price
    # Rules that it would break, which a storyteller may override.
    broken: tuple[str, ...]
    # The temporary Status that she would collect.
    gains: int = 0


def quote(
    chronicle: Chronicle, term: Term, name: str, power: Power, target: Character | None, called: str
) -> Quote:
    """`called` is the target's name, as whoever reads the answer knows it."""
    book, court = chronicle.book, list(seen(chronicle.pk))
    broken = list(bars_to_acting(book, term, court))
    session = current_session(chronicle.pk)
    uses = Decree.objects.filter(character_id=term.character_id, power=name, session=session)
    earlier = uses.filter(target=target).exclude(force="").count()
    gains = 0
    if target:
        her = candidate(target, called)
        broken += rules.bars_to_target(book, term.office, term.clan, power, her)
    elif power.effect == "collect":
        gains = sum(each.office == power.office and each.character.revealed for each in court)
        if earlier:
            broken.append("She has collected in this session, and must wait for the next.")
    return Quote(rules.price(book, name, power, earlier), tuple(broken), gains)


def bars_to_acting(book: Rulebook, term: Term, court: Sequence[Term]) -> Iterator[str]:
    if term.absent:
        yield f"The {term} is marked absent. She must be back at court to use her powers."
    elif term.character.state == State.TORPOR:
        yield f"The {term} is in torpor, and can use no power until she rises."
    office = rules.office_called(book, term.office)
    if office.stands_in and any(
        rules.oversees(book, other.office, other.clan, term.office, term.clan) and attends(other)
        for other in court
    ):
        yield (
            f"The {term} acts only in the {office.answers_to}'s absence, and the "
            f"{office.answers_to} is at court. Her player or a storyteller can mark her absent."
        )


def attends(term: Term) -> bool:
    return term.is_held and not term.absent and term.character.state == State.IN_PLAY


def within_restoring(book: Rulebook, term: Term, target: Character) -> list[Honour]:
    """What was stripped from her in the open, with what must come back first at the front.

    A clan's own Status is no business of an office.
    """
    lost = [it for it in restorable(target) if it.state == Hold.STRIPPED and not it.clan]
    if book.status.acknowledgment_first:
        lost.sort(key=lambda honour: not honour.acknowledges)
    if not book.offices.restores_own_only:
        return lost
    strips = Decree.objects.filter(target=target, effect="strip", term__office=term.office)
    its_own = set(strips.exclude(force="").values_list("honour_id", flat=True))
    return [honour for honour in lost if honour.pk in its_own]
