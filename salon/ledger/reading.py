"""Who may read the ledger, and whom it names."""

from collections.abc import Collection

from chronicle.models import Chronicle, Member
from salon.actions import reading as actions
from sheets.characters.reading import still_played_by
from sheets.models import Character
from sheets.seats.reading import Holder, holders

Hidden = Collection[tuple[int, str]]


def reads(chronicle: Chronicle, character: Character) -> bool:
    return character.acknowledged or not chronicle.book.seats.acknowledged_only


def may_read(member: Member) -> bool:
    if member.is_staff or not member.chronicle.book.seats.acknowledged_only:
        return True
    return still_played_by(member).filter(acknowledged=True).exists()


def hidden(chronicle: Chronicle) -> Hidden:
    """The characters whom the ledger does not name for concealing, each with the sphere."""
    return actions.concealed(chronicle) if chronicle.book.seats.hides_concealed else ()


def is_named(holder: Holder, concealed: Hidden) -> bool:
    return holder.revealed and (holder.character_id, holder.sphere) not in concealed


def nameable(chronicle: Chronicle, character: Character, sphere: str | None = None) -> list[Holder]:
    """The other holders, at a paid level, whom the ledger names to her. Show `public_name`."""
    if not reads(chronicle, character):
        return []
    concealed = hidden(chronicle)
    found = [
        each
        for each in holders(chronicle, sphere)
        if each.paid and each.character_id != character.pk and is_named(each, concealed)
    ]
    return sorted(found, key=lambda each: (each.sphere, each.public_name.casefold()))
