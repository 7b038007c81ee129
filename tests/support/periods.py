"""Downtime periods, through the real services."""

from datetime import timedelta

from chronicle import clock
from chronicle.models import Period
from downtime.periods import services


def opened(game, name=None, days=7):
    name = name or f"Period {Period.objects.count() + 1}"
    return services.open_period(game.storyteller, name, clock.now() + timedelta(days=days))


def closed(game, period=None):
    return services.close_period(game.storyteller, period or opened(game))


def released(game, period=None):
    return services.release_period(game.storyteller, closed(game, period))
