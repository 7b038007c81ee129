"""A game that was played without seats of Influence should not find them overfilled."""

from dataclasses import replace

from chronicle.house_rules.outline import outline
from chronicle.models import Chronicle
from chronicle.rulebooks.shelf import departures_from, to_data
from desk.imports.run import Run
from sheets.models import Trait
from sheets.seats.rules import GROUP

RULE = "Seats of Influence › A level has only so many seats"


def influence_is_held(run: Run) -> bool:
    return Trait.rows_of(run.chronicle.pk).filter(group=GROUP, rating__gt=0).exists()


def lift_seat_limits(run: Run) -> None:
    chronicle = run.chronicle
    if not chronicle.book.seats.limited:
        return
    data = to_data(chronicle.book)
    data = {**data, "seats": {**data["seats"], "limited": False}}
    run.entry.set(
        chronicle,
        "house_rules",
        departures_from(outline(chronicle.rulebook, chronicle.book).shipped, data),
        detail={"was": "yes", "now": "no"},
        described=replace(Chronicle.tracked["house_rules"], label=RULE),
    )
    del chronicle.book
    how = "No limit on seats, since Influence came in with these sheets. Set one in House rules."
    run.changed("House rules", "Seats of Influence", how)
