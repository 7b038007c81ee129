from chronicle.models import Member
from sheets.beast.models import Trial
from sheets.characters.staff import tell_player
from sheets.models import Character


def tell_of(actor: Member, character: Character, trial: Trial | None, text: str) -> None:
    """Tell her player what someone else has done, with the way to it."""
    url = actor.url("trial", trial.pk) if trial else actor.url("beast", character.pk)
    tell_player(actor, character, text, url)
