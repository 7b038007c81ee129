"""What a period's close, reopening and release do to influence actions."""

from dataclasses import dataclass
from hashlib import sha256

from django.urls import reverse

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry
from chronicle.models import Period
from chronicle.notices.services import Word, tell
from chronicle.periods.models import Stage
from chronicle.periods.reading import played_here
from chronicle.refusal import Refusal
from salon.actions import reading, working
from salon.actions.models import Allowance, Bank, Clue, Cover, Matter, Record, Report, Ruling
from salon.actions.sitting import Sitting
from salon.ledger.services import fall, rise
from sheets.characters.staff import flag_own
from sheets.seats.reading import holders, in_use, levels
from sheets.seats.rules import spheres


@dataclass(frozen=True)
class Summary:
    """For staff only."""

    actions: int
    characters: int
    # What stands in the way of the release, each a sentence.
    blockers: tuple[str, ...]
    # The review page, or nothing where influence is off.
    url: str
    # Changes whenever the outcome does, so that a release can be held to what was previewed.
    seal: str = ""
    falls: int = 0
    rises: int = 0


def close(entry: OpenEntry, period: Period) -> None:
    """Fix everyone's points, so that a level paid for before the release adds none."""
    Allowance.objects.filter(period=period).delete()
    Allowance.objects.bulk_create(
        Allowance(
            period=period, character_id=each.character_id, sphere=each.sphere, level=each.paid
        )
        for each in holders(entry.chronicle)
        if each.paid
    )


def reopen(entry: OpenEntry, period: Period) -> None:
    """Drop what was decided about an outcome that may now change. Words for players are kept."""
    for ruling in reading.rulings_in(period).exclude(matter__in=(Matter.ANSWER, Matter.NOTE)):
        entry.set(ruling, "stands", False)


def summary(period: Period) -> Summary:
    chronicle = period.chronicle
    if not in_use(chronicle):
        return Summary(0, 0, (), "")
    sitting = Sitting(chronicle, period, including=())
    counts = len(sitting.deeds), len({deed.actor for deed in sitting.deeds})
    url = reverse("influence_review", args=[chronicle.slug, period.pk])
    if period.stage == Stage.RELEASED:
        record = Record.objects.filter(period=period).first()
        rows = [row for sphere in (record.spheres if record else ()) for row in sphere["busy"]]
        falls, rises = (sum(row[key] is not None for row in rows) for key in ("fell_to", "rose_to"))
        return Summary(*counts, (), url, falls=falls, rises=rises)
    outcome = sitting.outcome
    # A bystander's report follows from her levels alone. An open period cannot be released.
    everyone = levels(chronicle.pk) if period.stage == Stage.CLOSED else ()
    sealed = outcome, sitting.words, everyone, spheres(chronicle.book)
    seal = sha256(repr(sealed).encode()).hexdigest()
    return Summary(*counts, blockers(sitting), url, seal, len(outcome.falls), len(outcome.rises))


def lacking(sitting: Sitting, answers: int) -> str:
    noun = "influence action" if sitting.chronicle.book.influence.by_hand else "favour"
    return f"{counted(answers, noun)} {'has' if answers == 1 else 'have'} no answer."


def blockers(sitting: Sitting) -> tuple[str, ...]:
    found = [lacking(sitting, len(sitting.unanswered))] if sitting.unanswered else []
    return *found, *(
        f"{len(each.rivals)} holders have earned {each.sphere} {each.level}, which has "
        f"{counted(each.free, 'free seat')}. Choose between them."
        for each in sitting.undecided
    )


def release(entry: OpenEntry, period: Period) -> None:
    """Apply the outcome and send the reports, or refuse with what still blocks it."""
    if not in_use(entry.chronicle):
        return
    sitting = Sitting(entry.chronicle, period)
    if found := blockers(sitting):
        raise Refusal(f"{' '.join(found)} Settle that in the review of influence actions.")
    # Each period starts from the banks and covers that the one before it left.
    if previous := played_here(entry.chronicle).filter(pk__lt=period.pk).last():
        if previous.stage != Stage.RELEASED:
            raise Refusal(f"{previous} comes first, and has not been released.")
        entry.rely_on_value(previous, "stage")
    entry.rely_on_births(Ruling, [each.pk for each in sitting.rulings])
    Record.objects.update_or_create(period=period, defaults={"spheres": working.spheres(sitting)})
    _move_levels(entry, sitting)
    _carry_banks(entry, sitting)
    entry.create_all(
        [
            Cover(period=period, character_id=pk, sphere=sphere, points=standing.conceal)
            for (pk, sphere), standing in sitting.outcome.standings.items()
            if standing.conceal
        ]
    )
    _send_reports(entry, sitting, period)


def _move_levels(entry: OpenEntry, sitting: Sitting) -> None:
    outcome, cast = sitting.outcome, sitting.cast
    forced = {(r.character_id, r.sphere) for r in sitting.rulings if r.matter == Matter.MOVE}
    for pk, sphere in outcome.falls:
        fall(entry, cast[pk], sphere)
    for pk, sphere in outcome.rises:
        rise(entry, cast[pk], sphere, override=(pk, sphere) in forced)
    flag_own(entry, [cast[pk] for pk, _ in (*outcome.falls, *outcome.rises)])
    if entry.record.override and not entry.record.reason:
        # Every player with a report reads this, so the ruling keeps the reason itself.
        entry.record.reason = "The storytellers amended the outcome."


def _carry_banks(entry: OpenEntry, sitting: Sitting) -> None:
    banks = {(b.character_id, b.sphere): b for b in Bank.objects.filter(chronicle=entry.chronicle)}
    standings = sitting.outcome.standings
    new = {
        place: Bank(character_id=place[0], sphere=place[1])
        for place, each in standings.items()
        if place not in banks and (each.grown or each.attacked)
    }
    with entry.routine():
        entry.create_all(list(new.values()))
    with entry.together():
        for place, bank in (banks | new).items():
            if standing := standings.get(place):
                for field in Bank.tracked:
                    entry.set(bank, field, getattr(standing, field))


def _send_reports(entry: OpenEntry, sitting: Sitting, period: Period) -> None:
    told = {
        pk: lines for pk, lines in sitting.reports.items() if lines or sitting.cast[pk].player_id
    }
    reports = [
        Report(period=period, character=sitting.cast[pk], lines=[line.stored() for line in lines])
        for pk, lines in told.items()
    ]
    with entry.routine():
        entry.create_all(reports)
    Clue.objects.bulk_create(
        Clue(
            report=report,
            line=number,
            sphere=line.sphere,
            actor_id=line.truth.actor,
            conceal=line.truth.conceal,
            solves_id=line.truth.solves,
        )
        for report in reports
        for number, line in enumerate(told[report.character_id])
        if line.truth
    )
    tell(
        Word(
            report.character.player_id,
            f"{report.character}'s influence report for {period} is ready.",
            reverse("influence_report", args=[entry.chronicle.slug, report.pk]),
        )
        for report in reports
        if report.character.player_id
    )
