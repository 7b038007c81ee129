"""Finding the members who have notices to be mailed."""

from django.conf import settings
from django.db.models import Exists, F, Max, Min, OuterRef, QuerySet

from chronicle import clock
from chronicle.models import Letter, Member, Notice, Subscription
from chronicle.notices.services import notices_for
from chronicle.outbox import rules
from chronicle.outbox.models import Letters, Pace


def unmailed(member: Member) -> QuerySet[Notice]:
    return notices_for(member).filter(read=False, mailed=False)


def letters_of_notices(member: Member) -> Letters:
    return Letter.objects.filter(
        kind=Letter.Kind.NOTICES, chronicle_id=member.chronicle_id, user=member.user_id
    )


def subscribers() -> QuerySet[Subscription]:
    """Those to whom notices may be mailed at this moment."""
    return (
        Subscription.objects.exclude(pace=Pace.NEVER)
        .filter(member__active=True, member__user__is_active=True)
        .filter(member__user__email=F("member__user__confirmed_email"), member__user__email__gt="")
        .select_related("member__chronicle", "member__user")
    )


def gather() -> None:
    """Queue a letter for each whose time has come. Notices are marked only once it has left."""
    if not settings.MAIL_IS_SET_UP:
        return
    news = Notice.objects.filter(member=OuterRef("member"), read=False, mailed=False)
    queued = Letter.objects.unsettled().filter(
        kind=Letter.Kind.NOTICES,
        chronicle=OuterRef("member__chronicle"),
        user=OuterRef("member__user"),
    )
    due = [
        each.member for each in subscribers().filter(Exists(news), ~Exists(queued)) if _is_due(each)
    ]
    Letter.objects.bulk_create(
        [
            Letter(kind=Letter.Kind.NOTICES, chronicle_id=each.chronicle_id, user_id=each.user_id)
            for each in due
        ],
        ignore_conflicts=True,
    )


def _is_due(subscription: Subscription) -> bool:
    member = subscription.member
    span = unmailed(member).aggregate(first=Min("at"), last=Max("at"))
    if not span["first"]:
        return False
    if subscription.pace == Pace.DAILY:
        return rules.digest_is_due(span["first"], clock.now(), member.chronicle.zone)
    return rules.burst_is_over(span["first"], span["last"], clock.now())
