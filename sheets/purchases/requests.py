"""What purchases and claims share: who may answer one, and ending one unapproved."""

from typing import TypeVar

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member, Role
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own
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


def has_colleague(storyteller: Member) -> bool:
    others = Member.objects.filter(
        chronicle_id=storyteller.chronicle_id, role=Role.STORYTELLER, active=True
    )
    return others.exclude(pk=storyteller.pk).exists()


def check_storyteller(member: Member) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller can do that.")


def check_approver(entry: OpenEntry, storyteller: Member, character: Character) -> None:
    check_storyteller(storyteller)
    if character.player_id == storyteller.pk and has_colleague(storyteller):
        raise Refusal(NOT_HER_OWN)
    flag_own(entry, [character])


def tell_asker(actor: Member, character: Character, text: str) -> None:
    if character.player_id and character.player_id != actor.pk:
        tell([Word(character.player_id, text, actor.url("xp", character.pk))])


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
