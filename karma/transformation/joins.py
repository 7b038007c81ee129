"""Where this subject joins the pages that span several.

Leaving play changes nothing here: an ending shows its player what it settles, and this may be a
secret from her. The transformation waits, and goes on if she returns.
"""

from django.db.models import Q

from chronicle.members.access import STORYTELLERS
from chronicle.models import Member, System
from chronicle.prepared import HERE, ME
from karma.transformation.models import Transformation
from karma.transformation.reading import transformations_for
from sheets.characters.models import GONE
from sheets.waiting import Waiting, when

SHOWN = 20


@when(Transformation.objects.filter(character__player=ME, choosing=True))
@when(Transformation.objects.filter(chronicle_id=HERE, choosing=True), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not (member.chronicle.book.supernatural and System.KARMA in member.chronicle.systems):
        return []
    hers = Q(character__player=member)
    if member.is_storyteller:
        hers |= Q(character__player=None) | Q(character__player__active=False)
    changes = transformations_for(member).filter(hers, choosing=True)
    return [
        Waiting(
            f"{change.character} has Disciplines to choose",
            f"Her own, beside what every {change.type_name} has",
            member.url("choose_disciplines", change.pk),
        )
        for change in changes.exclude(character__state__in=GONE).order_by("pk")[:SHOWN]
    ]
