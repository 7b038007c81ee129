"""What a stored game says. Only `state_of` holds secrets: pass it through `seen_by`."""

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from chronicle.models import Member
from heritage.engine.rules.sight import events_for
from heritage.engine.rules.state import Ancilla, Event, State, load
from heritage.matches.models import Chair, Legacy, Match, Vampire, may_play
from heritage.matches.record import events_in


def _chairs() -> "Prefetch[str]":
    return Prefetch("chairs", Chair.objects.select_related("player__member"))


def matches_in(chronicle_id: int) -> QuerySet[Match]:
    """For lists: with their chairs, and without their states."""
    found = Match.objects.filter(chronicle=chronicle_id).defer("state")
    return found.select_related("legacy", "host", "waits_for").prefetch_related(_chairs())


def chairs_of(match: Match) -> list[Chair]:
    """By place. They are read once for each copy of the match."""
    prefetch_related_objects([match], _chairs())
    return list(match.chairs.all())


def state_of(match: Match) -> State:
    if match.state is None:
        raise ValueError(f"{match} has not been dealt.")
    return load(match.state)


def names_of(match: Match) -> list[str]:
    return [str(chair) for chair in chairs_of(match)]


def chair_of(me: Member, match: Match) -> Chair | None:
    """Hers, even if she has yet to accept it or has handed it to the computer."""
    return next((each for each in chairs_of(match) if each.player.member_id == me.pk), None)


def place_of(me: Member, match: Match) -> int | None:
    """The seat that she plays. Without one she is an onlooker, whatever her role."""
    chair = chair_of(me, match)
    return chair.place if chair and chair.sitter else None


def runs(me: Member, match: Match) -> bool:
    """Whether she may fill its seats, hand one to the computer, or abandon it."""
    if me.is_storyteller or (me.pk == match.host_id and may_play(me)):
        return True
    # A host who has gone must not take the game with her.
    return place_of(me, match) is not None and place_of(match.host, match) is None


def stamp_of(match: Match, place: int | None) -> int:
    """It rises with each change that this seat may know of, and with no other."""
    return match.version + (0 if place is None else chairs_of(match)[place].secret_moves)


def recent_events(match: Match, place: int | None, limit: int) -> list[Event]:
    """The last that this seat may know of, oldest first."""
    known = Q(secret=False) if place is None else Q(secret=False) | Q(place=place)
    steps = match.steps.filter(known, number__lte=match.length).order_by("-number")
    stored = reversed(list(steps.values_list("events", flat=True)[:limit]))
    return events_for((event for each in stored for event in events_in(each)), place)[-limit:]


def ancillae_of(legacy: Legacy) -> dict[str, Ancilla]:
    rows = Vampire.objects.filter(legacy=legacy).exclude(name="").order_by("card")
    return {each.card: Ancilla(each.name, each.clan, tuple(each.boons)) for each in rows}
