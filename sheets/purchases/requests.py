"""What purchases and claims share: who may answer one, and ending one unapproved."""

from typing import TypeVar

from django.db.models import Exists, OuterRef

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.members.reading import colleagues_of, has_colleague
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character
from sheets.purchases.models import Purchase, Reproof, Request, Stage, Step

Asked = TypeVar("Asked", bound=Request)

NOT_HER_OWN = "This is your own character, so another storyteller must answer it."


def take_up(entry: OpenEntry, request: Asked) -> tuple[Asked, Character]:
    """The request and its character under the lock, if it still waits."""
    request = entry.load(request)
    if not request.is_pending:
        raise Refusal(f"{request} was already {request.get_stage_display().lower()}.")
    return request, entry.load_all(Character, [request.character_id])[0]


def leaves_to_colleague(member: Member, character: Character, *others: int) -> bool:
    """Whether she plays this character, and another storyteller can answer for her.

    `others` are the ids of the act's other parties, whom that storyteller must see too.
    """
    return character.player_id == member.pk and has_colleague(member, character.pk, *others)


@written_once
def left_to_others(staff: Member) -> Rows:
    """The ids of her own characters, except those whom no storyteller but she can see."""
    hers = Character.objects.filter(player=staff).values_list("pk", flat=True)
    if not staff.is_storyteller:
        return hers
    return hers.filter(Exists(colleagues_of(staff, OuterRef("pk"))))


def check_storyteller(member: Member) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller can do that.")


def check_approver(
    entry: OpenEntry, storyteller: Member, character: Character, *others: int
) -> None:
    check_storyteller(storyteller)
    if leaves_to_colleague(storyteller, character, *others):
        raise Refusal(NOT_HER_OWN)
    flag_own(entry, [character])


def tell_asker(actor: Member, character: Character, text: str) -> None:
    tell_player(actor, character, text, actor.url("xp", character.pk))


def decline(storyteller: Member, request: Request, *, reason: str) -> None:
    with open_entry(storyteller, "xp.decline", f"Declined: {request}", reason=reason) as entry:
        check_storyteller(storyteller)
        request, character = take_up(entry, request)
        if not reason.strip():
            raise Refusal("Give a reason for declining. Her player will read it.")
        entry.set(request, "stage", Stage.DECLINED)
        entry.set(request, "answer", reason)
        flag_own(entry, [character])
        tell_asker(storyteller, character, f"{character}: {request} was declined. {reason}")


def withdraw(member: Member, request: Request) -> None:
    with open_entry(member, "xp.withdraw", f"Withdrew: {request}") as entry:
        request, character = take_up(entry, request)
        refuse_unless(may_play(member, character), character)
        if isinstance(request, Purchase) and not member.is_storyteller:
            required = Reproof.objects.filter(character=character, step=Step.REQUIRED)
            if required.filter(trait__group=request.group, trait__name=request.name).exists():
                raise Refusal(
                    f"{request.name} must be bought off. Only a storyteller can lift that."
                )
        entry.set(request, "stage", Stage.WITHDRAWN)
        tell_asker(member, character, f"{character}: {member} withdrew {request}.")
