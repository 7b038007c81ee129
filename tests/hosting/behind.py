"""Run inside an installation, to leave it as if nothing had been running for some days."""

from dataclasses import replace
from datetime import timedelta

from chronicle import clock
from chronicle.chronicles.services import change_settings, settings_of
from chronicle.models import Member
from chronicle.periods.reading import current
from downtime.periods.services import change_period


def fall_behind(slug, nights):
    storyteller = Member.objects.get(chronicle__slug=slug, user__username="storyteller")
    seen, now = settings_of(storyteller.chronicle), clock.now()
    # Half a day from the hour, so that no further night falls due during a test.
    daily = replace(seen, automatic=True, time_zone="UTC", turn_hour=(now.hour + 12) % 24)
    with clock.stopped_at(now - timedelta(days=nights)):
        change_settings(storyteller, daily, seen=seen)


def miss_deadline(slug):
    storyteller = Member.objects.get(chronicle__slug=slug, user__username="storyteller")
    deadline = clock.now() - timedelta(seconds=1)
    with clock.stopped_at(deadline - timedelta(seconds=1)):
        change_period(storyteller, current(storyteller.chronicle), deadline=deadline)
