"""Giving out everything that a period held, all at once or not at all."""

from dataclasses import dataclass
from datetime import UTC
from hashlib import sha256

from chronicle import clock
from chronicle.journal.writing import open_entry
from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
from chronicle.refusal import Refusal
from downtime.periods.services import load_to_run, tell_everyone
from salon.actions import periods as influence
from salon.rumours.models import Rumour
from salon.rumours.reading import held_for
from salon.rumours.services import release_held
from sheets.characters.models import GONE
from sheets.models import Character


@dataclass(frozen=True)
class Prospect:
    """What a release would give out. For staff only."""

    influence: influence.Summary
    # Each held rumour, with the names of those still in play to hear it.
    rumours: list[tuple[Rumour, list[str]]]
    blockers: list[str]
    earlier: Period | None

    @property
    def seal(self) -> str:
        rumours = [(rumour.pk, rumour.revision, names) for rumour, names in self.rumours]
        return sha256(repr((self.influence, rumours)).encode()).hexdigest()[:24]


def prospect(period: Period) -> Prospect:
    unreleased = periods_of(period.chronicle).exclude(stage=Stage.RELEASED)
    earlier = unreleased.filter(pk__lt=period.pk).first()
    summary, blockers = influence.summary(period), []
    if period.stage == Stage.OPEN:
        blockers.append(f"{period} is still open. Wait for its deadline, or close it early.")
    if earlier:
        blockers.append(f"Periods are released in order. Release {earlier} first.")
    about = Character.rows_of(period.chronicle_id).exclude(state__in=GONE)
    names = dict(about.values_list("pk", "name"))
    rumours = [
        (rumour, sorted(names[pk] for pk in rumour.previewed if pk in names))
        for rumour in held_for(period)
    ]
    return Prospect(summary, rumours, [*blockers, *summary.blockers], earlier)


def release_period(storyteller: Member, period: Period, *, seal: str | None = None) -> Period:
    """`seal` is that of the preview which the storyteller read."""
    with open_entry(storyteller, "period.release", f"Released downtime: {period}") as entry:
        period = load_to_run(entry, storyteller, period)
        if period.stage == Stage.RELEASED:
            raise Refusal(f"{period} has already been released.")
        ahead = prospect(period)
        if ahead.blockers:
            raise Refusal(" ".join(ahead.blockers))
        if seal not in (None, ahead.seal):
            raise Refusal("What it would give out has changed. Read it again, then release it.")
        tell_everyone(entry, f"{period} has been released.")
        influence.release(entry, period)
        release_held(entry, period)
        entry.set(period, "stage", Stage.RELEASED.value)
        entry.set(period, "released_at", clock.now().astimezone(UTC))
    return period
