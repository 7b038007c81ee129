"""Opening, closing and releasing a period. What was filed in it is resolved by its own subject."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.urls import reverse

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.writing import Actor, OpenEntry, open_entry
from chronicle.models import Chronicle, Member
from chronicle.notices.services import Word, gathered, tell, tell_staff
from chronicle.periods.models import Period, Stage
from chronicle.periods.moments import spoken
from chronicle.periods.reading import current, periods_of, played_here
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.filing import MOST_ACTIONS
from downtime.effects import releasing as effects
from downtime.periods.release import one_each, prospect
from salon.actions import periods as influence
from salon.rumours.services import release_held
from sheets.characters.staff import flag_own

LONGEST = timedelta(days=366)


def open_period(
    storyteller: Member, name: str, deadline: datetime, allowance: int | None = None
) -> Period:
    with open_entry(storyteller, "period.open", f"Opened downtime: {name}") as entry:
        chronicle = entry.chronicle
        _require_storyteller(storyteller)
        if obstacle := opening_obstacle(chronicle):
            raise Refusal(obstacle)
        check_name(chronicle, name)
        period = Period(
            name=name,
            opened_at=clock.now().astimezone(UTC),
            deadline=_checked(chronicle, deadline),
            allowance=chronicle.book.filing.allowance if allowance is None else _allowed(allowance),
        )
        entry.create(period)
        _tell_everyone(entry, f"Downtime is open: {name}. {_closes(chronicle, period)}")
    return period


def opening_obstacle(chronicle: Chronicle) -> str:
    if running := current(chronicle):
        return f"{running} is still open, and only one period can be. Close it first."
    return ""


def change_period(
    storyteller: Member,
    period: Period,
    *,
    name: str | None = None,
    deadline: datetime | None = None,
    allowance: int | None = None,
    reason: str = "",
) -> Period:
    title = f"Changed downtime: {name or period}"
    with open_entry(storyteller, "period.change", title, reason=reason) as entry:
        period = _load_to_run(entry, storyteller, period)
        if name is not None and name != period.name:
            check_name(entry.chronicle, name, but=period)
            entry.set(period, "name", name)
        if deadline and deadline != period.deadline:
            if period.stage != Stage.OPEN:
                raise Refusal(f"{period} has closed. Reopen it to give it a new deadline.")
            entry.set(period, "deadline", _checked(entry.chronicle, deadline))
            closes = _closes(entry.chronicle, period)
            _tell_everyone(entry, f"The deadline of {period} has moved. {closes}")
        if allowance is not None and allowance != period.allowance:
            if period.stage == Stage.RELEASED:
                raise Refusal(f"{period} has been released, so its allowance is settled.")
            entry.set(period, "allowance", _allowed(allowance))
            now = f"Each character may now file {counted(allowance, 'action')} in {period}."
            _tell_everyone(entry, f"{now} What was filed stands.")
    return period


def close_period(actor: Actor, period: Period, *, reason: str = "") -> Period:
    with open_entry(actor, "period.close", f"Closed downtime: {period}", reason=reason) as entry:
        entry.for_everyone = True
        period = _load_to_run(entry, actor, period)
        if period.stage != Stage.OPEN:
            raise Refusal(f"{period} has already closed.")
        early = period.takes_filings
        entry.set(period, "stage", Stage.CLOSED.value)
        entry.set(period, "closed_at", min(clock.now().astimezone(UTC), period.deadline))
        influence.close(entry, period)
        if early:
            _tell_everyone(entry, f"{period} has closed early. What was filed stands.")
        if not isinstance(actor, Member):
            url = reverse("release_period", args=[entry.chronicle.slug, period.pk])
            tell_staff(entry.chronicle.pk, f"{period} has closed, and awaits release.", url)
    return period


def reopen_period(
    storyteller: Member, period: Period, deadline: datetime, *, reason: str = ""
) -> Period:
    title = f"Reopened downtime: {period}"
    with open_entry(storyteller, "period.reopen", title, reason=reason) as entry:
        entry.for_everyone = True
        period = _load_to_run(entry, storyteller, period)
        if obstacle := reopening_obstacle(entry.chronicle, period):
            raise Refusal(obstacle)
        entry.set(period, "deadline", _checked(entry.chronicle, deadline))
        entry.set(period, "stage", Stage.OPEN.value)
        entry.set(period, "closed_at", None)
        influence.reopen(entry, period)
        _tell_everyone(entry, f"{period} is open again. {_closes(entry.chronicle, period)}")
    return period


def reopening_obstacle(chronicle: Chronicle, period: Period) -> str:
    if period.stage == Stage.OPEN:
        return f"{period} is open already."
    if period.stage == Stage.RELEASED:
        return f"{period} has been released, so it cannot be reopened. Open a new period."
    if later := played_here(chronicle).filter(pk__gt=period.pk).first():
        return f"{later} has been opened since, and only the latest period can be reopened."
    return ""


@transaction.atomic
def release_period(
    storyteller: Member, period: Period, *, seal: str | None = None, unanswered: bool = False
) -> Period:
    """All of it or none. `seal` is that of the preview which the storyteller read.

    With `unanswered`, she passes over the actions that have no answer, and their effects.
    """
    title = f"Released downtime: {period}"
    with gathered() as words, open_entry(storyteller, "period.release", title) as entry:
        period = _load_to_run(entry, storyteller, period)
        if period.stage == Stage.RELEASED:
            raise Refusal(f"{period} has already been released.")
        ahead = prospect(period)
        if ahead.blockers:
            raise Refusal(" ".join(ahead.blockers))
        # Sealing also reads the answers, and who hears each rumour, before anything moves.
        if seal not in (None, ahead.seal):
            raise Refusal("What it would give out has changed. Read it again, then release it.")
        if passed := ahead.answers.count.unanswered:
            if not unanswered:
                raise Refusal(f"{effects.lacking(ahead.answers)} Answer, or tick to go without.")
            entry.record.staff_note = f"{counted(passed, 'filed action')} went unanswered."
        _tell_everyone(entry, f"{period} has been released.")
        release_held(entry, period)
        influence.release(entry, period)
        # Writing an answer leaves no entry, so this is where the audit learns of it.
        hers = ahead.answers.filings.filter(
            ready=True, answered_by=storyteller, character__player=storyteller
        )
        flag_own(entry, (each.character for each in hers))
        entry.set(period, "stage", Stage.RELEASED.value)
        entry.set(period, "released_at", clock.now().astimezone(UTC))
    tell(one_each([*words, *effects.release(storyteller, entry.record, ahead.answers)]))
    return period


def _require_storyteller(actor: Actor) -> None:
    if isinstance(actor, Member) and not actor.is_storyteller:
        raise Refusal("Only a storyteller runs a downtime period.")


def _load_to_run(entry: OpenEntry, actor: Actor, period: Period) -> Period:
    _require_storyteller(actor)
    period = entry.load(period)
    if period.stage == Stage.CANCELLED:
        raise Refusal(f"The opening of {period} was reversed. Open a new period.")
    return period


def check_name(chronicle: Chronicle, name: str, *, but: Period | None = None) -> None:
    if not name.strip():
        raise Refusal("A period needs a name, such as the game that it follows.")
    others = periods_of(chronicle).exclude(pk=but.pk if but else 0)
    if others.filter(name__iexact=name).exists():
        raise Refusal(f"There is already a period called “{name}”. Choose another name.")


def _checked(chronicle: Chronicle, deadline: datetime) -> datetime:
    if deadline <= clock.now():
        raise Refusal(f"{spoken(deadline, chronicle.zone)} has passed. Choose a later deadline.")
    if deadline > clock.now() + LONGEST:
        raise Refusal("A deadline can be at most a year away. Check the year.")
    # The journal compares stored values as text, and the database gives them back in UTC.
    return deadline.astimezone(UTC)


def _allowed(allowance: int) -> int:
    if not 0 <= allowance <= MOST_ACTIONS:
        raise Refusal(f"An allowance is between 0 and {MOST_ACTIONS} actions.")
    return allowance


def _closes(chronicle: Chronicle, period: Period) -> str:
    return f"It closes on {spoken(period.deadline, chronicle.zone)}."


def _tell_everyone(entry: OpenEntry, text: str) -> None:
    others = entry.chronicle.members.filter(active=True).exclude(pk=entry.record.actor_id or 0)
    url = reverse("downtime", args=[entry.chronicle.slug])
    tell(Word(pk, text, url) for pk in others.values_list("pk", flat=True))
