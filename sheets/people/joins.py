"""Where this subject joins the acts and pages that span several."""

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.models import Character
from sheets.people.models import Person
from sheets.people.reading import people_of, slipped, why_slipped
from sheets.people.services import dismiss
from sheets.waiting import Waiting

SHOWN = 20


def leave_play(entry: OpenEntry, character: Character) -> None:
    hers = people_of(entry.chronicle).filter(character=character)
    for person in entry.load_all(Person, hers.values_list("pk", flat=True)):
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


def waiting_for(member: Member) -> list[Waiting]:
    lost = member.sift(slipped(member.chronicle))
    found = [
        Waiting(
            f"{person.character} is losing hold of {person}",
            why_slipped(person),
            member.url("people", person.character_id),
        )
        for person in lost.filter(character__player=member)[:SHOWN]
    ]
    if member.is_storyteller and (count := lost.count()):
        what = f"{counted(count, 'Retainer')} no longer held"
        found.append(Waiting(what, "Decide who stays, and who goes.", member.url("lapsed")))
    return found
