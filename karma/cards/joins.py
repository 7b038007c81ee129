"""Where this subject joins the acts and pages that span several."""

from django.db.models import Q

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member, System
from chronicle.prepared import HERE, ME
from karma.cards.models import Prize, PrizeStage
from karma.cards.reading import prizes_of
from karma.cards.rules.wording import text_of
from karma.cards.services import give_back
from karma.chapters.models import Stage
from sheets.models import Character
from sheets.waiting import Waiting, when

MOST = 20


def leave_play(entry: OpenEntry, character: Character) -> None:
    for prize in entry.find(Prize, character=character, stage=PrizeStage.WON):
        if not prize.is_waiting:
            continue
        if entry.chronicle.book.cards.refund_on_leaving:
            give_back(entry, prize)
        else:
            entry.set(prize, "stage", PrizeStage.LAPSED)


def check_reversal(entry: OpenEntry) -> None:
    """A card cannot go back to waiting for one who has left play."""
    reopened = {each.character_id for each in entry.changed(Prize, "stage") if each.is_waiting}
    for character in entry.load_all(Character, reopened):
        if character.is_gone:
            leave_play(entry, character)


@when(Prize.objects.filter(character__player=ME, stage=PrizeStage.WON))
@when(Prize.objects.filter(chapter__chronicle=HERE, stage=PrizeStage.WON), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if System.KARMA not in member.chronicle.systems:
        return []
    whose = Q(character__player=member)
    if member.is_storyteller:
        # By then a card that still waits may need an override or a refund.
        whose |= Q(character__player=None) | Q(chapter__stage=Stage.CLOSED)
    won = prizes_of(member).filter(whose, stage=PrizeStage.WON)
    return [
        Waiting(
            f"{prize.character} has {prize} to apply",
            text_of(member.chronicle.book, prize.tarot),
            member.url("prize", prize.pk),
        )
        for prize in won[:MOST]
    ]
