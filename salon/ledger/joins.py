"""Where this subject joins the acts and pages that span several."""

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from sheets.models import Character
from sheets.waiting import Waiting


def leave_play(entry: OpenEntry, character: Character) -> None:
    pass


def check_reversal(entry: OpenEntry) -> None:
    pass


def waiting_for(member: Member) -> list[Waiting]:
    return []
