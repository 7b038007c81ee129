"""Who may answer a request."""

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member, Role
from chronicle.notices.services import tell_some_staff
from chronicle.refusal import Refusal
from sheets.characters.staff import flag_own
from sheets.models import Character


def other_storytellers(member: Member, *about: int | None) -> list[Member]:
    """Those who are shut out of none of these characters."""
    found = Member.objects.filter(
        chronicle_id=member.chronicle_id, role=Role.STORYTELLER, active=True
    )
    return [each for each in found.exclude(pk=member.pk) if each.oversees(*about)]


def tell_storytellers(asker: Member, text: str, url: str, *about: Character) -> None:
    tell_some_staff(other_storytellers(asker, *(each.pk for each in about)), text, url)


def check_approver(entry: OpenEntry, member: Member, character: Character) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller approves a request.")
    if character.player_id == member.pk and other_storytellers(member):
        raise Refusal(f"{character} is your own character. Another storyteller must approve this.")
    flag_own(entry, [character])
