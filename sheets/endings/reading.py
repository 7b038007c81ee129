from decimal import Decimal

from django.db.models import QuerySet

from chronicle.prepared import Rows
from chronicle.rulebooks.schema import Rulebook
from chronicle.written import written_once
from sheets.endings import rules
from sheets.endings.models import Ending, Retirement
from sheets.items.models import Answer
from sheets.models import Character, State


def standing_ending(character: Character) -> QuerySet[Ending]:
    return Ending.objects.filter(character=character, standing=True)


def open_retirements(chronicle_id: int) -> QuerySet[Retirement]:
    waiting = Retirement.objects.filter(chronicle_id=chronicle_id, answer=Answer.WAITING)
    return waiting.select_related("character").order_by("pk")


def retirement_of(character: Character) -> Retirement | None:
    return open_retirements(character.chronicle_id).filter(character=character).first()


@written_once
def _carried_before(her: int) -> Rows:
    return Ending.objects.filter(character=her, standing=False).values_list("carried", flat=True)


def carry_from(book: Rulebook, character: Character) -> rules.Carry:
    if not book.karma.uses_xp:
        return rules.Carry(())
    return rules.carry(
        book.endings,
        destroyed=character.state == State.DESTROYED,
        earned=character.xp_earned,
        unspent=character.xp_unspent,
        already=sum(_carried_before(character.pk), Decimal(0)),
    )
