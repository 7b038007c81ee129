"""Where this subject joins the acts and pages that span several."""

from django.utils.text import Truncator

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, Rows
from chronicle.written import written_once
from downtime.theft.models import Stage, Theft
from downtime.theft.reading import unsettled
from sheets.models import Character
from sheets.waiting import Waiting, when

MOST = 50


def leave_play(entry: OpenEntry, character: Character) -> None:
    for theft in entry.find(Theft, unsettled, character=character):
        entry.set(theft, "stage", Stage.LAPSED.value)


def check_reversal(entry: OpenEntry) -> None:
    """A theft that would wait again lapses, if she has left play since."""
    for theft in entry.changed(Theft, "stage"):
        if theft.waits and entry.load_all(Character, [theft.character_id])[0].is_gone:
            entry.set(theft, "stage", Stage.LAPSED.value)


@written_once
def _to_settle(member: Member) -> Rows:
    thefts = member.sift(unsettled(member.chronicle_id)).select_related("character", "site")
    thefts = thefts.only("wanted", "character__name", "site__name")
    return thefts[:MOST]


@when(unsettled(HERE), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not (member.is_storyteller and member.chronicle.has_holdings):
        return []
    return [
        Waiting(
            f"Settle {theft.character}'s theft at {theft.site}",
            Truncator(theft.wanted).chars(120),
            member.url("theft", theft.pk),
        )
        for theft in _to_settle(member)
    ]
