"""Writing a mail, at the moment that it leaves."""

from email.utils import formatdate
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from allauth.account import app_settings as allauth
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from chronicle import clock
from chronicle.models import Announcement, Letter, Member, User
from chronicle.outbox import confirming, gathering, rules
from chronicle.outbox.models import Pace

IN_FULL = 20


class Needless(Exception):
    """The letter is no longer to be sent. The message says why."""


class Mail(NamedTuple):
    message: EmailMessage
    notice_ids: tuple[int, ...] = ()


def compose(letter: Letter) -> Mail:
    user = User.objects.filter(pk=letter.user_id or 0, is_active=True).first()
    if not user:
        raise Needless("The account is closed.")
    if letter.address and letter.address.lower() != user.email.lower():
        raise Needless("The account's address has changed.")
    if letter.kind == Letter.Kind.RESET:
        return _reset(letter, user)
    member = user.memberships.filter(chronicle=letter.chronicle_id, active=True).first()
    if not member:
        raise Needless("She is no longer in the chronicle.")
    if letter.kind == Letter.Kind.CONFIRMATION:
        return _confirmation(letter, user, member)
    return _notices(letter, user, member)


def _reset(letter: Letter, user: User) -> Mail:
    # Made now, so the link is never stored, and is fresh however long the server was down.
    key = allauth.PASSWORD_RESET_TOKEN_GENERATOR().make_token(user)
    path = reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])
    return Mail(_write(letter, user, "Nightledger: set a new password", path=path))


def _confirmation(letter: Letter, user: User, member: Member) -> Mail:
    if user.email_is_confirmed:
        raise Needless("The address was already confirmed.")
    path = f"{member.url('notice_mail')}?confirm={confirming.token_for(user)}"
    return Mail(_write(letter, user, "Nightledger: confirm your address", path=path))


def _notices(letter: Letter, user: User, member: Member) -> Mail:
    subscription = gathering.subscribers().filter(member=member).first()
    if not subscription:
        raise Needless("She has stopped her mail, or changed her address.")
    # A notice's own text is never loaded here.
    notices = list(gathering.unmailed(member).values_list("pk", "url", "announcement_id"))
    if not notices:
        raise Needless("Nothing unread was left to tell.")
    public = Announcement.objects.filter(pk__in=[each for _, _, each in notices if each])
    announcements = list(public.filter(withdrawn=False).order_by("pk"))
    private = [url for _, url, announcement in notices if not announcement]
    counts = {"announcement": len(announcements), "notice": len(private)}
    summary = " and ".join(f"{n} {what}{'s' * (n > 1)}" for what, n in counts.items() if n)
    digest = "daily digest, " if subscription.pace == Pace.DAILY else ""
    stop = f"{settings.SITE_URL}{reverse('stop_mail', args=[subscription.token])}"
    with timezone.override(member.chronicle.zone):
        message = _write(
            letter,
            user,
            f"{member.chronicle}: {digest}{summary}",
            me=member,
            announcements=announcements[-IN_FULL:],
            earlier=len(announcements[:-IN_FULL]),
            private=len(private),
            subjects=rules.tally(private),
            stop=stop,
        )
    message.extra_headers |= {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Message-ID": _message_id(letter, sorted(pk for pk, _, _ in notices)),
    }
    return Mail(message, tuple(pk for pk, _, _ in notices))


def _write(letter: Letter, user: User, subject: str, **context: Any) -> EmailMessage:
    context |= {"site": settings.SITE_URL, "account": user}
    body = render_to_string(f"chronicle/mail/{letter.kind}.txt", context)
    headers = {
        "Auto-Submitted": "auto-generated",
        "Date": formatdate(clock.now().timestamp()),
        "Message-ID": _message_id(letter, body),
    }
    return EmailMessage(rules.for_a_header(subject), body, to=[user.email], headers=headers)


def _message_id(letter: Letter, contents: object) -> str:
    """The same for the same mail, so that a mailbox can drop one that a crash sent twice."""
    digest = salted_hmac("message id", f"{letter.pk} {contents}").hexdigest()[:32]
    return f"<{digest}@{urlsplit(settings.SITE_URL).hostname}>"
