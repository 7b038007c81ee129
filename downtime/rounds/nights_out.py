"""Beginning and granting the nights out of a monthly game."""

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.models import NightsOut
from downtime.night.reading import rely_on_tonight
from downtime.rounds.reading import idle, month_for, outing_of
from downtime.rounds.rules import Outing
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import tell_player
from sheets.items.approval import check_approver
from sheets.models import Character

NIGHTLY = "Rounds are nightly in this chronicle: her count starts again when the night turns."


def begin_night_out(member: Member, character: Character, *, after: int) -> Outing:
    """Start her count of rounds again. `after` is how many she had used when she was asked."""
    with open_entry(member, "rounds.night_out", "Began a night out") as entry:
        character = entry.load(character)
        refuse_unless(may_play(member, character), character)
        outing = _outing(entry, character)
        if outing.used != after and outing.left:
            raise Refusal(
                "Her nights out have changed since that page was opened, so none was spent. "
                f"She has {outing.left} left."
            )
        if obstacle := idle(character) or outing.obstacle:
            raise Refusal(obstacle)
        entry.set(_month(entry, character), "number", outing.number + 1)
        rely_on_tonight(entry)
        begun = _outing(entry, character)
        _tell(member, character, f"{character} has begun a night out, and has {begun.left} left.")
    return begun


def grant_night_out(
    storyteller: Member, character: Character, *, allowed: int, reason: str, staff_note: str = ""
) -> None:
    """One more, for this month only. `allowed` is the allowance that the storyteller saw."""
    with open_entry(
        storyteller, "rounds.grant", "Granted a night out", reason=reason, staff_note=staff_note
    ) as entry:
        character = entry.load(character)
        check_approver(entry, storyteller, character)
        refuse_unless(may_play(storyteller, character), character)
        outing = _outing(entry, character)
        if outing.allowed != allowed:
            raise Refusal(
                f"{character}'s allowance has just become {counted(outing.allowed, 'night')} out. "
                "Send this again to give her one more."
            )
        # The rule may have been cut below what she has used, and the grant must still be usable.
        entry.add(_month(entry, character), "granted", 1 + max(outing.used - outing.allowed, 0))
        entry.record.override = True
        rely_on_tonight(entry)
        news = f"{character} has one more night out in {outing.month:%B}: {reason}"
        _tell(storyteller, character, news)


def _outing(entry: OpenEntry, character: Character) -> Outing:
    if outing := outing_of(entry.chronicle, character):
        return outing
    raise Refusal(NIGHTLY)


def _month(entry: OpenEntry, character: Character) -> NightsOut:
    hers = month_for(entry.chronicle, character)
    return entry.load(hers) if hers.pk else entry.create(hers)


def _tell(actor: Member, character: Character, text: str) -> None:
    tell_player(actor, character, text, f"{actor.url('rounds')}?as={character.pk}")
