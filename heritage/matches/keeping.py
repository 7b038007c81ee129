"""Keeping what has been played, under the chronicle's lock."""

from collections.abc import Sequence

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Member
from chronicle.refusal import Refusal
from heritage.engine.rules.state import State
from heritage.matches import record, telling
from heritage.matches.ending import finish
from heritage.matches.models import Match, Stage
from heritage.matches.reading import chairs_of, state_of
from heritage.table import boards


def held(chronicle_id: int, pk: int) -> Match:
    """Take the lock, and read the game afresh."""
    chronicle = lock(chronicle_id)
    match = Match.objects.filter(chronicle=chronicle, pk=pk).select_related("legacy").first()
    if not match:
        raise Refusal("That game is not in this chronicle.")
    match.chronicle = match.legacy.chronicle = chronicle
    return match


def keep(
    match: Match, run: Sequence[record.Played], actor: Member | None, present: Member | None
) -> None:
    """`present` is at the table now, so she needs no notice."""
    record.write(match, run, actor)
    chairs, state = chairs_of(match), run[-1].state
    for each in run:
        if each.secret and each.place is not None:
            chairs[each.place].secret_moves += 1
            chairs[each.place].save(update_fields=["secret_moves"])
    if all(each.secret for each in run):
        match.save(update_fields=["state", "length"])
        if actor:
            boards.tell_everyone(match, only=run[0].place)
        return
    for chair, seat in zip(chairs, state.seats, strict=True):
        if chair.clan != seat.clan:
            chair.clan = seat.clan
            chair.save(update_fields=["clan"])
    if state.phase == "over":
        finish(match, state, present)
    show(match, present, state)


def show(match: Match, present: Member | None, state: State | None = None) -> None:
    """Save a change that everyone may know of, and tell whoever's move it now is."""
    was, match.waits_for = match.waits_for_id, None
    if match.stage == Stage.PLAYING:
        state = state or state_of(match)
        match.round = state.round
        if state.to_act is not None:
            match.waits_for = chairs_of(match)[state.to_act].sitter
        if match.waits_for_id != was and match.waits_for != present:
            telling.call(match, state)
    match.version += 1
    match.changed_at = clock.now()
    match.save()
    if match.state:
        boards.tell_everyone(match)
