"""Who may answer a request."""

from chronicle.journal.writing import OpenEntry
from chronicle.members.reading import colleagues_of
from chronicle.models import Member
from chronicle.notices.services import tell_some_staff
from chronicle.refusal import Refusal
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.purchases.requests import leaves_to_colleague


def tell_storytellers(asker: Member, text: str, url: str, *about: Character) -> None:
    tell_some_staff(colleagues_of(asker, *(each.pk for each in about)), text, url)


def check_approver(entry: OpenEntry, member: Member, character: Character, *others: int) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller approves a request.")
    if leaves_to_colleague(member, character, *others):
        raise Refusal(f"{character} is your own character. Another storyteller must approve this.")
    flag_own(entry, [character])
