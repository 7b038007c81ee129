from chronicle.models import Member
from chronicle.notices.services import Word, tell
from sheets.beast.models import Trial
from sheets.models import Character


def tell_of(actor: Member, character: Character, trial: Trial | None, text: str) -> None:
    """Tell her player what someone else has done, with the way to it."""
    if character.player_id and character.player_id != actor.pk:
        url = actor.url("trial", trial.pk) if trial else actor.url("beast", character.pk)
        tell([Word(character.player_id, text, url)])
