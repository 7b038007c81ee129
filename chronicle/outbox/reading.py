"""The outbox as storytellers see it: who and why, but no address, link or notice."""

from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q

from chronicle import clock
from chronicle.models import Letter, Member, Webhook
from chronicle.outbox.models import Letters

NO_MAIL = "This installation has no mail server."
NO_DISCORD = "This installation does not post to Discord."
DEMO = "The demo sends nothing."
IN_LINE = "Waiting its turn."
TITLES: dict[str, str] = {
    Letter.Kind.NOTICES: "Notices for {}",
    Letter.Kind.CONFIRMATION: "Address check for {}",
    Letter.Kind.RESET: "Password reset for {}",
}


class Row(NamedTuple):
    letter: Letter
    title: str
    channel: str
    why: str
    # When it will next be tried, if that is settled and still to come.
    next_try: datetime | None


def letters_of(storyteller: Member) -> Letters:
    return letters_in(storyteller.chronicle_id)


def letters_in(here: int) -> Letters:
    """A chronicle's, and the password resets of its members."""
    accounts = Member.objects.filter(chronicle_id=here, active=True).values("user")
    return Letter.objects.filter(Q(chronicle=here) | Q(chronicle=None, user__in=accounts))


def row_of(letter: Letter, hook: Webhook | None) -> Row:
    due_at = letter.due_at
    if letter.user:
        title, channel = TITLES[letter.kind].format(letter.user.shown_name), "Mail"
        block = "" if settings.MAIL_IS_SET_UP else NO_MAIL
    else:
        title, channel = _post_title(letter), "Discord"
        block = (hook.stopped if hook else "") if settings.DISCORD_API else NO_DISCORD
        due_at = max(due_at, hook.quiet_until) if hook and hook.quiet_until else due_at
    if letter.state != Letter.State.WAITING:
        return Row(letter, title, channel, letter.why, None)
    if block:
        return Row(letter, title, channel, DEMO if settings.DEMO else block, None)
    why = letter.why or IN_LINE
    return Row(letter, title, channel, why, due_at if due_at > clock.now() else None)


def _post_title(letter: Letter) -> str:
    if not letter.announcement:
        return "A test"
    if letter.announcement.withdrawn:
        return "A withdrawn announcement"
    line = " ".join(letter.announcement.text.split())
    return f"“{line[:60]}{'…' * (len(line) > 60)}”"
