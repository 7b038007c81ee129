"""Whose eyes a page is seen through."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.web.forms import tidy
from chronicle.web.paging import number
from chronicle.written import written_once
from sheets.characters.reading import character_or_404, may_play, named, still_played_by
from sheets.models import Character, State


def acting_as(request: HttpRequest, me: Member) -> Character | None:
    """The character in the address, by id (`as`) or by name (`who`); otherwise her own."""
    if who := tidy(request.GET.get("who", "").replace("\0", "")):
        if found := named(me, who):
            return found
        messages.error(request, f"No one character is called “{who[:80]}”. Pick from the list.")
    elif "as" in request.GET:
        return character_or_404(me, number(request.GET["as"]) or 0)
    return min(_own(me), key=lambda each: each.state != State.IN_PLAY, default=None)


@written_once
def _own(me: Member) -> Rows:
    return still_played_by(me)


def acting_or_404(request: HttpRequest, me: Member) -> Character:
    if character := acting_as(request, me):
        return character
    raise Http404


def as_query(character: Character | None) -> str:
    return f"?as={character.pk}" if character else ""


def switcher(me: Member, character: Character | None) -> dict[str, Any]:
    others = [each for each in _own(me) if each != character]
    return {
        "character": character,
        "as": as_query(character),
        "may_play": bool(character and may_play(me, character)),
        "other_characters": others,
    }
