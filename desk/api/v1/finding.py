"""Characters by id, within what the caller may do with them."""

from chronicle.models import Member
from sheets.characters.reading import character_or_404, forbid_unless, may_play, may_tend
from sheets.models import Character


def to_play(me: Member, pk: int) -> Character:
    character = character_or_404(me, pk)
    forbid_unless(may_play(me, character))
    return character


def to_tend(me: Member, pk: int) -> Character:
    character = character_or_404(me, pk)
    forbid_unless(may_tend(me, character))
    return character
