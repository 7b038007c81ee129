"""Where this subject joins the acts and pages that span several."""

from django.utils.text import Truncator

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member, Period
from chronicle.prepared import HERE, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from salon.rumours.models import Rumour, Stage
from salon.rumours.reading import awaited_periods, waiting_proposals
from sheets.models import Character
from sheets.waiting import Waiting, when

MOST = 50


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Her proposals lapse. What she heard, her player can still read."""
    for rumour in entry.find(Rumour, waiting_proposals, proposer=character):
        entry.set(rumour, "stage", Stage.DROPPED.value)


def check_reversal(entry: OpenEntry) -> None:
    changed = entry.changed(Rumour)
    for rumour in changed:
        if rumour.stage == Stage.PROPOSED and rumour.proposer and rumour.proposer.is_gone:
            raise Refusal(
                f"{rumour.proposer} has left play, so her proposal cannot wait for an answer. "
                "Reverse her ending first."
            )
    periods = entry.changed(Period)
    if changed or periods:
        held = Rumour.objects.filter(chronicle_id=entry.chronicle.pk, stage=Stage.HELD)
        if stranded := held.exclude(period__in=awaited_periods(entry.chronicle)).first():
            raise Refusal(
                f"{stranded} would be held for {stranded.period}, which would never release it. "
                "Send it, or save it as a draft, from its own page."
            )
    for rumour in changed:
        if rumour.stage == Stage.HELD and not rumour.previewed:
            raise Refusal(
                f"{rumour} was saved after it was held, and nobody has confirmed who would hear it "
                "as it now reads. Hold it again from its own page."
            )


@written_once
def _proposed(member: Member) -> Rows:
    proposals = member.sift(waiting_proposals(member.chronicle_id), "proposer")
    return proposals.select_related("proposer").only("proposal", "proposer__name")[:MOST]


@when(waiting_proposals(HERE), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return [
        Waiting(
            f"{rumour.proposer} proposes a rumour",
            Truncator(rumour.proposal).chars(80),
            member.url("rumour", rumour.pk),
        )
        for rumour in _proposed(member)
    ]
