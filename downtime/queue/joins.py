"""Where this subject joins the pages that span several."""

from django.db.models import Count, Exists, OuterRef, Q

from chronicle.figures import counted
from chronicle.models import Member, Role
from chronicle.periods.models import Stage
from downtime.filed.models import Filing, FilingStage, Message, Says
from downtime.filed.reading import replied_since_answer
from sheets.waiting import Waiting


def waiting_for(member: Member) -> list[Waiting]:
    if not member.runs_scenes:
        return []
    waits = Message.objects.filter(filing=OuterRef("pk"), waiting=True)
    colleagues = Member.objects.filter(
        chronicle_id=member.chronicle_id, role=Role.STORYTELLER, active=True
    ).exclude(pk=member.pk)
    held = (
        Q(period__stage__in=(Stage.OPEN, Stage.CLOSED))
        & (Q(ready=False) | replied_since_answer())
        & ~Exists(waits.filter(kind__in=(Says.QUESTION, Says.CALL)))
    )
    followed = Q(period__stage=Stage.RELEASED) & Exists(waits.filter(kind=Says.FOLLOW_UP))
    by_period = (
        member.sift(Filing.objects.all())
        .filter(held | followed, chronicle_id=member.chronicle_id, stage=FilingStage.FILED)
        .filter(~Q(character__player=member) | ~Exists(colleagues))
        .values_list("period_id", "period__name", "period__stage")
        .annotate(count=Count("pk"), hers=Count("pk", filter=Q(assignee=member)))
        .order_by("period_id")
    )
    return [
        Waiting(
            f"Answer {counted(count, 'follow-up' if stage == Stage.RELEASED else 'filed action')}",
            f"{name} · {hers} assigned to you" if hers else name,
            f"{member.url('action_queue')}?period={pk}"
            + ("&show=followed" if stage == Stage.RELEASED else ""),
        )
        for pk, name, stage, count, hers in by_period
    ]
