"""Where this subject joins the acts and pages that span several."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry
from chronicle.models import Line
from chronicle.refusal import Refusal
from sheets.characters.models import GONE
from sheets.characters.reading import traits_of
from sheets.models import Character, Trait
from sheets.seats import reading, rules
from sheets.seats.rules import GROUP, Holding


def check_reversal(entry: OpenEntry) -> None:
    """A reversal may not put anyone back into a seat that has been taken since."""
    chronicle, book = entry.chronicle, entry.chronicle.book
    rows = {each.pk: each for each in entry.changed(Trait) if each.group == GROUP}
    moved = {each.pk for each in entry.changed(Character, "state") if not each.is_gone}
    if not (reading.in_use(chronicle) and (rows or moved)):
        return
    undone = Line.objects.filter(
        Q(subject=Trait.subject, subject_id__in=rows)
        | Q(subject=Character.subject, subject_id__in=moved, field="state"),
        entry_id=entry.record.reverses_id or 0,
    )
    # Where one value has several lines, the last is what stood until this reversal.
    stood: dict[tuple[int, str], Any] = {
        (each.subject_id, each.field): each.after for each in undone.order_by("pk")
    }
    earlier = {
        (row.character_id, row.name.casefold()): (
            stood.get((pk, "rating"), row.rating),
            stood.get((pk, "earned"), row.earned),
        )
        for pk, row in rows.items()
    }
    holdings = reading.holders(chronicle)
    over = {(each.sphere, each.level) for each in rules.overfills(book, holdings)}
    for now in holdings:
        pk, sphere = now.character_id, now.sphere
        was = Holding(pk, sphere, *earlier.get((pk, sphere.casefold()), (now.paid, now.earned)))
        back = stood.get((pk, "state")) in GONE
        retaken = (now.seats if back else now.seats - was.seats) & over
        if crowded := sorted(seat for seat in retaken if _has_newcomer(entry, holdings, seat)):
            others = [
                each.name for each in holdings if each is not now and crowded[0] in each.seats
            ]
            raise Refusal(
                f"This would put {now.name} at {sphere} {crowded[0][1]}, which is full: "
                f"{listed(others)}. Free a seat first, or reverse what filled it."
            )
        if now.reach > was.reach:
            _check_limits(entry, was, now, holdings)


def _has_newcomer(entry: OpenEntry, holdings: Sequence[Holding], seat: rules.Seat) -> bool:
    """Whether anyone in the seat was not in it just before the entry that is being reversed.

    If nobody is, the level was already overfilled, and the reversal only restores that.
    """
    sitting = {each.character_id for each in holdings if seat in each.seats}
    rows = Trait.objects.filter(character_id__in=sitting, group=GROUP, name__iexact=seat[0])
    traits = list(rows)
    since = Line.objects.filter(
        Q(subject=Trait.subject, subject_id__in=[each.pk for each in traits])
        | Q(subject=Character.subject, subject_id__in=sitting, field="state"),
        entry_id__gte=entry.record.reverses_id or 0,
    )
    # Newest first, so that each value ends as it was before the earliest of these lines.
    then: dict[tuple[int, str], Any] = {}
    for line in since.order_by("-pk"):
        if line.born is not None:
            return True
        then[line.subject_id, line.field] = line.before
    for row in traits:
        pk = row.character_id
        paid, earned = (
            then.get((row.pk, each), getattr(row, each)) for each in ("rating", "earned")
        )
        if then.get((pk, "state")) not in GONE and seat in Holding(pk, seat[0], paid, earned).seats:
            sitting.discard(pk)
    return bool(sitting)


def _check_limits(
    entry: OpenEntry, was: Holding, now: reading.Holder, holdings: Sequence[Holding]
) -> None:
    book, pk = entry.chronicle.book, now.character_id
    # A level that she once held by override comes back; a higher one was never hers.
    if 0 < now.earned <= was.earned and now.reach > rules.top_level(book):
        raise Refusal(
            f"This would take {now.name} to {now.sphere} {now.reach}, over the limit of "
            f"{rules.top_level(book)}. Reverse what she has earned since first."
        )
    levels = sum(each.reach for each in holdings if each.character_id == pk)
    (character,) = entry.load_all(Character, [pk])
    if too_many := rules.over_allowance(book, traits_of(character), levels):
        raise Refusal(f"{now.name}: {too_many} Reverse what she has gained since first.")
