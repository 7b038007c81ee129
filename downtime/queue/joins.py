"""Where this subject joins the pages that span several."""

from django.db.models import Count, Exists, OuterRef, Q

from chronicle.figures import counted
from chronicle.members.access import SCENE_RUNNERS
from chronicle.members.reading import colleagues_of
from chronicle.models import Member
from chronicle.periods.models import Stage
from chronicle.prepared import HERE, Rows
from chronicle.written import written_once
from downtime.filed.models import Filing, FilingStage, Message, Says
from downtime.filed.reading import replied_since_answer
from sheets.characters.reading import played_by
from sheets.waiting import Waiting, when


@written_once
def _by_period(member: Member) -> Rows:
    waits = Message.objects.filter(filing=OuterRef("pk"), waiting=True)
    colleagues = colleagues_of(member, OuterRef("character"))
    # A join would read the whole cast to find her few.
    played = played_by(member).values("pk")
    held = (
        Q(period__stage__in=(Stage.OPEN, Stage.CLOSED))
        & (Q(ready=False) | replied_since_answer())
        & ~Exists(waits.filter(kind__in=(Says.QUESTION, Says.CALL)))
    )
    followed = Q(period__stage=Stage.RELEASED) & Exists(waits.filter(kind=Says.FOLLOW_UP))
    return (
        member.sift(Filing.objects.all())
        .filter(held | followed, chronicle_id=member.chronicle_id, stage=FilingStage.FILED)
        .filter(~Q(character__in=played) | ~Exists(colleagues))
        .values_list("period_id", "period__name", "period__stage")
        .annotate(count=Count("pk"), hers=Count("pk", filter=Q(assignee=member)))
        .order_by("period_id")
    )


@when(
    Filing.objects.filter(period__chronicle_id=HERE, period__stage__in=(Stage.OPEN, Stage.CLOSED)),
    SCENE_RUNNERS,
)
@when(
    Message.objects.filter(filing__chronicle_id=HERE, kind=Says.FOLLOW_UP, waiting=True),
    SCENE_RUNNERS,
)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.runs_scenes:
        return []
    return [
        Waiting(
            f"Answer {counted(count, 'follow-up' if stage == Stage.RELEASED else 'filed action')}",
            f"{name} · {hers} assigned to you" if hers else name,
            f"{member.url('action_queue')}?period={pk}"
            + ("&show=followed" if stage == Stage.RELEASED else ""),
        )
        for pk, name, stage, count, hers in _by_period(member)
    ]
