"""A rumour that a player would like to start."""

from chronicle import clock
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from salon.rumours.models import Rumour, Stage
from salon.rumours.reading import waiting_proposals
from salon.rumours.services import keep, tell_proposer
from sheets.characters.reading import refuse_unless
from sheets.items.approval import check_approver, tell_storytellers
from sheets.models import Character, State


def propose(member: Member, character: Character, text: str, *, wishes: str = "") -> Rumour:
    with open_entry(member, "rumour.propose", "Proposed a rumour") as entry:
        character = entry.load(character)
        refuse_unless(character.player_id == member.pk, character)
        if character.state == State.TORPOR:
            raise Refusal(f"{character} is in torpor, and starts no rumour until she rises.")
        if not text.strip():
            raise Refusal("A rumour needs words.")
        if waiting_proposals(entry.chronicle.pk).filter(proposer=character, proposal=text).exists():
            raise Refusal(f"{character} has already proposed that. It is waiting for an answer.")
        rumour = Rumour(stage=Stage.PROPOSED.value, author=member, written_at=clock.now())
        rumour.proposer, rumour.wishes = character, wishes
        rumour.text = rumour.proposal = text
        entry.create(rumour)
        tell_storytellers(
            member, f"{character} proposes a rumour.", member.url("rumour", rumour.pk), character
        )
    return rumour


def take_back(member: Member, rumour: Rumour) -> None:
    with open_entry(member, "rumour.take_back", "Took back a proposed rumour") as entry:
        rumour, proposer = _waiting(entry, rumour)
        refuse_unless(proposer.player_id == member.pk, proposer)
        entry.set(rumour, "stage", Stage.DROPPED.value)


def decline(storyteller: Member, rumour: Rumour, *, reason: str) -> None:
    title = "Declined a proposed rumour"
    with open_entry(storyteller, "rumour.decline", title, reason=reason) as entry:
        rumour, proposer = _waiting(entry, rumour)
        check_approver(entry, storyteller, proposer)
        if not reason.strip():
            raise Refusal("Say why not. Her player reads it.")
        entry.set(rumour, "stage", Stage.DECLINED.value)
        keep(rumour, answer=reason)
        tell_proposer(entry, rumour, f"was declined: {reason}")


def _waiting(entry: OpenEntry, rumour: Rumour) -> tuple[Rumour, Character]:
    rumour = entry.load(rumour)
    if rumour.stage != Stage.PROPOSED or not rumour.proposer_id:
        # Not how it was answered: that it is held is staff's secret.
        raise Refusal("That proposal is no longer waiting for an answer.")
    return rumour, entry.load_all(Character, [rumour.proposer_id])[0]
