"""Where this subject joins the acts and pages that span several."""

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of, played_here
from chronicle.prepared import HERE, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from downtime.periods.services import check_name
from salon.actions import periods as influence
from sheets.waiting import Waiting, when


def check_reversal(entry: OpenEntry) -> None:
    moved = entry.changed(Period, "stage")
    for period in entry.changed(Period):
        later = played_here(entry.chronicle).filter(pk__gt=period.pk)
        if period.stage == Stage.CANCELLED:
            _check_cancelled(period, moved=period in moved)
            continue
        if period in entry.changed(Period, "name"):
            check_name(entry.chronicle, period.name, but=period)
        if period in moved and period.stage == Stage.OPEN and (next_one := later.first()):
            raise Refusal(f"{next_one} has been opened since. Reverse its opening first.")
        if period in moved and (next_one := later.filter(stage=Stage.RELEASED).last()):
            raise Refusal(f"{next_one} has been released since. Reverse that release first.")
        if period in moved or period in entry.changed(Period, "deadline"):
            _check_deadline(period, moved=period in moved)
        if period in moved and period.stage == Stage.OPEN:
            influence.reopen(entry, period)


def _check_cancelled(period: Period, *, moved: bool) -> None:
    if moved and influence.summary(period).actions:
        raise Refusal(f"Actions have been filed in {period}. Rename it, or move its deadline.")


def _check_deadline(period: Period, *, moved: bool) -> None:
    if period.stage == Stage.OPEN and not period.takes_filings:
        way = "Reopen it with a new deadline" if moved else "Close it early"
        raise Refusal(
            f"{period} would be open past its deadline, and close again at once. {way} instead."
        )
    if period.stage != Stage.OPEN and not moved:
        raise Refusal(f"{period} has closed since. Reopen it to give it another deadline.")


@written_once
def _closed(member: Member) -> Rows:
    return periods_of(member.chronicle).filter(stage=Stage.CLOSED)


@when(Period.objects.filter(chronicle_id=HERE, stage=Stage.CLOSED), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return [
        Waiting(
            f"{period} awaits release",
            "It has closed. Players learn nothing until you release it.",
            member.url("release_period", period.pk),
        )
        for period in _closed(member)
    ]
