"""Where this subject joins the acts and pages that span several."""

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from salon.status import reversal
from salon.status.models import Petition, Pledge, Stage
from salon.status.petitions import petitions_for
from sheets.models import Character
from sheets.waiting import Waiting

MOST = 50


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Her Status stays as a record. Her loans stay until a new session, which hides their cause."""
    for model in (Petition, Pledge):
        waiting = model.objects.filter(character=character, stage=Stage.WAITING)
        for row in entry.load_all(model, waiting.values_list("pk", flat=True)):
            entry.set(row, "stage", Stage.WITHDRAWN.value)


def check_reversal(entry: OpenEntry) -> None:
    reversal.check(entry)


def waiting_for(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return [
        Waiting(
            f"{each.character} would use a power", each.summary, member.url("petition", each.pk)
        )
        for each in petitions_for(member).filter(stage=Stage.WAITING).order_by("pk")[:MOST]
    ]
