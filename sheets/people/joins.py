"""Where this subject joins the acts and pages that span several."""

from django.db.models import Count

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.models import Character
from sheets.people.models import Person
from sheets.people.reading import people_of, slipped, slipping, why_slipped
from sheets.people.services import dismiss
from sheets.waiting import Sources, Waiting, when

SHOWN = 20
SLIPPED = Person.objects.filter(slipping(purses=True), chronicle=HERE, active=True)


def leave_play(entry: OpenEntry, character: Character) -> None:
    for person in entry.find(Person, character=character, active=True):
        dismiss(entry, person)


def check_reversal(entry: OpenEntry) -> None:
    for person in entry.changed(Person):
        if not person.active:
            continue
        if entry.load(person.character).is_gone:
            raise Refusal(f"{person.character} has left play since. Reverse that first.")
        same = people_of(entry.chronicle).filter(
            character=person.character_id, background=person.background, name__iexact=person.name
        )
        if same.count() > 1:
            raise Refusal(f"{person} has been named again since. Reverse that first.")


@when(SLIPPED.filter(character__player=ME))
def _her_own(member: Member) -> list[Waiting]:
    lost = member.sift(slipped(member.chronicle))
    return [
        Waiting(
            f"{person.character} is losing hold of {person}",
            why_slipped(person),
            member.url("people", person.character_id),
        )
        for person in lost.filter(character__player=member)[:SHOWN]
    ]


@written_once
def _tally(member: Member) -> Rows:
    lost = member.sift(slipped(member.chronicle)).order_by().values("chronicle")
    return lost.annotate(count=Count("pk")).values_list("count", flat=True)


@when(SLIPPED, STORYTELLERS)
def _lapsed(member: Member) -> list[Waiting]:
    if not (member.is_storyteller and (count := sum(_tally(member)))):
        return []
    what = f"{counted(count, 'Retainer')} no longer held"
    return [Waiting(what, "Decide who stays, and who goes.", member.url("lapsed"))]


waiting_for = Sources(_her_own, _lapsed)
