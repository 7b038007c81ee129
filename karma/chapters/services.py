"""A chapter's life, and the close of the whole story."""

from django.urls import reverse

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from karma.auction.reading import unfinished
from karma.chapters import hiding
from karma.chapters.models import Chapter, Finale, Stage
from karma.chapters.reading import (
    current_chapter,
    latest_chapter,
    loose_gains,
    still_hidden,
    story_is_closed,
)
from karma.tokens.services import deal_rations
from sheets.characters.models import GONE
from sheets.models import Character
from sheets.purchases.requests import check_storyteller


def begin_chapter(storyteller: Member, title: str = "") -> Chapter:
    with open_entry(storyteller, "chapter.begin", "Began a chapter") as entry:
        check_storyteller(storyteller)
        entry.for_everyone = True
        if story_is_closed(entry.chronicle.pk):
            raise Refusal("The chronicle's story is closed. Reopen it first.")
        last = _last_closed(entry)
        number = last.number + 1 if last else 1
        chapter = Chapter(number=number, title=title, stage=Stage.PLAYING, began=clock.now())
        entry.create(chapter)
        deal_rations(entry, chapter)
    return chapter


def end_chapter(storyteller: Member, chapter: Chapter, *, title: str | None = None) -> None:
    """A chapter is often named only once it has been played."""
    with open_entry(storyteller, "chapter.end", "Ended a chapter's story") as entry:
        check_storyteller(storyteller)
        entry.for_everyone = True
        chapter = entry.load(chapter)
        if chapter.stage != Stage.PLAYING:
            raise Refusal(f"{chapter} is not in play.")
        if title is not None:
            entry.set(chapter, "title", title)
        entry.set(chapter, "stage", Stage.ENDING.value)
        entry.set(chapter, "ended", clock.now())
        deal_rations(entry, chapter)
        _tell_players(entry, f"{chapter} is ending. It is time to settle what you gained.")


def loose_ends(chapter: Chapter) -> list[str]:
    """What stands in the way of closing it."""
    pencil = list(loose_gains(chapter.chronicle_id).values_list("pencil", flat=True))
    found = []
    if gains := pencil.count(False):
        found.append(f"{counted(gains, 'gain is', 'gains are')} not settled.")
    if pencilled := pencil.count(True):
        found.append(f"{counted(pencilled, 'Status is', 'Statuses are')} still in pencil.")
    if unfinished(chapter):
        found.append("An auction is not finished.")
    return found


def close_chapter(
    storyteller: Member,
    chapter: Chapter,
    *,
    override: bool = False,
    reason: str = "",
    staff_note: str = "",
) -> None:
    why = {"reason": reason, "staff_note": staff_note}
    with open_entry(storyteller, "chapter.close", "Closed a chapter", **why) as entry:
        check_storyteller(storyteller)
        entry.for_everyone = True
        chapter = entry.load(chapter)
        if chapter.stage == Stage.PLAYING:
            raise Refusal(f"{chapter} is still in play. End its story first.")
        if chapter.stage != Stage.ENDING:
            raise Refusal(f"{chapter} is already closed.")
        if left := loose_ends(chapter):
            if not override:
                raise Refusal(f"{' '.join(left)} See to that, or tick “Carry them over”.")
            entry.depart_from(left)
        deal_rations(entry, chapter)
        entry.set(chapter, "stage", Stage.CLOSED.value)


def close_story(storyteller: Member, *, reason: str = "") -> None:
    """Reveal every hidden Obligation. No chapter begins afterwards."""
    title = "Closed the chronicle's story"
    with open_entry(storyteller, "story.close", title, reason=reason) as entry:
        check_storyteller(storyteller)
        entry.for_everyone = True
        if story_is_closed(entry.chronicle.pk):
            raise Refusal("The chronicle's story is already closed.")
        _last_closed(entry)
        if loose_gains(entry.chronicle.pk).exists():
            raise Refusal("Gains were carried over, and no chapter will follow. Settle them first.")
        if finale := Finale.objects.filter(chronicle=entry.chronicle).first():
            entry.set(entry.load(finale), "closed", True)
        else:
            entry.create(Finale())
        _tell_players(entry, "The chronicle's story is closed.")
        for hidden in still_hidden(entry.chronicle.pk).order_by("pk"):
            hiding.bring_out(entry, hidden)


def reopen_story(storyteller: Member, *, reason: str = "") -> None:
    title = "Reopened the chronicle's story"
    with open_entry(storyteller, "story.reopen", title, reason=reason) as entry:
        check_storyteller(storyteller)
        finale = Finale.objects.filter(chronicle=entry.chronicle, closed=True).first()
        if not finale:
            raise Refusal("The chronicle's story is not closed.")
        entry.set(entry.load(finale), "closed", False)


def _last_closed(entry: OpenEntry) -> Chapter | None:
    if current := current_chapter(entry.chronicle.pk):
        raise Refusal(f"{current} is not closed yet. Close it first.")
    if last := latest_chapter(entry.chronicle.pk):
        entry.rely_on_value(last, "stage")
    return last


def _tell_players(entry: OpenEntry, text: str) -> None:
    played = Character.rows_of(entry.chronicle.pk).filter(player__active=True)
    players = set(played.exclude(state__in=GONE).values_list("player_id", flat=True))
    url = reverse("karma", args=[entry.chronicle.slug])
    tell(Word(each, text, url) for each in sorted(players - {entry.record.actor_id}))
