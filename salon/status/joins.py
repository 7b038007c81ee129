"""Where this subject joins the acts and pages that span several."""

from django.db.models import Q

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, Rows
from chronicle.written import written_once
from salon.status import reversal, temporary
from salon.status.models import Lending, Loan, Petition, Pledge, Stage
from salon.status.petitions import petitions_for
from salon.status.recording import Right, tell_of
from sheets.models import Character
from sheets.roster.naming import public_name
from sheets.waiting import Waiting, when

MOST = 50


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Her Status stays as a record. Called again when her end is announced."""
    for model in (Petition, Pledge):
        for row in entry.find(model, character=character, stage=Stage.WAITING):
            entry.set(row, "stage", Stage.WITHDRAWN.value)
    # A reversal stands for ever, so what a recall relied on could never be mended.
    if character.announced and not entry.record.reverses_id:
        _release_others(entry, character)


def _release_others(entry: OpenEntry, character: Character) -> None:
    """Other players see these end, so they stand for as long as her end is a secret."""
    name = public_name(character)
    against = Pledge.objects.filter(target=character, stage=Stage.WAITING)
    for pledge in entry.load_all(Pledge, against.values_list("pk", flat=True)):
        entry.set(pledge, "stage", Stage.WITHDRAWN.value)
        news = f"{pledge.character}'s pledge against {name}, who has left play, is void."
        tell_of(entry, pledge.character, news)
    out = Loan.objects.filter(Q(lender=character) | Q(character=character), state=Lending.OUT)
    for loan in out.order_by("pk"):
        temporary.recall(entry, loan, Right(why=f"{name} has left play."))
        if loan.lender_id != character.pk:
            tell_of(entry, loan.lender, f"{loan.lender} has back what she lent to {name}.")


def check_reversal(entry: OpenEntry) -> None:
    reversal.check(entry)


@written_once
def _waiting(member: Member) -> Rows:
    return petitions_for(member).filter(stage=Stage.WAITING).order_by("pk")[:MOST]


@when(Petition.objects.filter(chronicle_id=HERE, stage=Stage.WAITING), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return [
        Waiting(
            f"{each.character} would use a power", each.summary, member.url("petition", each.pk)
        )
        for each in _waiting(member)
    ]
