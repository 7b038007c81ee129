"""Levels of Influence with more holders than seats, each traced to whoever sat down last."""

from collections import defaultdict
from collections.abc import Iterator

from chronicle.figures import listed
from chronicle.models import Line
from chronicle.prepared import Rows
from chronicle.written import planned_once
from desk.checks.finding import Concern, Finding
from desk.checks.hindsight import Hindsight
from sheets.models import Trait
from sheets.seats.reading import overfilled
from sheets.seats.rules import GROUP, Holding, Overfill, seats_at

Change = tuple[int, str, int]  # entry, field and value


def overfilled_seats(then: Hindsight) -> Iterator[Finding]:
    overfills = overfilled(then.chronicle)
    holders = {each.character_id for overfill in overfills for each in overfill.holders}
    keys = {pk: (whose, name.casefold()) for pk, whose, name in _holdings(list(holders))}
    changes: dict[tuple[int, str], list[Change]] = defaultdict(list)
    for pk, entry_id, field, after, born in _lines(list(keys)):
        values = {name: born.get(name, 0) for name in Trait.tracked} if born else {field: after}
        changes[keys[pk]] += [(entry_id, name, value) for name, value in values.items()]
    for overfill in overfills:
        ids, sphere = [each.character_id for each in overfill.holders], overfill.sphere.casefold()
        entry_id, last = max((_seated(overfill, changes[pk, sphere]), pk) for pk in ids)
        limit = seats_at(then.book(entry_id), overfill.level)
        if limit is None or limit >= len(ids):
            held = listed(sorted(then.names[pk] for pk in ids))
            why = f"{overfill} The house rules had room for {held} when they came to it."
            yield Finding(Concern.SEAT, entry_id, last, why)
            continue
        others = listed(sorted(then.names[pk] for pk in ids if pk != last))
        beside = f", after {others}" if others else ""
        why = f"{overfill} {then.names[last]} came to it last{beside}."
        yield Finding(Concern.SEAT, entry_id, last, why)


@planned_once
def _holdings(character_ids: list[int]) -> Rows:
    rows = Trait.objects.filter(character_id__in=character_ids, group=GROUP)
    return rows.values_list("pk", "character_id", "name")


@planned_once
def _lines(trait_ids: list[int]) -> Rows:
    lines = Line.objects.filter(subject=Trait.subject, subject_id__in=trait_ids).order_by("pk")
    return lines.values_list("subject_id", "entry_id", "field", "after", "born")


def _seated(overfill: Overfill, changes: list[Change]) -> int:
    """The entry since which she has held that seat without a break."""
    held, sits = {"rating": 0, "earned": 0}, {}
    for entry_id, field, value in changes:
        held[field] = value
        seats = Holding(0, overfill.sphere, held["rating"], held["earned"]).seats
        sits[entry_id] = (overfill.sphere, overfill.level) in seats
    since = 0
    for entry_id, seated in sits.items():
        since = (since or entry_id) if seated else 0
    return since
