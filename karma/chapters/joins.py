"""Where chapters join the pages and acts that span several subjects."""

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member, System
from chronicle.prepared import HERE, ME
from chronicle.refusal import Refusal
from karma.chapters.models import LOOSE, Fate, Finale, Gain, Stage
from karma.chapters.reading import (
    current_chapter,
    gains_for,
    loose_gains,
    still_hidden,
    story_is_closed,
)
from sheets.models import Character
from sheets.waiting import Waiting, when

MOST = 50
DUE = Gain.objects.filter(chronicle=HERE, stage__in=LOOSE).exclude(chapter__stage=Stage.PLAYING)


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Her loose gains are let go. What is hidden stays so, since it may yet matter to others."""
    for gain in entry.find(Gain, loose_gains, character=character):
        entry.set(gain, "stage", Fate.LET_GO.value)


def check_reversal(entry: OpenEntry) -> None:
    here = entry.chronicle.pk
    finales, gains = entry.changed(Finale), entry.changed(Gain)
    if not ((finales or gains) and story_is_closed(here)):
        return
    if current_chapter(here) or still_hidden(here).exists() or loose_gains(here).exists():
        raise Refusal(
            "That would leave the chronicle's story closed with something in it unfinished. "
            "It has to be open for that."
        )


@when(DUE.filter(character__player=ME, stage=Fate.NOTED))
@when(DUE, STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if System.KARMA not in member.chronicle.systems:
        return []
    due = gains_for(member).filter(stage__in=LOOSE).exclude(chapter__stage=Stage.PLAYING)
    if not member.is_storyteller:
        due = due.filter(character__player=member, stage=Fate.NOTED)
    return [_waiting(member, each) for each in due.order_by("pk")[:MOST]]


def _waiting(member: Member, gain: Gain) -> Waiting:
    if not member.is_storyteller:
        what = f"Propose what {gain.character} keeps"
    elif gain.pencil:
        what = f"Ink or rub out {gain.character}'s Status"
    else:
        what = f"Settle a gain of {gain.character}'s"
    return Waiting(what, gain.words, member.url("gain", gain.pk))
