from urllib.parse import urlencode

from chronicle.models import Member
from sheets.characters.staff import tell_player
from sheets.models import Character


def sphere_query(sphere: str) -> str:
    return f"?{urlencode({'sphere': sphere})}"


def sphere_url(member: Member, sphere: str) -> str:
    return member.url("sphere") + sphere_query(sphere)


def tell_holder(actor: Member, character: Character, sphere: str, text: str, url: str = "") -> None:
    tell_player(actor, character, text, url or sphere_url(actor, sphere))
