"""Where this subject joins the acts and pages that span several."""

from chronicle.figures import total
from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from downtime.models import NightsOut
from downtime.rounds.rules import allowance


def check_reversal(entry: OpenEntry) -> None:
    for month in entry.changed(NightsOut, "granted"):
        if month.number > total(allowance(entry.chronicle.book, month.granted)):
            raise Refusal(
                f"{month.character} has begun night out {month.number} of {month}, which needs "
                "this grant. Reverse its beginning first."
            )
