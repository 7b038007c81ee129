"""Where this subject joins the acts and pages that span several."""

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.endings.models import Retirement
from sheets.endings.reading import open_retirements
from sheets.endings.record import record_ending
from sheets.items.models import Answer
from sheets.models import Character, State
from sheets.waiting import Waiting, when

MOST = 50


def leave_play(entry: OpenEntry, character: Character) -> None:
    for asked in entry.find(Retirement, open_retirements, character=character):
        answer = Answer.AGREED if character.state == State.RETIRED else Answer.LAPSED
        entry.set(asked, "answer", answer.value)
        if not entry.record.reverses_id:
            entry.rely_on_births(Retirement, [asked.pk])
    record_ending(entry, character)


def check_reversal(entry: OpenEntry) -> None:
    for asked in entry.changed(Retirement):
        if asked.answer != Answer.WAITING:
            continue
        if asked.character.is_gone:
            raise Refusal(f"{asked.character} has left play since. Reverse her ending first.")
        if open_retirements(asked.chronicle_id).filter(character=asked.character).count() > 1:
            raise Refusal(f"{asked.character} has asked to retire again. Decline that first.")


@written_once
def _retiring(member: Member) -> Rows:
    return member.sift(open_retirements(member.chronicle_id)).only("character__name")[:MOST]


@when(open_retirements(HERE), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return [
        Waiting(
            f"{asked.character} asks to retire",
            "See what it would settle, then confirm or decline",
            member.url("end_character", asked.character_id),
        )
        for asked in _retiring(member)
    ]
