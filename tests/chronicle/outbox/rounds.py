"""Working the outbox from a test."""

import threading
from datetime import timedelta

from chronicle import clock
from chronicle.announcements.services import announce
from chronicle.models import Member, User
from chronicle.outbox import dispatch, gathering, subscribing
from tests.support.waiting import PATIENCE


def subscribe(member, pace="soon"):
    address = f"{member.user.username}@example.org"
    User.objects.filter(pk=member.user_id).update(email=address, confirmed_email=address)
    subscribing.choose(member, pace)
    return address


def work():
    """What a tick does, but in this thread, which alone can see a test's transaction."""
    gathering.gather()
    for channel in dispatch.CHANNELS:
        dispatch.send_due(channel)


def later(**span):
    return clock.stopped_at(clock.now() + timedelta(**span))


def work_after(**span):
    with later(**span):
        work()


def settle_threads():
    for thread in threading.enumerate():
        if thread.name == "outbox":
            thread.join(PATIENCE)


def announce_to_a_subscriber(slug):
    """Run inside an installation."""
    members = Member.objects.filter(chronicle__slug=slug)
    subscribe(members.get(user__username="player1"))
    with later(minutes=-5):
        announce(members.get(user__username="storyteller"), "Doors at seven.")
