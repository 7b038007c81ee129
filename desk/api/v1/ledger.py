from datetime import date

from django.core.exceptions import PermissionDenied
from ninja import Query
from pydantic import BaseModel, Field

from chronicle.models import System
from desk.api.operations import Call, Operations
from desk.api.v1.shapes import Name, Page, Paging, one_of
from salon.ledger import history, ladders, reading
from sheets.seats.reading import holders

operations = Operations("The influence ledger", System.INFLUENCE)


class Seat(BaseModel):
    character_id: int | None
    name: str | None = Field(description="Null for a holder whom the ledger does not name.")
    reserved: bool = Field(description="Earned, and not yet paid for.")


class Level(BaseModel):
    level: int
    seats: int | None = Field(description="Null is no limit.")
    taken: list[Seat]


class Sphere(BaseModel):
    name: str
    levels: list[Level] = Field(description="From the top down.")


class Influence(BaseModel):
    character_id: int
    sphere: str
    level: int
    unpaid: int


class Ledger(BaseModel):
    readable: bool = Field(description="False where only the Acknowledged read it, and she is not.")
    spheres: list[Sphere]
    own: list[Influence]


class LedgerEvent(BaseModel):
    night: date
    name: str
    what: str
    reversal: bool
    entry_id: int | None = Field(description="For staff.")
    reason: str = Field(description="For staff.")


class InSphere(Paging):
    sphere: Name


def _level(rung: ladders.Rung) -> Level:
    taken = [
        Seat(character_id=each.character_id, name=each.name or None, reserved=each.reserved)
        for each in rung.sitters
    ]
    return Level(level=rung.level, seats=rung.seats, taken=taken)


def _event(event: history.Event) -> LedgerEvent:
    return LedgerEvent(
        night=event.night,
        name=event.name,
        what=event.what,
        reversal=event.mended,
        entry_id=event.entry_id,
        reason=event.reason,
    )


@operations.get("/ledger")
def get_ledger(request: Call) -> Ledger:
    """Who sits at each level of each sphere."""
    me = request.member
    reads, everyone = reading.may_read(me), holders(me.chronicle)
    spheres = ladders.spheres_in(me.chronicle.book, everyone)
    return Ledger(
        readable=reads,
        spheres=[
            Sphere(name=ladder.sphere, levels=[_level(rung) for rung in ladder.rungs])
            for ladder in (ladders.ladders(me, everyone, spheres) if reads else ())
        ],
        own=[
            Influence(character_id=h.character_id, sphere=h.sphere, level=h.paid, unpaid=h.earned)
            for h in everyone
            if h.player_id == me.pk
        ],
    )


@operations.get("/ledger/events")
def list_ledger_events(request: Call, query: Query[InSphere]) -> Page[LedgerEvent]:
    """Who has risen and fallen in one sphere. Newest first."""
    me = request.member
    if not reading.may_read(me):
        raise PermissionDenied("Only the Acknowledged read the ledger in this chronicle.")
    spheres = ladders.spheres_in(me.chronicle.book, holders(me.chronicle))
    events = history.events(me, one_of("sphere", query.sphere, spheres))
    # Counted from the oldest, so that a new event does not move the cursor.
    found = query.among(enumerate(reversed(events), 1), lambda each: each[0], newest_first=True)
    return Page[LedgerEvent].of(found, lambda each: _event(each[1]))
