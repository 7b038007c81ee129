"""A player's diary, which only its author writes."""

from collections.abc import Mapping
from typing import Any

from chronicle import clock
from chronicle.models import Member, Notice
from chronicle.notices.services import tell_staff
from chronicle.refusal import Refusal
from desk.plots.editing import rewrite
from desk.plots.models import DiaryEntry
from sheets.models import Character


def write(author: Member, character: Character, text: str, shared: bool = False) -> DiaryEntry:
    if not Character.objects.filter(pk=character.pk, player=author).exists():
        raise Refusal("Only her player writes in her diary. Copy your text before you leave.")
    entry = DiaryEntry.objects.create(
        character=character, author=author, text=text, shared=shared, at=clock.now()
    )
    _tell(author, entry)
    return entry


def revise(author: Member, entry: DiaryEntry, values: Mapping[str, Any], *, seen: str) -> None:
    hers = DiaryEntry.objects.filter(author=author)
    revised = rewrite(hers, entry.pk, values, seen)
    if revised.text != entry.text:
        hers.filter(pk=entry.pk).update(edited_at=clock.now())
    _tell(author, revised)


def delete(author: Member, entry: DiaryEntry) -> None:
    _untell(author, entry)
    DiaryEntry.objects.filter(author=author, pk=entry.pk).delete()


def _tell(author: Member, entry: DiaryEntry) -> None:
    if not entry.shared:
        _untell(author, entry)
        return
    tell_staff(
        author.chronicle_id,
        f"{author} shared an entry from {entry.character}'s diary.",
        entry.url_for(author),
        topic=f"diary:{entry.pk}",
        about=[entry.character_id],
    )


def _untell(author: Member, entry: DiaryEntry) -> None:
    here = Notice.objects.filter(member__chronicle_id=author.chronicle_id)
    here.filter(topic=f"diary:{entry.pk}").delete()
