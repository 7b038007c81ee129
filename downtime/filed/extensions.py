"""Granting one character more time, or more actions, in a period."""

from datetime import UTC, datetime, timedelta

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member, Period
from chronicle.periods.models import Stage
from chronicle.periods.moments import spoken
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.filing import MOST_ACTIONS
from downtime.filed.models import Extension
from downtime.filed.reading import terms_with
from sheets.characters.acting import as_query
from sheets.characters.reading import refuse_unless
from sheets.characters.staff import tell_player
from sheets.models import Character
from sheets.purchases.requests import check_approver

LONGEST_EXTENSION = timedelta(days=366)


def extend(
    storyteller: Member,
    character: Character,
    period: Period,
    *,
    until: datetime | None = None,
    extra: int | None = None,
    reason: str = "",
) -> Extension:
    """Set her own deadline, or how many actions she has beyond the allowance. None leaves one."""
    with open_entry(storyteller, "filing.extend", "Granted an extension", reason=reason) as entry:
        character, period = entry.load(character), entry.load(period)
        extension = _extension(entry, storyteller, character, period)
        news = []
        if until and until != extension.until:
            _check_until(entry.chronicle, period, until)
            entry.set(extension, "until", until.astimezone(UTC))
            news.append(f"until {spoken(until, entry.chronicle.zone)}")
        if extra is not None and extra != extension.extra:
            if not 0 <= extra <= MOST_ACTIONS:
                raise Refusal(f"Grant between 0 and {MOST_ACTIONS} extra actions.")
            if extra > extension.extra and not terms_with(period, extension).open_at(clock.now()):
                raise Refusal(
                    f"{period} has closed, so {character} could not file another action. "
                    "Give her a deadline of her own as well."
                )
            entry.set(extension, "extra", extra)
            news.insert(0, counted(period.allowance + extra, "action"))
        if not news:
            raise Refusal("That changes nothing. Give a later deadline, or extra actions.")
        _tell_terms(storyteller, character, f"{character} may file {' '.join(news)} in {period}.")
    return extension


def end_extension(
    storyteller: Member, character: Character, period: Period, *, reason: str = ""
) -> None:
    title = "Ended an extension"
    with open_entry(storyteller, "filing.end_extension", title, reason=reason) as entry:
        character, period = entry.load(character), entry.load(period)
        extension = _extension(entry, storyteller, character, period)
        if not extension.until or extension.until <= clock.now():
            raise Refusal(f"{character} has no extension running in {period}.")
        entry.set(extension, "until", None)
        text = f"{character}'s extension in {period} has ended. What was filed stands."
        _tell_terms(storyteller, character, text)


def _extension(
    entry: OpenEntry, storyteller: Member, character: Character, period: Period
) -> Extension:
    if not storyteller.is_storyteller:
        raise Refusal("Only a storyteller grants or ends an extension.")
    check_approver(entry, storyteller, character)
    refuse_unless(True, character)
    if period.stage not in (Stage.OPEN, Stage.CLOSED):
        raise Refusal(f"{period} has been {period.stage}. She can file in the next period.")
    found = Extension.objects.filter(period=period, character=character).first()
    if not found:
        return entry.create(Extension(period=period, character=character))
    return entry.load(found)


def _check_until(chronicle: Chronicle, period: Period, until: datetime) -> None:
    if until <= clock.now():
        raise Refusal(f"{spoken(until, chronicle.zone)} has passed. Choose a later time.")
    if period.stage == Stage.OPEN and until <= period.deadline:
        everyone = spoken(period.deadline, chronicle.zone)
        raise Refusal(f"Everyone has until {everyone}. Choose a later time.")
    if until > clock.now() + LONGEST_EXTENSION:
        raise Refusal("An extension can run for at most a year. Check the year.")


def _tell_terms(storyteller: Member, character: Character, text: str) -> None:
    tell_player(storyteller, character, text, storyteller.url("downtime") + as_query(character))
