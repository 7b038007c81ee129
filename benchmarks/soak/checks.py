"""Comparing the database with what the phones saw. Each check yields what is wrong."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from io import StringIO

from django.core.management import CommandError, call_command

from benchmarks.soak.record import Act, Kind, Mark, Outcome
from benchmarks.soak.traces import traces
from chronicle.models import Entry, Line, Receipt
from downtime.night.reading import TURN


def audit() -> Iterator[str]:
    said = StringIO()
    try:
        call_command("audit", stdout=said)
    except CommandError as error:
        yield f"{error} {said.getvalue().strip()}"


def each_once(acts: Sequence[Act]) -> Iterator[str]:
    """Every acknowledged act takes a row of its own, and an unanswered one may. None is left."""
    rows: defaultdict[tuple[Kind, int | None, Mark], list[int]] = defaultdict(list)
    for trace in traces():
        rows[trace.kind, trace.member, trace.mark].append(trace.row)
    receipts = set(Receipt.objects.values_list("member", "key"))
    # Those that name their row choose first.
    for act in sorted(acts, key=lambda act: act.row is None):
        hers, kept = rows[act.kind, act.member, act.mark], (act.member, act.key) in receipts
        if act.outcome == Outcome.REFUSED:
            if kept:
                yield f"Refused, yet its key is spent: {act}."
        elif act.outcome == Outcome.ACKNOWLEDGED or kept:
            if not hers or (act.row and act.row not in hers):
                yield f"Lost: {act}."
                continue
            hers.remove(act.row or hers[0])
            if not kept:
                yield f"Done, yet its key could be used again: {act}."
    for (kind, member, mark), left in rows.items():
        for row in left:
            yield f"Doubled, or never asked for: {kind} {mark} by member {member}, row {row}."


def each_night(asked: Sequence[tuple[date, str]], settled: Collection[int]) -> Iterator[str]:
    turns = Entry.objects.filter(action=TURN).order_by("pk")
    turned, wanted = Counter(turns.values_list("night", "role")), Counter(asked)
    for night, role in wanted - turned:
        yield f"Missing night: {night}, by the {role}."
    for night, role in turned - wanted:
        yield f"Repeated night, or one never asked for: {night}, by the {role}."
    for pk, night in turns.values_list("pk", "night"):
        lines = Line.objects.filter(entry=pk, detail__has_key="waking")
        cards = Counter(lines.values_list("character_id", flat=True))
        for character in sorted({*settled, *cards}, key=str):
            if cards[character] != (owed := int(character in settled)):
                yield f"Cards for character {character} on {night}: {cards[character]}, not {owed}."


def every_kind(acts: Sequence[Act]) -> Iterator[str]:
    done = {act.kind for act in acts if act.outcome == Outcome.ACKNOWLEDGED}
    for kind in Kind:
        if kind not in done:
            yield f"Never succeeded: {kind}."
