"""What is left to settle at the end of a game, within what the storyteller may see."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Q, QuerySet

from chronicle.figures import counted, total
from chronicle.models import Line, Member
from chronicle.templatetags.ledger import percent
from desk.checks.rules import falls_in
from desk.closing.rules import FIGURES, Limits
from desk.games.models import Attendance, Game
from desk.games.reading import owed_xp, present_at
from salon.status.models import GAINS, LOSSES, Lending, Loan
from salon.status.reading import acts
from sheets.beast import reading as beast
from sheets.beast.models import UNSETTLED, Peril, Stage, Trial
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.characters.rules import WILLPOWER
from sheets.experience.cap import standing_awards
from sheets.models import Character, Trait
from sheets.rolls.reading import standings_of
from sheets.spent.reading import due_a_refresh
from sheets.vitals.services import blood_limit


@dataclass(frozen=True)
class Row:
    character: Character
    limits: Limits
    # Her check-in, if she is the one who earns and has not yet done so.
    owed: Attendance | None
    note: str

    @property
    def figures(self) -> dict[str, int]:
        return {name: getattr(self.character, name) for name in FIGURES}


@dataclass(frozen=True)
class Sin:
    trial: Trial
    # The test in words, or why she is spared it.
    terms: str
    thrown: bool
    spared: bool


def rows_for(storyteller: Member, game: Game) -> list[Row]:
    """Everyone who was played. A player's other characters may have walked on too."""
    book, here = storyteller.chronicle.book, present_at(game)
    came = {each.character_id: each for each in here}
    owed = {each.character_id: each for each in owed_xp(game.chronicle_id).filter(game=game)}
    played = Q(pk__in=here.values("character")) | Q(player__in=here.values("member"))
    found = characters_for(storyteller).filter(played).exclude(state__in=GONE)
    rated = Trait.objects.filter(character__in=found, group=WILLPOWER[0], name=WILLPOWER[1])
    willpower = defaultdict(int, rated.values_list("character_id", "rating"))
    return [
        Row(
            each,
            Limits(blood_limit(book, each), willpower[each.pk], len(book.health)),
            owed.get(each.pk),
            _note(each, came.get(each.pk)),
        )
        for each in found.select_related("player").order_by("name", "pk")
    ]


def _note(character: Character, came: Attendance | None) -> str:
    if character.visiting:
        return "visiting: no XP"
    if not came:
        return "another of hers earns"
    return "has had her attendance XP" if came.settled else ""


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
    ends = Line.objects.filter(subject=Game.subject, subject_id=game.pk, field="closings")
    standing = ends.filter(entry__reversal=None, entry__reverses=None).order_by("pk")
    first = standing.values_list("entry__detail", flat=True).first()
    return Decimal(first["attendance"]) if first else game.chronicle.book.games.attendance_xp


def left_for_others(storyteller: Member, game: Game) -> int:
    owed = owed_xp(game.chronicle_id).filter(game=game)
    return owed.exclude(character__in=characters_for(storyteller)).count()


def earning_nothing(game: Game) -> list[str]:
    """Who was there with no character in play to earn, by the person's name."""
    idle = Q(character=None) | Q(character__state__in=GONE, settled=False)
    return sorted(map(str, present_at(game).filter(idle).select_related("member")))


def sins_for(storyteller: Member) -> list[Sin]:
    chronicle, book = storyteller.chronicle, storyteller.chronicle.book
    readable = characters_for(storyteller).exclude(state__in=GONE)
    trials = list(beast.sins_waiting(chronicle.pk).filter(character__in=readable))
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


def sins_settled(storyteller: Member, game: Game) -> QuerySet[Trial]:
    """Those that were tested or set aside during the game, or at its end."""
    lines = Line.objects.filter(chronicle_id=game.chronicle_id, kind="beast", field="stage")
    tonight = lines.filter(subject=Trial.subject, **_during(game, "entry__at"))
    trials = beast.trials_for(storyteller).filter(peril=Peril.SIN).exclude(stage__in=UNSETTLED)
    return trials.filter(pk__in=tonight.values("subject_id")).order_by("pk")


def status_tonight(storyteller: Member, game: Game) -> QuerySet[Any]:
    moved = acts(game.chronicle_id).filter(stands=True, deed__in=(*GAINS, *LOSSES))
    readable = moved.filter(character__in=characters_for(storyteller))
    return readable.filter(**_during(game, "at")).order_by("pk")


def _during(game: Game, field: str) -> dict[str, Any]:
    """From the opening of the doors to the last time that Session's End was applied."""
    until = {f"{field}__lte": game.ended_at} if game.ended_at else {}
    return {f"{field}__gte": game.opened_at or game.starts} | until


def loans_out(storyteller: Member) -> QuerySet[Loan]:
    readable = characters_for(storyteller)
    out = Loan.objects.filter(state=Lending.OUT, character__in=readable, lender__in=readable)
    return out.select_related("character", "lender").order_by("pk")


def with_spent_traits(storyteller: Member) -> QuerySet[Character]:
    return due_a_refresh(storyteller.chronicle).filter(pk__in=characters_for(storyteller))
