"""Obligations that her player does not know of. Until the reveal, nothing is journaled or sent."""

from django.urls import reverse

from chronicle import clock
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from karma.chapters import rules
from karma.chapters.models import Chapter, Fate, Gain, HiddenObligation
from karma.chapters.reading import hidden_for, latest_chapter, story_is_closed
from karma.chapters.rules import Sort, Thing
from karma.chapters.writing_up import check, write_up
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.purchases.requests import check_approver, check_storyteller


def hide(
    storyteller: Member, character: Character, thing: Thing, *, note: str = ""
) -> HiddenObligation:
    # The entry is only for the lock: with no lines, it is not kept.
    with open_entry(storyteller, "obligation.hide", "") as entry:
        check_storyteller(storyteller)
        character = entry.load(character)
        refuse_unless(may_play(storyteller, character), character)
        if story_is_closed(entry.chronicle.pk):
            raise Refusal("The chronicle's story is closed, so nothing more can be hidden.")
        if not (chapter := latest_chapter(entry.chronicle.pk)):
            raise Refusal("An Obligation comes of a chapter. Begin one first.")
        if why := rules.why_not([thing]):
            raise Refusal(why)
        try:
            check(entry, character, thing._replace(sort=Sort.OBLIGATION), override=False)
        except Refusal as refusal:
            # An override is marked in the journal, where it would give this away.
            raise Refusal(str(refusal).replace(", or tick “Override the rules”", "")) from None
        return HiddenObligation.objects.create(
            chronicle=entry.chronicle,
            character=character,
            chapter=chapter,
            kind=thing.kind,
            rating=thing.rating,
            detail=thing.detail,
            note=note,
            author=storyteller,
            at=clock.now(),
        )


def strike(storyteller: Member, hidden: HiddenObligation, *, reason: str = "") -> None:
    """It came to nothing, and she never learns of it."""
    with open_entry(storyteller, "obligation.strike", "") as entry:
        hidden = _still_hidden(storyteller, hidden)
        check_approver(entry, storyteller, hidden.character)
        HiddenObligation.objects.filter(pk=hidden.pk).update(
            struck_by=storyteller, struck_at=clock.now(), struck_why=reason
        )


def reveal(storyteller: Member, hidden: HiddenObligation, *, reason: str = "") -> None:
    title = "An Obligation came to light"
    with open_entry(storyteller, "obligation.reveal", title, reason=reason) as entry:
        bring_out(entry, _still_hidden(storyteller, hidden))


def bring_out(entry: OpenEntry, hidden: HiddenObligation) -> None:
    (character,) = entry.load_all(Character, [hidden.character_id])
    assert entry.record.actor_id
    # The chapter that it was written in may since have been reversed.
    chapter = hidden.chapter if hidden.chapter.stage else latest_chapter(entry.chronicle.pk)
    chapter = chapter or hidden.chapter
    entry.rely_on_births(Chapter, [chapter.pk])
    gain = Gain(
        chapter=chapter,
        character=character,
        noted_by_id=entry.record.actor_id,
        words=rules.in_words([hidden.thing]),
        reveals=hidden,
        stage=Fate.REVEALED.value,
    )
    entry.create(gain)
    write_up(entry, character, hidden.thing)
    flag_own(entry, [character])
    if character.player_id and character.player_id != entry.record.actor_id:
        text = f"{character} has an Obligation that you did not know of: {hidden}."
        url = reverse("sheet", args=[entry.chronicle.slug, character.pk])
        tell([Word(character.player_id, text, url)])


def _still_hidden(storyteller: Member, hidden: HiddenObligation) -> HiddenObligation:
    check_storyteller(storyteller)
    if not (found := hidden_for(storyteller).filter(pk=hidden.pk).first()):
        raise Refusal("That Obligation has already been revealed or struck out.")
    return found
