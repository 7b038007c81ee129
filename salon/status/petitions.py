"""Using a power: at once, or after staff confirm it, as the house rules say."""

from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from chronicle.journal.writing import OpenEntry, lock, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from salon.status.models import GAINS, Act, Petition, Stage
from salon.status.rules import must_confirm
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character
from sheets.purchases.requests import check_approver, check_storyteller, leaves_to_colleague

# By the part of a power's key before the dot: `perform(entry, character, power, terms)`.
# It checks everything and raises `Refusal`, since it runs again when staff confirm.
PERFORMERS = {
    "status": "salon.status.powers.perform",
    "office": "salon.offices.powers.perform",
}
MOST_WAITING = 10


@dataclass(frozen=True)
class Use:
    # Also the entry's action, such as "office.grant".
    power: str
    # The entry's title, so it names no character.
    title: str
    # What is asked, in words that her player and staff read: "Strip Feared from Ada".
    summary: str
    # JSON, with ids for rows.
    terms: dict[str, Any] = field(default_factory=dict)
    reason: str = ""
    strips: bool = False


def waits(member: Member, character: Character, use: Use) -> bool:
    """A storyteller waits only for a character of her own, and only if a colleague can answer."""
    if not must_confirm(member.chronicle.book, strips=use.strips):
        return False
    return not member.is_storyteller or leaves_to_colleague(member, character)


def use_power(
    member: Member, character: Character, use: Use, *, staff_note: str = ""
) -> Petition | None:
    """Do it, or return the request that now waits. Do not call this inside another entry."""
    with transaction.atomic():
        member.chronicle = lock(member.chronicle_id)
        if not waits(member, character, use):
            _perform(member, character, use, staff_note)
            return None
        preview(member, character, use)
        with open_entry(
            member, "status.petition", f"Asked: {use.title}", reason=use.reason
        ) as entry:
            hers = Petition.objects.filter(character=character, stage=Stage.WAITING)
            earlier = list(hers.values_list("power", "terms"))
            if (use.power, use.terms) in earlier:
                raise Refusal("She has already asked for this. It waits for the storytellers.")
            if len(earlier) >= MOST_WAITING:
                raise Refusal(f"{character} has {MOST_WAITING} requests waiting. Withdraw one.")
            petition = Petition(
                character=character,
                power=use.power,
                terms=use.terms,
                title=use.title[:120],
                summary=use.summary[:300],
                reason=use.reason,
                asked_at=entry.record.at,
            )
            return entry.create(petition)


def preview(member: Member, character: Character, use: Use) -> list[Act]:
    """The acts that it would record, found by trying and rolling back. It may refuse."""
    return rehearse(member, character, use).changed(Act)


def rehearse(member: Member, character: Character, use: Use) -> OpenEntry:
    with transaction.atomic():
        entry = _perform(member, character, use)
        transaction.set_rollback(True)
    return entry


def confirm(storyteller: Member, petition: Petition, *, staff_note: str = "") -> None:
    why = {"reason": petition.reason, "staff_note": staff_note}
    with open_entry(storyteller, petition.power, petition.title, **why) as entry:
        petition, character = _take_up(entry, petition)
        check_storyteller(storyteller)
        refuse_unless(True, character)
        entry.set(petition, "stage", Stage.DONE.value)
        entry.record.detail["petition"] = petition.pk
        _performer(petition.power)(entry, character, petition.power, petition.terms)
        # Only now is it known whom a colleague would have to see.
        check_approver(entry, storyteller, character, *entry.characters)
        _tell(storyteller, character, petition, f"{character}: confirmed. {petition}.")


def decline(storyteller: Member, petition: Petition, *, reason: str) -> None:
    title = f"Declined: {petition.title}"
    with open_entry(storyteller, "status.decline", title, reason=reason) as entry:
        check_storyteller(storyteller)
        petition, character = _take_up(entry, petition)
        if not reason.strip():
            raise Refusal("Give a reason for declining. Her player will read it.")
        entry.set(petition, "stage", Stage.DECLINED.value)
        entry.set(petition, "answer", reason)
        flag_own(entry, [character])
        _tell(storyteller, character, petition, f"{character}: declined. {petition}. {reason}")


def withdraw(member: Member, petition: Petition) -> None:
    with open_entry(member, "status.withdraw", f"Withdrew: {petition.title}") as entry:
        petition, character = _take_up(entry, petition)
        refuse_unless(may_play(member, character), character)
        entry.set(petition, "stage", Stage.WITHDRAWN.value)
        _tell(member, character, petition, f"{character}: {member} withdrew “{petition}”.")


def petitions_for(member: Member) -> QuerySet[Petition]:
    """Those that she may read. Each has a page, `petition`."""
    found = Petition.objects.filter(chronicle_id=member.chronicle_id).exclude(stage="")
    found = found.select_related("character")
    return member.sift(found) if member.is_staff else found.filter(character__player=member)


def _perform(member: Member, character: Character, use: Use, staff_note: str = "") -> OpenEntry:
    with open_entry(
        member, use.power, use.title, reason=use.reason, staff_note=staff_note
    ) as entry:
        character = entry.load(character)
        refuse_unless(may_play(member, character), character)
        _performer(use.power)(entry, character, use.power, use.terms)
        if member.is_staff:
            flag_own(entry, [character])
        check_own_gains(entry, member, character)
    return entry


def check_own_gains(entry: OpenEntry, member: Member, giver: Character) -> None:
    """A storyteller cannot raise her own character by speaking for someone else's."""
    if member.is_storyteller and giver.player_id != member.pk:
        for act in entry.changed(Act):
            if act.deed in GAINS or act.temporary > 0:
                check_approver(entry, member, act.character, giver.pk, *entry.characters)


def _performer(power: str) -> Any:
    return import_string(PERFORMERS[power.partition(".")[0]])


def _take_up(entry: OpenEntry, petition: Petition) -> tuple[Petition, Character]:
    petition = entry.load(petition)
    if not petition.is_waiting:
        raise Refusal(f"That request was already {petition.stage or 'reversed'}.")
    entry.rely_on_value(petition, "stage")
    return petition, entry.load_all(Character, [petition.character_id])[0]


def _tell(actor: Member, character: Character, petition: Petition, text: str) -> None:
    tell_player(actor, character, text, actor.url("petition", petition.pk))
