"""What she has typed and not filed. Not game state, and nobody's but its author's."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Member, Period
from chronicle.refusal import Refusal
from downtime.filed.models import ActionDraft, Filing
from sheets.characters.models import GONE
from sheets.models import Character

Typed = dict[str, Any]
TEXTS, LISTS = ("kind", "words", "brings"), ("brought", "who", "where", "spheres")
BLANK: Typed = dict.fromkeys(TEXTS, "") | {name: [] for name in LISTS}


@dataclass(frozen=True)
class Place:
    """Where a draft lives: a numbered page of hers in a period, or the action that it edits."""

    author: Member
    period: Period
    character: Character
    number: int = 0
    filing: Filing | None = None

    @property
    def key(self) -> str:
        if self.filing:
            return f"edit-{self.filing.pk}"
        return f"{self.period.pk}-{self.character.pk}-{self.number}"

    @property
    def url(self) -> str:
        if self.filing:
            return self.author.url("edit_filing", self.filing.pk)
        return self.author.url("write_filing", self.period.pk, self.character.pk, self.number)


@dataclass(frozen=True)
class Pen:
    """Who is saving: the version that she last saw, the page load, and its count of saves."""

    version: int = 0
    writer: str = ""
    stroke: int = 0


class Conflict(Refusal):
    def __init__(self, draft: ActionDraft) -> None:
        did = "changed" if draft.live else "filed, moved or discarded"
        super().__init__(f"This draft was {did} in another tab or on another device.")
        self.draft = draft


def draft_at(place: Place) -> ActionDraft | None:
    return ActionDraft.objects.filter(author=place.author, key=place.key).first()


def drafts_of(author: Member) -> QuerySet[ActionDraft]:
    hers = ActionDraft.objects.filter(author=author).select_related("period", "character", "filing")
    hers = hers if author.is_storyteller else hers.filter(character__player=author)
    return hers.order_by("pk")


def place_of(author: Member, draft: ActionDraft) -> Place:
    if draft.filing:
        return Place(author, draft.period, draft.character, filing=draft.filing)
    return Place(author, draft.period, draft.character, int(draft.key.rpartition("-")[2]))


def unused(author: Member, period: Period, character: Character, taken: set[str]) -> Place:
    """The same page until something is saved there, so that text kept only by a phone is found."""
    places = (Place(author, period, character, n) for n in range(1, len(taken) + 2))
    return next(place for place in places if place.key not in taken)


def awaiting(drafts: list[ActionDraft]) -> list[ActionDraft]:
    return [each for each in drafts if each.live and each.character.state not in GONE]


def clashes(draft: ActionDraft, pen: Pen) -> bool:
    """Whether another page has saved it since this one last heard."""
    return draft.version != pen.version and not (pen.writer and pen.writer == draft.writer)


@transaction.atomic
def keep(place: Place, typed: Typed, pen: Pen) -> ActionDraft:
    draft = _take(place, typed, pen)
    if pen.writer and draft.writer == pen.writer and pen.stroke < draft.stroke:
        # A slow save, overtaken by a later one from the same page.
        return draft
    if draft.pk and draft.typed == typed and draft.writer != pen.writer:
        return draft
    return _write(draft, typed, pen)


@transaction.atomic
def clear(place: Place, typed: Typed, pen: Pen) -> None:
    """Once it is filed or discarded."""
    _write(_take(place, typed, pen), BLANK, Pen())


@transaction.atomic
def start(author: Member, period: Period, character: Character, typed: Typed) -> Place:
    lock(author.chronicle_id)
    taken = set(ActionDraft.objects.filter(author=author).values_list("key", flat=True))
    place = unused(author, period, character, taken)
    keep(place, typed, Pen())
    return place


@transaction.atomic
def reclaim(author: Member, withdrawn: Filing) -> None:
    """Its words become a draft. So do her unfiled changes, which have nothing left to edit."""
    period, her = withdrawn.period, withdrawn.character
    filed = wording_of(withdrawn)
    start(author, period, her, filed)
    changes = draft_at(Place(author, period, her, filing=withdrawn))
    if changes and changes.live:
        if changes.typed != filed:
            start(author, period, her, changes.typed)
        _write(changes, BLANK, Pen())


def wording_of(filing: Filing) -> Typed:
    concerns = list(filing.about.all())
    return {name: getattr(filing, name) for name in (*TEXTS, "brought")} | {
        "who": [each.called for each in concerns if each.character_id],
        "where": [each.called for each in concerns if each.site_id],
        "spheres": [each.called for each in concerns if each.sphere],
    }


def _take(place: Place, typed: Typed, pen: Pen) -> ActionDraft:
    lock(place.author.chronicle_id)
    draft = draft_at(place)
    if not draft:
        where = {"period": place.period, "character": place.character, "filing": place.filing}
        return ActionDraft(author=place.author, key=place.key, **where)
    if clashes(draft, pen) and draft.typed != typed:
        raise Conflict(draft)
    return draft


def _write(draft: ActionDraft, typed: Typed, pen: Pen) -> ActionDraft:
    draft.typed, draft.live, draft.saved_at = typed, typed != BLANK, clock.now()
    draft.version, draft.writer, draft.stroke = draft.version + 1, pen.writer, pen.stroke
    draft.save()
    return draft
