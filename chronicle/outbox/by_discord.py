"""One round of posting to Discord: each chronicle's letters in order, within its rate limit."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Min, Q

from chronicle import clock
from chronicle.models import Letter, Webhook
from chronicle.outbox import discord, discord_text, outcomes
from chronicle.outbox.leases import Lease
from chronicle.outbox.models import Channel, Letters
from chronicle.outbox.trouble import Trouble

TEST = "This is a test from Nightledger. Announcements of {} will appear here."


def due() -> Letters:
    """The first in each chronicle's line, if its time has come."""
    if not settings.DISCORD_API:
        return Letter.objects.none()
    now = clock.now()
    ready = Webhook.objects.filter(Q(quiet_until=None) | Q(quiet_until__lte=now), stopped="")
    waiting = Letter.objects.by(Channel.DISCORD).waiting()
    firsts = waiting.values("chronicle").annotate(first=Min("pk")).values("first")
    return waiting.filter(pk__in=firsts, due_at__lte=now, chronicle__in=ready.values("chronicle"))


def send(lease: Lease) -> None:
    while lease.goes_on() and (letter := due().order_by("due_at", "pk").first()):
        try:
            _post_next_part(letter)
        except Exception as error:
            outcomes.faulted(letter, error)


def parts_of(letter: Letter) -> list[str]:
    if not letter.announcement:
        return discord_text.parts(TEST.format(letter.chronicle))
    url = letter.announcement.url
    link = f"{settings.SITE_URL}{url}" if settings.SITE_URL and url else ""
    return discord_text.parts(letter.announcement.text, link)


def _post_next_part(letter: Letter) -> None:
    hook = Webhook.objects.filter(chronicle=letter.chronicle_id).first()
    if not hook:
        return
    parts = parts_of(letter)
    if letter.parts_sent >= len(parts):
        outcomes.sent(letter)
        return
    reply = discord.post(hook.discord_id, hook.token, parts[letter.parts_sent])
    # She may have saved another address while this one was answering.
    same = Webhook.objects.filter(pk=hook.pk, discord_id=hook.discord_id, set_at=hook.set_at)
    if reply.pause:
        until = clock.now() + timedelta(seconds=reply.pause)
        paused = Webhook.objects.all() if reply.everywhere else same
        paused.exclude(quiet_until__gt=until).update(quiet_until=until)
    if 200 <= reply.status < 300:
        outcomes.only(letter).update(parts_sent=letter.parts_sent + 1, attempts=0, why="")
        if letter.parts_sent + 1 == len(parts):
            outcomes.sent(letter)
    elif reply.status == 429:
        outcomes.only(letter).waiting().update(why=reply.why)
    elif reply.status in discord.DEAD:
        if same.update(stopped=reply.why):
            outcomes.tell_storytellers(
                outcomes.only(letter),
                "Discord no longer accepts the webhook. Announcements wait for a new one.",
                topic=f"stopped {hook.set_at.timestamp()}",
            )
    else:
        final = 400 <= reply.status < 500 and reply.status != 408
        outcomes.failed(letter, Trouble(reply.why, final=final))
