"""Loading filed actions. A filing carries staff's held answer, so mind what a page shows."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from chronicle import clock
from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.periods.moments import spoken
from chronicle.prepared import Rows
from chronicle.written import planned_once
from downtime.filed.models import Extension, Filing, FilingStage, Message, Says
from downtime.filed.rules import Terms
from sheets.characters.models import GONE
from sheets.models import Character

# An answer that has reached her player. A release passes over any that is not ready.
GIVEN = Q(period__stage=Stage.RELEASED, stage=FilingStage.FILED, ready=True)


def filed_in(period: Period | int) -> QuerySet[Filing]:
    return Filing.objects.filter(period=period, stage=FilingStage.FILED).order_by("pk")


def filed_by_name(chronicle_id: int, period_id: int) -> QuerySet[Filing]:
    # Naming the chronicle lets the database use its index of characters.
    filed = filed_in(period_id).filter(character__chronicle_id=chronicle_id)
    return filed.order_by("character__name", "pk")


def filings_for(reader: Member) -> QuerySet[Filing]:
    """Those that she may read, withdrawn ones included."""
    found = Filing.objects.filter(chronicle_id=reader.chronicle_id)
    return reader.sift(found) if reader.is_staff else found.filter(character__player=reader)


def filing_or_404(reader: Member, pk: int) -> Filing:
    return get_object_or_404(filings_for(reader).select_related("period", "character"), pk=pk)


def thread_of(filing: Filing) -> list[Message]:
    return _thread(filing.pk, released=filing.period.stage == Stage.RELEASED)


@planned_once
def _thread(filing_id: int, *, released: bool) -> Rows:
    said = Message.objects.filter(filing_id=filing_id).select_related("author", "roll")
    # A release can be reversed, and what was said after it would give the answer away.
    return said if released else said.exclude(kind__in=(Says.FOLLOW_UP, Says.ANSWER))


def replied_since_answer() -> Exists:
    """Of a filing: she has replied or rolled since staff last saved its answer."""
    hers = Message.objects.filter(filing=OuterRef("pk"), kind__in=(Says.REPLY, Says.RESULT))
    return Exists(hers.filter(at__gt=OuterRef("answered_at")))


def open_follow_ups(chronicle_id: int) -> QuerySet[Message]:
    return Message.objects.filter(
        filing__chronicle_id=chronicle_id,
        filing__period__stage=Stage.RELEASED,
        kind=Says.FOLLOW_UP,
        waiting=True,
    )


def terms_with(period: Period, extension: Extension | None) -> Terms:
    return Terms(
        ends=period.closed_at or period.deadline,
        allowed=period.allowance,
        closed=period.stage != Stage.OPEN,
        released=period.stage in (Stage.RELEASED, Stage.CANCELLED),
        until=extension.until if extension else None,
        extra=extension.extra if extension else 0,
    )


def terms_of(period: Period, character: Character) -> Terms:
    return terms_with(period, Extension.objects.filter(period=period, character=character).first())


def running_extensions(period: Period) -> list[Extension]:
    """For staff only, and sifted for nobody."""
    return _running(period.pk, clock.now())


@planned_once
def _running(period_id: int, now: datetime) -> Rows:
    running = Extension.objects.filter(period_id=period_id, until__gt=now)
    about = running.exclude(character__state__in=GONE).select_related("character")
    return about.only("until", "character__name").order_by("until")


def extension_blockers(period: Period) -> list[str]:
    """Why the period cannot be released yet. For staff only."""
    return [
        f"{each.character} has an extension until {spoken(each.until, period.chronicle.zone)}. "
        "Wait for it, or end it."
        for each in running_extensions(period)
        if each.until
    ]
