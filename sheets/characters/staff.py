from collections.abc import Iterable

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from sheets.models import Character


def flag_own(entry: OpenEntry, characters: Iterable[Character]) -> None:
    """Mark for the audit a staff act that touches a character whom the actor plays."""
    actor = entry.record.actor_id
    if actor and any(character.player_id == actor for character in characters):
        entry.record.own_character = True


def tell_player(actor: Member, character: Character, text: str, url: str = "") -> None:
    """Unless she did it herself. Without `url`, the notice leads to the character's history."""
    if character.player_id and character.player_id != actor.pk:
        tell([Word(character.player_id, text, url or actor.url("history", character.pk))])


def forget_claimant(character: Character) -> None:
    """She passes to the storytellers, so an import's old link must not hand her to anyone."""
    Character.objects.filter(pk=character.pk).update(awaits="")
    character.awaits = ""
