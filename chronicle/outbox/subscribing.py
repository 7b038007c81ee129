"""What a member asks for: her mail, the proof of her address, a new password."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction

from chronicle import clock
from chronicle.models import Letter, Member, Notice, Subscription, User
from chronicle.outbox import confirming, dispatch, gathering
from chronicle.outbox.models import Pace
from chronicle.refusal import Refusal

ASKS_A_DAY = 3
STILL_ON_ITS_WAY = timedelta(minutes=10)


def pace_of(member: Member) -> str:
    chosen = Subscription.objects.filter(member=member).values_list("pace", flat=True).first()
    return chosen or Pace.NEVER


def has_stopped(member: Member, user: User) -> bool:
    """Whether she wants mail, and gets none for a reason that she can mend."""
    if not settings.MAIL_IS_SET_UP or pace_of(member) == Pace.NEVER:
        return False
    refused = gathering.letters_of_notices(member).filter(state=Letter.State.REFUSED)
    return not user.email_is_confirmed or refused.exists()


@transaction.atomic
def choose(member: Member, pace: str) -> None:
    if pace_of(member) == Pace.NEVER:
        # Mail starts from now, and not from everything that she has left unread.
        Notice.objects.filter(member=member, read=False, mailed=False).update(mailed=True)
    Subscription.objects.update_or_create(member=member, defaults={"pace": pace})
    hers = gathering.letters_of_notices(member)
    if pace == Pace.NEVER:
        hers.drop("She has stopped her mail.")
    else:
        hers.filter(state=Letter.State.REFUSED).drop("She asked for it to be tried afresh.")


@transaction.atomic
def ask_to_confirm(member: Member, user: User) -> bool:
    """See that a link is on its way. False if she has had as many as one day allows."""
    assert settings.MAIL_IS_SET_UP and user.email
    now = clock.now()
    asked = Letter.objects.filter(kind=Letter.Kind.CONFIRMATION, user=user)
    same = asked.filter(address=user.email, chronicle=member.chronicle_id)
    just_sent = same.filter(state=Letter.State.SENT, ended_at__gt=now - STILL_ON_ITS_WAY)
    if same.waiting().exists() or just_sent.exists():
        return True
    if asked.filter(queued_at__gt=now - timedelta(days=1)).count() >= ASKS_A_DAY:
        return False
    asked.drop("She asked for another.")
    Letter.objects.create(
        kind=Letter.Kind.CONFIRMATION,
        chronicle_id=member.chronicle_id,
        user=user,
        address=user.email,
    )
    dispatch.soon()
    return True


@transaction.atomic
def confirm(user: User, token: str) -> None:
    if not confirming.is_hers(user, token):
        raise Refusal(
            "That link is more than a week old, or is for another account or address. "
            "Save your choice again for a new one."
        )
    User.objects.filter(pk=user.pk).update(confirmed_email=user.email)
    refused = Letter.objects.filter(user=user, state=Letter.State.REFUSED)
    refused.drop("She has since confirmed an address.")


@transaction.atomic
def ask_for_reset(user: User, address: str) -> None:
    """However often she asks while the server is down, one link arrives."""
    Letter.objects.filter(kind=Letter.Kind.RESET, user=user).drop("She asked for another.")
    Letter.objects.create(kind=Letter.Kind.RESET, user=user, address=address)
    dispatch.soon()
