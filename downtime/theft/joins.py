"""Where this subject joins the acts and pages that span several."""

from django.utils.text import Truncator

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from downtime.theft.models import Stage, Theft
from downtime.theft.reading import unsettled
from sheets.models import Character
from sheets.waiting import Waiting

MOST = 50


def leave_play(entry: OpenEntry, character: Character) -> None:
    hers = unsettled(entry.chronicle.pk).filter(character=character)
    for theft in entry.load_all(Theft, hers.values_list("pk", flat=True)):
        entry.set(theft, "stage", Stage.LAPSED.value)


def check_reversal(entry: OpenEntry) -> None:
    """A theft that would wait again lapses, if she has left play since."""
    for theft in entry.changed(Theft, "stage"):
        if theft.waits and entry.load_all(Character, [theft.character_id])[0].is_gone:
            entry.set(theft, "stage", Stage.LAPSED.value)


def waiting_for(member: Member) -> list[Waiting]:
    if not (member.is_storyteller and member.chronicle.has_holdings):
        return []
    return [
        Waiting(
            f"Settle {theft.character}'s theft at {theft.site}",
            Truncator(theft.wanted).chars(120),
            member.url("theft", theft.pk),
        )
        for theft in member.sift(unsettled(member.chronicle_id)).select_related(
            "character", "site"
        )[:MOST]
    ]
