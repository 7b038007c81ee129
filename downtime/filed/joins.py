"""Where this subject joins the acts and pages that span several."""

from chronicle import clock
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.prepared import ME, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from downtime.filed.display import ASKED
from downtime.filed.models import Extension, Filing, FilingStage, Message, Says
from downtime.filed.reading import filed_in, terms_of
from downtime.filed.services import take_wording
from sheets.characters.models import GONE
from sheets.models import Character
from sheets.rolls.models import Roll
from sheets.waiting import Waiting, when

MOST = 20


def leave_play(entry: OpenEntry, character: Character) -> None:
    """What she filed in a period that has closed was done before she left, and stands."""
    unplayed = entry.find(
        Filing,
        character=character,
        stage=FilingStage.FILED,
        period__stage=Stage.OPEN,
        period__deadline__gt=clock.now(),
    )
    for filing in unplayed:
        entry.set(filing, "stage", FilingStage.LAPSED.value)


def check_reversal(entry: OpenEntry) -> None:
    filings = entry.changed(Filing)
    rows: list[Filing | Extension] = [*filings, *entry.changed(Extension)]
    for row in rows:
        period = entry.load(row.period)
        if period.stage == Stage.RELEASED and not period.imported:
            raise Refusal(f"{period} has been released since. Reverse its release first.")
    imported = [filing.pk for filing in filings if entry.load(filing.period).imported]
    if imported and (said := Message.objects.filter(filing__in=imported).first()):
        raise Refusal(
            f"A question has been asked about an imported action in {said.filing.period}, "
            "and would be lost with it."
        )
    for filing in entry.changed(Filing, "stage"):
        if filing.stands:
            _check_restored(entry, filing)
    for filing in entry.changed(Filing, "edition"):
        take_wording(filing, filing.editions.get(number=filing.edition))
    for extension in entry.changed(Extension, "extra"):
        _check_room(entry.load(extension.period), extension.character)
    for period in entry.changed(Period, "stage"):
        if period.stage == Stage.CANCELLED and filed_in(period).exists():
            raise Refusal(f"Actions have been filed in {period}. Rename it, or move its deadline.")
    _call_again([roll.pk for roll in entry.changed(Roll) if not roll.outcome])


def _check_restored(entry: OpenEntry, filing: Filing) -> None:
    period, her = entry.load(filing.period), entry.load(filing.character)
    if period.stage == Stage.CANCELLED:
        raise Refusal(f"The opening of {period} was reversed, so nothing can be filed in it.")
    if her.is_gone:
        raise Refusal(f"{her} has left play since. Reverse that first.")
    if her not in entry.changed(Character, "state"):
        _check_room(period, her)


def _check_room(period: Period, her: Character) -> None:
    filed, allowed = filed_in(period).filter(character=her).count(), terms_of(period, her).allowance
    if filed > allowed:
        raise Refusal(
            f"{her} would have {filed} filed in {period}, and may file {allowed}. "
            "Withdraw one, or reverse its filing, first."
        )


def _call_again(reversed_rolls: list[int]) -> None:
    if not reversed_rolls:
        return
    for result in Message.objects.filter(roll__in=reversed_rolls).select_related("filing__period"):
        period = result.filing.period
        if period.stage == Stage.RELEASED:
            raise Refusal(f"That roll was for {period}. Reverse its release first.")
        Message.objects.filter(pk=result.call_id or 0).update(waiting=True)


@written_once
def _questions(member: Member) -> Rows:
    asked = Message.objects.filter(
        filing__character__player=member,
        filing__stage=FilingStage.FILED,
        filing__period__stage__in=(Stage.OPEN, Stage.CLOSED),
        kind__in=ASKED,
        waiting=True,
    ).exclude(filing__character__state__in=GONE)
    own = (field.name for field in Message._meta.concrete_fields)
    shown = (*own, "filing__character__name", "filing__period__name")
    return asked.select_related("filing__character", "filing__period").only(*shown)[:MOST]


@when(Message.objects.filter(filing__character__player=ME, kind__in=ASKED, waiting=True))
def waiting_for(member: Member) -> list[Waiting]:
    return [
        Waiting(
            f"Roll {each.pool}" if each.kind == Says.CALL else "Staff have a question",
            f"About {each.filing.character}'s action in {each.filing.period}",
            f"{member.url('filing', each.filing_id)}#talk",
        )
        for each in _questions(member)
    ]
