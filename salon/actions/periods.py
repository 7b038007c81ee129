"""What a period's close, reopening and release do to influence actions."""

from dataclasses import dataclass

from django.urls import reverse

from chronicle.journal.writing import OpenEntry
from chronicle.models import Period
from salon.actions.models import Action


@dataclass(frozen=True)
class Summary:
    """For staff only."""

    actions: int
    characters: int
    # What stands in the way of the release, each a sentence.
    blockers: tuple[str, ...]
    # The review page, or nothing where influence is off.
    url: str


def close(entry: OpenEntry, period: Period) -> None:
    pass


def reopen(entry: OpenEntry, period: Period) -> None:
    pass


def summary(period: Period) -> Summary:
    filed = Action.objects.filter(period=period, points__gt=0)
    actors = list(filed.values_list("character_id", flat=True))
    url = reverse("home", args=[period.chronicle.slug]) + f"salon/actions/review/{period.pk}/"
    return Summary(len(actors), len(set(actors)), (), url)


def release(entry: OpenEntry, period: Period) -> None:
    """Apply the outcome and send the reports, or refuse with what still blocks it."""
