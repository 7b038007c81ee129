"""What must still be true of the book after a reversal. An ending changes no link."""

from django.db.models import Q

from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from heritage.lineage.models import Descent
from heritage.lineage.reading import key_of, stock_of
from heritage.lineage.rules.descent import circles


def check_reversal(entry: OpenEntry) -> None:
    if changed := entry.changed(Descent):
        # Only those with a link can be in a circle.
        sires = stock_of(entry.chronicle, among=Q(pk__in=[])).sires
        if any(circles(sires, key_of(row.character_id, row.vampire_id)) for row in changed):
            raise Refusal(
                "That would make a vampire her own forebear. "
                "Change the later link in the Book of Lineage first."
            )
