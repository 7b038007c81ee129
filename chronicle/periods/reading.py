from django.db.models import QuerySet

from chronicle import clock
from chronicle.models import Chronicle
from chronicle.periods.models import Period, Stage
from chronicle.periods.moments import spoken
from chronicle.refusal import Refusal


def periods_of(chronicle: Chronicle) -> QuerySet[Period]:
    """Oldest first, which is the order in which they are released. Imported ones come before."""
    standing = Period.objects.filter(chronicle_id=chronicle.pk).exclude(stage=Stage.CANCELLED)
    return standing.order_by("-imported", "pk")


def played_here(chronicle: Chronicle) -> QuerySet[Period]:
    """Those that follow one another. An imported period is neither before nor after any."""
    return periods_of(chronicle).filter(imported=False)


def latest(chronicle: Chronicle) -> Period | None:
    return periods_of(chronicle).last()


def current(chronicle: Chronicle) -> Period | None:
    """The open period. Until the schedule closes it, it may be past its deadline."""
    return periods_of(chronicle).filter(stage=Stage.OPEN).last()


def require_open(chronicle: Chronicle, period: Period | None = None) -> Period:
    """The period that takes filings now, read afresh. Call it with the lock held.

    Pass the one that a form was drawn for, so that a late form never lands in the next.
    """
    periods = played_here(chronicle)
    found = periods.filter(pk=period.pk).first() if period else current(chronicle) or periods.last()
    if not found:
        raise Refusal("No downtime period is open. A storyteller opens one between games.")
    if not found.takes_filings:
        closed = spoken(found.closed_at or min(found.deadline, clock.now()), chronicle.zone)
        way = "Wait for the next period"
        later = periods.filter(pk__gt=found.pk).last()
        if later and later.takes_filings:
            way = f"File in {later} instead"
        elif found.stage != Stage.RELEASED and not later:
            way = "Ask a storyteller to reopen it, or wait for the next period"
        raise Refusal(f"{found} closed on {closed}. {way}.")
    return found
