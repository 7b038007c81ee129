"""One round of sending mail."""

from contextlib import suppress

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from chronicle import clock
from chronicle.models import Letter, Notice
from chronicle.outbox import outcomes, trouble
from chronicle.outbox.composing import Mail, Needless, compose
from chronicle.outbox.leases import Lease
from chronicle.outbox.models import Channel, Letters
from chronicle.outbox.trouble import Trouble


def due() -> Letters:
    if not settings.MAIL_IS_SET_UP:
        return Letter.objects.none()
    return Letter.objects.by(Channel.MAIL).waiting().filter(due_at__lte=clock.now())


def send(lease: Lease) -> None:
    server = get_connection()
    try:
        while lease.goes_on() and (letter := _next()):
            try:
                _deliver(server, letter)
            except Exception as error:
                _hang_up(server)
                outcomes.faulted(letter, error)
    finally:
        _hang_up(server)


def _next() -> Letter | None:
    # Someone is sitting and waiting for a reset or a confirmation, and only those have an address.
    return (
        due().exclude(address="").order_by("pk").first() or due().order_by("due_at", "pk").first()
    )


def _deliver(server: BaseEmailBackend, letter: Letter) -> None:
    try:
        # Once before connecting, to spare the connection, and again after, since that can be slow.
        mail = compose(letter)
        try:
            if server.open():
                mail = compose(letter)
        except OSError as error:
            found: Trouble | None = trouble.on_connecting(error)
        else:
            found = _hand_over(server, mail)
    except Needless as why:
        outcomes.only(letter).drop(str(why))
        return
    if found:
        _hang_up(server)
        outcomes.failed(letter, found, Letter.objects.by(Channel.MAIL) if found.general else None)
        return
    with transaction.atomic():
        Notice.objects.filter(pk__in=mail.notice_ids).update(mailed=True)
        outcomes.sent(letter)


def _hand_over(server: BaseEmailBackend, mail: Mail) -> Trouble | None:
    try:
        server.send_messages([mail.message])
    except OSError as error:
        return trouble.on_sending(error)
    return None


def _hang_up(server: BaseEmailBackend) -> None:
    with suppress(OSError):
        server.close()
