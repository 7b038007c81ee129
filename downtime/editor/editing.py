"""The steps that the editor's services share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from chronicle.journal.display import value_text
from chronicle.journal.tracking import Journaled
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from downtime.editor.consequences import Consequence, Unconfirmed, digest
from downtime.models import Town
from downtime.night.reading import rely_on_tonight
from downtime.town.models import Quarter
from sheets.characters.staff import flag_own


class Stale(Refusal):
    """Someone else has changed what she is changing. `now` is what they left."""

    def __init__(self, message: str, now: Mapping[str, Any]) -> None:
        super().__init__(message)
        self.now = now


@contextmanager
def editing(storyteller: Member, action: str, title: str, **why: str) -> Iterator[OpenEntry]:
    with open_entry(storyteller, f"town.{action}", title, **why) as entry:
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller can change the town.")
        yield entry


def town_of(entry: OpenEntry) -> Town:
    town: Town | None = Town.rows_of(entry.chronicle.pk).first()
    if not town:
        raise Refusal("There is no town yet. Found one first.")
    return entry.load(town)


def changes_to(row: Journaled, card: Mapping[str, Any], seen: Mapping[str, Any]) -> dict[str, Any]:
    """Only what she changed, so that another storyteller's edits to other fields stand."""
    changes = {f: value for f, value in card.items() if value not in (seen[f], getattr(row, f))}
    if clashes := {f: getattr(row, f) for f in changes if getattr(row, f) != seen[f]}:
        theirs = "; ".join(
            f"{row.tracked[field].label} is now “{value_text(row.subject, field, value)}”"
            for field, value in clashes.items()
        )
        raise Stale(
            f"Nothing was saved, because {row} has changed since this page was opened: {theirs}. "
            "Save again to put yours in its place.",
            clashes,
        )
    return changes


def refuse_if_retired(row: Quarter) -> None:
    if row.retired:
        raise Refusal(f"{row} has been retired. Restore it first, from the town editor.")


def refuse_namesake(row: Quarter, chronicle_id: int, name: str) -> None:
    others = type(row).standing(chronicle_id).exclude(pk=row.pk or 0)
    if name.casefold() in {str(each).casefold() for each in others.only("name")}:
        raise Refusal(f"The town already has a {row.subject} called {name}. Rename one of them.")


def accept(
    entry: OpenEntry, storyteller: Member, consequences: Sequence[Consequence], agreed: str
) -> None:
    """Go on only if these are what she was shown. Fiefs lapse, and players are told."""
    if not consequences:
        return
    if agreed != digest(consequences):
        raise Unconfirmed(consequences)
    news = defaultdict(list)
    for each in consequences:
        if each.lapses:
            fief = entry.load(each.lapses)
            entry.set(fief, "holder_id", None, about=fief.holder_id)
            rely_on_tonight(entry)
        if each.character:
            news[each.character].append(each.text)
    flag_own(entry, list(news))
    tell(
        Word(
            character.player_id,
            f"The town has changed. {' '.join(texts[:3])}"
            + (f" And {len(texts) - 3} more." if texts[3:] else ""),
            storyteller.url("history", character.pk),
        )
        for character, texts in news.items()
        if character.player_id
    )
