"""Boons as other subjects need them. Offices import this, so it imports nothing of theirs."""

from django.db.models import OuterRef, Q, QuerySet, Subquery

from chronicle.models import Line, Member
from salon.boons.models import Boon
from salon.boons.rules import AGREED, Stage
from sheets.models import Character
from sheets.roster.naming import with_faces

# What the whole town may read.
PUBLIC = Q(registered=True, stage__in=AGREED, debtor__revealed=True, creditor__revealed=True)
PUNISHABLE = Q(stage=Stage.BROKEN, disputed_by="", punished=False)


def all_boons(chronicle_id: int) -> QuerySet[Boon]:
    return with_faces(Boon.objects.filter(chronicle_id=chronicle_id), "debtor", "creditor")


def broken_for(member: Member, debtor: Character | None = None) -> QuerySet[Boon]:
    """The broken boons that a Harpy may cite: on the register, undisputed and unpunished.

    Each has `broken_entry_id`, the entry that declared or ruled it broken.
    """
    declared = Line.objects.filter(
        subject=Boon.subject,
        subject_id=OuterRef("pk"),
        field="stage",
        entry__reverses=None,
        entry__reversal=None,
    )
    boons = all_boons(member.chronicle_id).filter(
        PUNISHABLE, Q(registered=True) if member.is_staff else PUBLIC
    )
    boons = member.sift(boons, "debtor", "creditor", unless=PUBLIC)
    return (
        (boons.filter(debtor=debtor) if debtor else boons)
        .annotate(broken_entry_id=Subquery(declared.order_by("-id").values("entry_id")[:1]))
        .order_by("pk")
    )
