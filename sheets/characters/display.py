"""The facts at the head of a sheet."""

from html import escape

from django.utils.safestring import SafeString

from sheets.models import Character


def facts(character: Character) -> SafeString:
    stated = {
        "Player": character.player
        or (f"{character.awaits} (unclaimed)" if character.awaits else "The storytellers"),
        "Coterie": character.coterie,
        "Sire": character.sire,
        "Nature": character.nature,
        "Demeanor": character.demeanor,
        "Predator type": character.predator_type,
        "Path": character.path,
        "Clan weakness": "The V5 form" if character.v5_weakness else "",
        "Visiting": "From another game" if character.visiting else "",
        "Known as": character.known_as,
        "Pronouns": character.pronouns,
        "Claims": character.claimed_clan,
        "At court": "Acknowledged" if character.acknowledged else "Not acknowledged",
    }
    return SafeString(
        "".join(
            f"<div><dt>{label}</dt><dd>{escape(str(fact))}</dd></div>"
            for label, fact in stated.items()
            if fact
        )
    )
