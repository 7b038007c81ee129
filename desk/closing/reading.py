"""What is left to settle at the end of a game, within what the storyteller may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal

from django.db.models import Q, QuerySet

from chronicle.figures import counted, total
from chronicle.models import Line, Member
from chronicle.prepared import Rows
from chronicle.rulebooks.schema import Rulebook
from chronicle.templatetags.ledger import percent
from chronicle.written import planned_once, written_once
from desk.checks.rules import falls_in
from desk.closing.hall import Hall, Row
from desk.closing.rules import Limits
from desk.games.models import Attendance, Game
from salon.status.models import GAINS, LOSSES, Act, Lending, Loan
from salon.status.reading import acts
from sheets.beast import reading as beast
from sheets.beast.models import UNSETTLED, Peril, Stage, Trial
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for, limiting_traits
from sheets.characters.rules import willpower_max
from sheets.experience.cap import standing_awards
from sheets.models import Character, Trait
from sheets.rolls.reading import standings_of
from sheets.roster.naming import with_faces
from sheets.spent.reading import due_a_refresh
from sheets.vitals.services import blood_limit

NEVER = datetime(9000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Sin:
    trial: Trial
    # The test in words, or why she is spared it.
    terms: str
    thrown: bool
    spared: bool


def rows_for(storyteller: Member, game: Game) -> list[Row]:
    hall = Hall(storyteller, game)
    return hall.rows(hall.names)


def limits_of(book: Rulebook, rows: Sequence[Row]) -> dict[int, Limits]:
    """By the character's id."""
    cast = [row.character for row in rows]
    traits = limiting_traits(book, Trait.objects.filter(character__in=cast))
    return {
        her.pk: Limits(
            blood_limit(book, her, traits[her.pk]),
            willpower_max(book, traits[her.pk]),
            len(book.health),
            book.words,
        )
        for her in cast
    }


def _present(game_id: int) -> QuerySet[Attendance]:
    return Attendance.objects.filter(game_id=game_id, present=True)


def already_awarded(game: Game, character: Character) -> bool:
    """Whether she has XP for attending on this game's date, which no other game accounts for."""
    settled = Line.objects.filter(character_id=character.pk, subject=Attendance.subject)
    others = Attendance.objects.filter(character=character).exclude(game=game).values("pk")
    awards = standing_awards([character.pk]).filter(
        detail__category=game.chronicle.book.games.attendance_category
    )
    hers = awards.exclude(entry__in=settled.filter(subject_id__in=others).values("entry"))
    return any(
        falls_in(date.fromisoformat(day), game.played_on, game.ends - game.starts)
        for day in hers.values_list("detail__earned_on", flat=True)
    )


def usual_award(game: Game) -> Decimal:
    """Whoever is added late gets what the others did."""
    for first in _first_ending(game.pk):
        return Decimal(first["attendance"])
    return game.chronicle.book.games.attendance_xp


@planned_once
def _first_ending(game_id: int) -> Rows:
    ends = Line.objects.filter(subject=Game.subject, subject_id=game_id, field="closings")
    standing = ends.filter(entry__reversal=None, entry__reverses=None).order_by("pk")
    return standing.values_list("entry__detail", flat=True)[:1]


def earning_nothing(game: Game) -> list[str]:
    """Who was there with no character in play to earn, by the person's name."""
    return sorted(map(str, _idle(game.pk)))


@planned_once
def _idle(game_id: int) -> Rows:
    idle = Q(character=None) | Q(character__state__in=GONE, settled=False)
    return _present(game_id).filter(idle).select_related("member").only("guest", "member__name")


def sins_for(storyteller: Member) -> list[Sin]:
    chronicle, book = storyteller.chronicle, storyteller.chronicle.book
    trials = [each for each in _sins(chronicle.pk) if storyteller.oversees(each.character_id)]
    standings, found = standings_of(chronicle, [each.character for each in trials]), []
    for trial in trials:
        her = standings[trial.character_id]
        test, spared = beast.planned_test(book, her, trial), beast.spared_now(book, her, trial)
        plan, virtue = test.plan, her.called(test.virtue)
        if test.thrown:
            ties = "wins" if test.tie_passes else "loses"
            terms = f"{virtue} {total(plan.dice)} against {total(plan.difficulty)}: a tie {ties}."
        else:
            dice, odds = counted(plan.count, "die", "dice"), percent(plan.odds.success)
            terms = f"{virtue}: {dice} at difficulty {plan.target}, {odds} to hold."
        if trial.stage == Stage.LOST:
            terms = "She lost the throw, and may still retest."
        found.append(Sin(trial, spared or terms, test.thrown, bool(spared)))
    return found


@planned_once
def _sins(chronicle_id: int) -> Rows:
    waiting = beast.sins_waiting(chronicle_id).filter(character__withdrawn=False)
    return waiting.exclude(character__state__in=GONE)


def sins_settled(storyteller: Member, game: Game) -> list[Trial]:
    """Those that were tested or set aside during the game, or at its end."""
    return _settled(storyteller, *_span(game))


@written_once
def _settled(me: Member, since: datetime, until: datetime) -> Rows:
    lines = Line.objects.filter(chronicle_id=me.chronicle_id, kind="beast", field="stage")
    tonight = lines.filter(subject=Trial.subject, entry__at__gte=since, entry__at__lte=until)
    trials = beast.trials_for(me).filter(peril=Peril.SIN).exclude(stage__in=UNSETTLED)
    return with_faces(trials.filter(pk__in=tonight.values("subject_id")), "character").order_by(
        "pk"
    )


def status_tonight(storyteller: Member, game: Game) -> list[Act]:
    return _moved(storyteller, *_span(game))


@written_once
def _moved(me: Member, since: datetime, until: datetime) -> Rows:
    moved = acts(me.chronicle_id).filter(stands=True, deed__in=(*GAINS, *LOSSES))
    readable = me.sift(moved.filter(character__withdrawn=False))
    return readable.filter(at__gte=since, at__lte=until).order_by("pk")


def _span(game: Game) -> tuple[datetime, datetime]:
    """From the opening of the doors to the last time that Session's End was applied."""
    return game.opened_at or game.starts, game.ended_at or NEVER


def loans_out(storyteller: Member) -> list[Loan]:
    out = _loans(storyteller.chronicle_id)
    return [each for each in out if storyteller.oversees(each.character_id, each.lender_id)]


@planned_once
def _loans(chronicle_id: int) -> Rows:
    out = Loan.objects.filter(state=Lending.OUT, chronicle_id=chronicle_id)
    standing = out.filter(character__withdrawn=False, lender__withdrawn=False)
    return standing.select_related("character", "lender").order_by("pk")


def with_spent_traits(storyteller: Member) -> QuerySet[Character]:
    return due_a_refresh(storyteller.chronicle).filter(pk__in=characters_for(storyteller))
