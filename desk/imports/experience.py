"""Writing an XP history into the journal, and bridging it to the totals."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from chronicle.figures import counted, plain
from chronicle.journal.tracking import encode
from chronicle.models import Line
from chronicle.refusal import Refusal
from desk.imports import fitting
from desk.imports.arrival import KIND, Arrival
from desk.imports.cargo import XpChange
from desk.imports.run import ACTION, Run
from sheets.models import Character

FIELDS = ("xp_earned", "xp_unspent")
OPENING = "Opening balance"
BRIDGE = "Adjustment to match the imported totals"
REASON_LENGTH = 4000
ZERO = Decimal(0)
Totals = tuple[Decimal, Decimal]


@dataclass
class Recorded:
    """One change that the journal already has, with each day that an export might give it."""

    days: set[date | None] = field(default_factory=set)
    amounts: list[Decimal] = field(default_factory=lambda: [ZERO, ZERO])
    is_bridge: bool = False


class Histories:
    def __init__(self, run: Run, known: Collection[int]) -> None:
        self.run, self.rows = run, 0
        self.recorded: defaultdict[int, dict[object, Recorded]] = defaultdict(dict)
        lines = Line.objects.filter(
            subject=Character.subject, subject_id__in=known, field__in=FIELDS
        ).exclude(entry__reversal__isnull=False, entry__action=ACTION)
        columns = "subject_id", "entry_id", "entry__at", "field", "before", "after", "detail"
        for pk, entry_id, at, name, before, after, detail in lines.values_list(*columns):
            said = detail if isinstance(detail, dict) else {}
            found = self.recorded[pk].setdefault((entry_id, said.get("imported")), Recorded())
            found.amounts[FIELDS.index(name)] += Decimal(str(after)) - Decimal(str(before))
            found.is_bridge |= said.get("remark") in (OPENING, BRIDGE)
            if day := said.get("day") or said.get("earned_on"):
                found.days.add(date.fromisoformat(day))
            elif "imported" in said:
                found.days.add(None)
            if not said.get("day"):
                found.days.add(at.astimezone(run.chronicle.zone).date())

    def take(self, arrival: Arrival) -> None:
        character, sheet = arrival.character, arrival.sheet
        history = _fitted(arrival)
        ours = character.xp_earned, character.xp_unspent
        earned, unspent = (
            None if each is None else fitting.xp(each, arrival.note)
            for each in (sheet.xp_earned, sheet.xp_unspent)
        )
        recorded = list(self.recorded[character.pk].values())
        marks, fresh = self._fresh(character, history, recorded)
        if earned is None and unspent is None and _after((ZERO, ZERO), history) != ours:
            # A log without totals can only add to what is here.
            theirs = _after(ours, fresh)
            if balances := [each for each in recorded if each.is_bridge]:
                theirs = _beside_a_balance(arrival, ours, _since(balances), fresh)
            if theirs != ours:
                arrival.changes.append(f"XP {_worded(ours)} → {_worded(theirs)}")
        else:
            usual = _after((ZERO, ZERO), history) if arrival.is_new else ours
            if arrival.is_new and not history:
                usual = max(unspent or ZERO, ZERO), ZERO
            theirs = (
                usual[0] if earned is None else earned,
                usual[1] if unspent is None else unspent,
            )
            stored = [encode(each) for each in ours], [encode(each) for each in theirs]
            words = _worded(ours), _worded(theirs)
            if not arrival.takes("xp", "XP", *stored, words=words, blank=not recorded):
                if ours != theirs:
                    return
                # The totals agree, so the history is wanted only where she has none of her own.
                if fresh and not (arrival.is_new or _fills_in(recorded, fresh)):
                    arrival.note(
                        f"Her XP totals already agree, so {counted(len(fresh), 'line')} of the "
                        "file's history that the journal lacks stayed out."
                    )
                    fresh = []
        for mark in marks:
            self.run.is_new("xp", mark)
        self._write(arrival, fresh, theirs)

    def _fresh(
        self, character: Character, history: list[XpChange], recorded: list[Recorded]
    ) -> tuple[list[object], list[XpChange]]:
        """Every line's fingerprint, and the lines that neither an import nor play has entered."""
        spare = defaultdict(list)
        for each in recorded:
            spare[tuple(each.amounts)].append(each)
        times: Counter[object] = Counter()
        marks: list[object] = []
        fresh = []
        for change in history:
            same = change.day, change.earned, change.unspent, change.reason
            times[same] += 1
            marks.append((character.pk, *same, times[same]))
            alike = spare[change.earned, change.unspent]
            if twin := next((each for each in alike if change.day in each.days), None):
                alike.remove(twin)
            elif not self.run.has_met("xp", marks[-1]):
                fresh.append(change)
        return marks, fresh

    def _write(self, arrival: Arrival, fresh: list[XpChange], totals: Totals) -> None:
        character = arrival.character
        opens = not fresh and not self.recorded[character.pk]
        for change in fresh:
            self._line(character, change)
        gap = totals[0] - character.xp_earned, totals[1] - character.xp_unspent
        if any(gap):
            self._line(character, XpChange(None, *gap, reason=OPENING if opens else BRIDGE))
            if fresh:
                arrival.note(
                    "Her XP history does not add up to her totals. The totals win, by an "
                    f"adjustment of {plain(gap[0], signed=True)} earned and "
                    f"{plain(gap[1], signed=True)} unspent."
                )
        if fresh:
            arrival.changes.append(f"{counted(len(fresh), 'line')} of XP history")

    def _line(self, character: Character, change: XpChange) -> None:
        self.rows += 1
        row = {"imported": self.rows, "day": encode(change.day)}
        told = {**row, "remark": change.reason}
        if change.earned:
            self.run.entry.add(character, "xp_earned", change.earned, detail=told)
        if change.unspent or not change.earned:
            detail = row if change.earned and change.earned == change.unspent else told
            self.run.entry.add(character, "xp_unspent", change.unspent, detail=detail)


def _fitted(arrival: Arrival) -> list[XpChange]:
    found, running = [], (ZERO, ZERO)
    for change in arrival.sheet.xp_history:
        earned = fitting.xp(change.earned, arrival.note)
        unspent = fitting.xp(change.unspent, arrival.note)
        if earned is None or unspent is None:
            continue
        running = running[0] + earned, running[1] + unspent
        if max(map(abs, running)) > fitting.MOST_XP:
            raise Refusal(f"{arrival.character}'s XP history adds up to over {fitting.MOST_XP:,}.")
        reason = ": ".join(dict.fromkeys(filter(None, (change.category, change.reason.strip()))))
        if len(reason) > REASON_LENGTH:
            arrival.note(f"A reason in her XP history was cut to {REASON_LENGTH:,} letters.")
        reason = fitting.cut(reason, REASON_LENGTH)
        found.append(replace(change, earned=earned, unspent=unspent, reason=reason))
    if all(each.day for each in found):
        found.sort(key=lambda each: each.day or date.min)
    return found


def _since(recorded: list[Recorded]) -> date:
    return min((day for each in recorded for day in each.days if day), default=date.max)


def _fills_in(recorded: list[Recorded], fresh: list[XpChange]) -> bool:
    """Whether she has only a balance here, and these lines tell what came before it."""
    since = _since(recorded)
    return all(each.is_bridge for each in recorded) and any(
        each.day and each.day < since for each in fresh
    )


def _beside_a_balance(arrival: Arrival, ours: Totals, since: date, fresh: list[XpChange]) -> Totals:
    """A roster's totals most likely count the log's older lines, so those add only if ticked."""
    added = _after(ours, fresh)
    kept = _after(ours, [each for each in fresh if each.day and each.day >= since])
    if kept == added:
        return added
    how = (
        f"Her imported totals are taken to count these lines already, so XP is {_worded(kept)}. "
        f"Tick to add the lines on top, for {_worded(added)}."
    )
    about = arrival.character.pk, "xp on top", *map(_worded, (kept, added))
    return added if arrival.run.offer(KIND, arrival.character.name, how, *about) else kept


def _after(start: Totals, changes: list[XpChange]) -> Totals:
    return (
        start[0] + sum(each.earned for each in changes),
        start[1] + sum(each.unspent for each in changes),
    )


def _worded(totals: Totals) -> str:
    return f"{plain(totals[1])} unspent of {plain(totals[0])}"
