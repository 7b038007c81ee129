"""Whose eyes a page is seen through."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest

from chronicle.models import Member
from chronicle.web.forms import tidy
from chronicle.web.paging import number
from sheets.characters.models import GONE
from sheets.characters.reading import character_or_404, may_play, named, played_by
from sheets.models import Character, State


def acting_as(request: HttpRequest, me: Member) -> Character | None:
    """The character in the address, by id (`as`) or by name (`who`); otherwise her own."""
    if who := tidy(request.GET.get("who", "").replace("\0", "")):
        if found := named(me, who):
            return found
        messages.error(request, f"No one character is called “{who[:80]}”. Pick from the list.")
    elif "as" in request.GET:
        return character_or_404(me, number(request.GET["as"]) or 0)
    own = played_by(me).exclude(state__in=GONE)
    return min(own, key=lambda each: each.state != State.IN_PLAY, default=None)


def acting_or_404(request: HttpRequest, me: Member) -> Character:
    if character := acting_as(request, me):
        return character
    raise Http404


def as_query(character: Character | None) -> str:
    return f"?as={character.pk}" if character else ""


def switcher(me: Member, character: Character | None) -> dict[str, Any]:
    others = played_by(me).exclude(state__in=GONE).exclude(pk=character.pk if character else 0)
    return {
        "character": character,
        "as": as_query(character),
        "may_play": bool(character and may_play(me, character)),
        "other_characters": others,
    }
