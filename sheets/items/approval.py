"""Who may answer a request."""

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member, Role
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from sheets.characters.staff import flag_own
from sheets.models import Character


def other_storytellers(member: Member) -> list[int]:
    found = Member.objects.filter(
        chronicle_id=member.chronicle_id, role=Role.STORYTELLER, active=True
    )
    return list(found.exclude(pk=member.pk).values_list("pk", flat=True))


def tell_storytellers(asker: Member, text: str, url: str) -> None:
    tell(Word(pk, text, url) for pk in other_storytellers(asker))


def check_approver(entry: OpenEntry, member: Member, character: Character) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller approves a request.")
    if character.player_id == member.pk and other_storytellers(member):
        raise Refusal(f"{character} is your own character. Another storyteller must approve this.")
    flag_own(entry, [character])
