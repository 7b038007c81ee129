"""By what right something is done to Status, and writing it down."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from chronicle.journal.writing import OpenEntry
from chronicle.models import Role
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from salon.status.models import GAINS, LOSSES, Act, Deed, Honour, Story
from salon.status.reading import current_session
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.roster.naming import public_name

STAFFS_WORD = "the storytellers' word"
WAY_ROUND = " To go ahead anyway, tick “Override the rules”."


@dataclass(frozen=True)
class Right:
    """Who acts, and by what right. Everyone who can see the Status can read `name` and `why`."""

    # Reads after "by right of": "Prince", "greater standing".
    name: str = STAFFS_WORD
    by: Character | None = None
    # What the Prince or an office gives is outside the story's limit.
    of_office: bool = False
    # The entry's reason, if left empty.
    why: str = ""
    override: bool = False

    def __str__(self) -> str:
        return f"by {public_name(self.by)} ({self.name})" if self.by else f"by {self.name}"


def record(
    entry: OpenEntry,
    character: Character,
    deed: Deed,
    right: Right,
    *,
    honour: Honour | None = None,
    name: str = "",
    temporary: int = 0,
    limited: bool = False,
    moves: bool = True,
) -> Act:
    clan = honour.clan if honour else ""
    if session := current_session(entry.chronicle.pk):
        entry.rely_on_births(Story, [session.pk])
    on_sheet = bool(moves and honour and honour.trait_id)
    act = Act(
        character=character,
        by=right.by,
        honour=honour,
        session=session,
        deed=deed.value,
        name=honour.name if honour else name,
        scope=clan or entry.chronicle.book.status.sect,
        in_clan=bool(clan),
        change=on_sheet * ((deed in GAINS) - (deed in LOSSES)),
        temporary=temporary,
        right=right.name[:120],
        limited=limited,
        why=right.why or entry.record.reason,
        at=entry.record.at,
        night=entry.chronicle.night,
    )
    with entry.routine():
        entry.create(act)
    if entry.record.role != Role.PLAYER:
        flag_own(entry, [character, right.by] if right.by else [character])
    return act


def depart(entry: OpenEntry, broken: Sequence[str], right: Right) -> None:
    """Refuse what breaks these rules, unless staff override them."""
    if not broken:
        return
    staff = entry.record.role != Role.PLAYER
    if not (staff and right.override):
        raise Refusal(" ".join(broken) + (WAY_ROUND if staff else ""))
    entry.depart_from(broken)


def who(entry: OpenEntry, character: Character) -> str:
    """What a refusal may call her. Whoever acts on an unrevealed character knows her already."""
    hers = entry.record.role != Role.PLAYER or character.player_id == entry.record.actor_id
    return character.name if hers else public_name(character)


def check_about(entry: OpenEntry, character: Character) -> None:
    # A refusal must not break the news of an end that staff have not announced.
    if character.is_gone and character.announced:
        raise Refusal(f"{who(entry, character)} is {character.get_state_display().lower()}.")


def tell_of(entry: OpenEntry, character: Character, text: str) -> None:
    if character.player_id and character.player_id != entry.record.actor_id:
        url = reverse("standing", args=[entry.chronicle.slug, character.pk])
        tell([Word(character.player_id, text, url)])
