"""Loose gains and pencilled Status: noted in play, and settled at the chapter's end."""

from collections.abc import Sequence

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from karma.chapters import hiding, rules
from karma.chapters.models import Chapter, Fate, Gain, Stage
from karma.chapters.reading import current_chapter, loose_gains
from karma.chapters.rules import Sort, Thing
from karma.chapters.writing_up import check, write_up
from salon.status import services as status
from salon.status.recording import Right
from salon.status.rules import ACKNOWLEDGED
from sheets.characters.reading import may_tend, refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character
from sheets.purchases.requests import check_approver

MOST_LOOSE = 30


def note_gain(member: Member, character: Character, words: str, *, pencil: bool = False) -> Gain:
    title = "Pencilled in Status" if pencil else "Noted a gain"
    with open_entry(member, "gain.note", title) as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        if not (chapter := current_chapter(entry.chronicle.pk)):
            raise Refusal("No chapter is under way. A storyteller begins one on the Karma page.")
        if not words.strip():
            raise Refusal("Say what she gained.")
        if loose_gains(entry.chronicle.pk).filter(character=character).count() >= MOST_LOOSE:
            raise Refusal(f"{character} has {MOST_LOOSE} loose gains, which is the most at once.")
        entry.rely_on_births(Chapter, [chapter.pk])
        gain = Gain(chapter=chapter, character=character, noted_by=member, words=words)
        gain.pencil, gain.stage = pencil, Fate.NOTED.value
        entry.create(gain)
        said = f"{title} for {character}: {words}"
        tell_player(member, character, said, member.url("gain", gain.pk))
    return gain


def propose(player: Member, gain: Gain, things: Sequence[Thing]) -> None:
    """With no things, she proposes to let it go."""
    with open_entry(player, "gain.propose", "Proposed how to settle a gain") as entry:
        gain, character = _take_up(entry, gain)
        refuse_unless(character.player_id == player.pk, character)
        if any(each.sort == Sort.HIDDEN for each in things):
            raise Refusal("Only a storyteller hides an Obligation.")
        if why := rules.why_not(things):
            raise Refusal(why)
        said = {"was": gain.wish, "now": rules.in_words(things)}
        entry.set(gain, "proposal", [[str(sort), *rest] for sort, *rest in things], detail=said)
        entry.set(gain, "stage", Fate.PROPOSED.value)


def take_back(member: Member, gain: Gain) -> None:
    with open_entry(member, "gain.take_back", "Took back a noted gain") as entry:
        gain, character = _take_up(entry, gain)
        if gain.noted_by_id != member.pk or not may_tend(member, character):
            raise Refusal("Only whoever noted it takes it back. Propose to let it go instead.")
        entry.set(gain, "stage", Fate.LET_GO.value)


def settle(
    storyteller: Member,
    gain: Gain,
    things: Sequence[Thing],
    *,
    override: bool = False,
    reason: str = "",
) -> None:
    """With no things it is let go, which alone may be done before the chapter ends.

    The entry, the gain and the notice are the same with a hidden Obligation as without.
    """
    with open_entry(storyteller, "gain.settle", "Settled a gain", reason=reason) as entry:
        gain, character = _take_up(entry, gain)
        check_approver(entry, storyteller, character)
        if why := rules.why_not(things):
            raise Refusal(why)
        if shown := [each for each in things if each.sort != Sort.HIDDEN]:
            # Nothing goes on the sheet of one who has left play.
            refuse_unless(True, character)
            if gain.chapter.stage == Stage.PLAYING:
                raise Refusal(f"Gains are settled at the end. End the story of {gain.chapter}.")
            entry.rely_on_value(gain.chapter, "ended")
        entry.set(gain, "stage", (Fate.SETTLED if shown else Fate.LET_GO).value)
        entry.set(gain, "outcome", rules.in_words(shown) if shown else "")
        for each in things:
            if each.sort == Sort.HIDDEN:
                hiding.hide(storyteller, character, each, note=f"It came with: {gain}")
            elif each.sort == Sort.STATUS:
                _ink(entry, character, gain.chapter, each, override=override)
            else:
                check(entry, character, each, override=override)
                write_up(entry, character, each)
        flag_own(entry, [character])
        said = f"“{gain}” is settled. {gain.outcome or gain.state}. {reason}".strip()
        tell_player(storyteller, character, said, storyteller.url("gain", gain.pk))


def _ink(
    entry: OpenEntry, character: Character, chapter: Chapter, thing: Thing, *, override: bool
) -> None:
    # With a `why` of its own, since the court's record is public and the entry's reason is not.
    right = Right(why=f"{thing.name}, inked at the end of {chapter}", override=override)
    for gained in range(thing.rating):
        if not gained and thing.kind.casefold() == ACKNOWLEDGED.casefold():
            status.acknowledge(entry, character, right)
        else:
            status.grant(entry, character, right, name=thing.kind)


def _take_up(entry: OpenEntry, gain: Gain) -> tuple[Gain, Character]:
    gain = entry.load(gain)
    if not gain.is_loose:
        raise Refusal("That gain has already been settled or let go.")
    return gain, entry.load_all(Character, [gain.character_id])[0]
