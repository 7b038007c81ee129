"""Session's End: rehearsed for the preview, then applied once."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from django.db import transaction

from chronicle import clock
from chronicle.dice import source
from chronicle.dice.throws import Throw
from chronicle.figures import plain
from chronicle.journal.writing import lock, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.closing import reading, rules
from desk.closing.hall import Row
from desk.closing.reading import Sin
from desk.games.models import Attendance, Game, Stage
from desk.games.planning import follow_stage
from salon.status import rulings, temporary
from salon.status.recording import WAY_ROUND, Right
from salon.status.rules import ACKNOWLEDGED
from sheets.beast import trials
from sheets.characters.staff import flag_own, tell_player
from sheets.experience import cap
from sheets.experience.services import award_xp
from sheets.models import Character
from sheets.purchases.requests import check_storyteller
from sheets.rolls.casting import Hand
from sheets.spent.refreshing import refresh

LEAVE, TEST, CALL, ACCEPT = "leave", "test", "call", "accept"
SIN_MOVES = {
    TEST: "It will be tested",
    CALL: "She will be called to test on her phone",
    ACCEPT: "She accepts the loss",
    Throw.WIN: "She won a real throw",
    Throw.TIE: "She tied a real throw",
    Throw.LOSS: "She lost a real throw",
}
OVERTAKEN = (
    "Session's End has been applied since this page was drawn, so nothing was added. "
    "What you typed is still here: preview it again to make it a late addition."
)


@dataclass(frozen=True)
class Paper:
    """What came back for one character. A figure that is left out stays as it is."""

    figures: dict[str, int] = field(default_factory=dict)
    extra: Decimal = Decimal(0)
    why: str = ""


@dataclass(frozen=True)
class Grant:
    to: Character
    name: str
    ruling: rulings.Ruling


@dataclass(frozen=True)
class Terms:
    # How often it had been applied when she began.
    closings: int
    attendance: Decimal
    # By the character's id, and by the sin's.
    papers: Mapping[int, Paper] = field(default_factory=dict)
    sins: Mapping[int, str] = field(default_factory=dict)
    category: str = "Roleplay"
    grants: Sequence[Grant] = ()
    return_loans: bool = True
    restore_traits: bool = True


class Outcome:
    """What happens to whom, in words."""

    def __init__(self) -> None:
        self._said: dict[Character, list[str]] = defaultdict(list)
        self.xp = Decimal(0)

    def add(self, character: Character, what: str) -> None:
        self._said[character].append(what)

    @property
    def said(self) -> list[tuple[Character, list[str]]]:
        return sorted(self._said.items(), key=lambda each: (each[0].name.casefold(), each[0].pk))

    @property
    def digest(self) -> str:
        return hashlib.sha256(
            repr([(her.pk, what) for her, what in self.said]).encode()
        ).hexdigest()


def rehearse(storyteller: Member, game: Game, terms: Terms) -> Outcome:
    """The real thing, rolled back. No dice are cast, so a preview cannot be tried for luck."""
    with transaction.atomic():
        outcome, _ = _settle(storyteller, game, terms)
        _close(storyteller, game, terms)
        transaction.set_rollback(True)
    return outcome


@transaction.atomic
def end_session(
    storyteller: Member,
    game: Game,
    terms: Terms,
    *,
    shown: str | None = None,
    hand: Hand | None = None,
) -> Outcome:
    """`shown` is the digest of the preview. Each award is its own entry, to be reversed alone."""
    outcome, sins = _settle(storyteller, game, terms)
    if shown not in (None, outcome.digest):
        raise Refusal("Nothing was applied: something has changed since that preview. Look again.")
    for sin in sins:
        _test(storyteller, sin, terms.sins[sin.trial.pk], hand or Hand())
    _close(storyteller, game, terms)
    return outcome


def _settle(storyteller: Member, game: Game, terms: Terms) -> tuple[Outcome, list[Sin]]:
    """Everything that takes no dice. Returns with it the sins that are still to be tested."""
    check_storyteller(storyteller)
    storyteller.chronicle = lock(storyteller.chronicle_id)
    game = Game.rows_of(storyteller.chronicle_id).select_related("chronicle").get(pk=game.pk)
    if not game.has_begun:
        raise Refusal(f"The doors of {game} are not open, so it has no end.")
    if game.closings != terms.closings:
        raise Refusal(OVERTAKEN)
    outcome, rows = Outcome(), reading.rows_for(storyteller, game)
    _take_back_paper(storyteller, game, rows, terms.papers, outcome)
    if storyteller.chronicle.book.karma.uses_xp:
        for row in rows:
            _award(storyteller, game, row, terms, outcome)
    elif game.stage == Stage.OPEN:
        _count_in(storyteller, game, rows)
    for grant in terms.grants:
        _grant(storyteller, grant, outcome)
    if terms.return_loans:
        _return_loans(storyteller, game, outcome)
    if terms.restore_traits:
        with open_entry(storyteller, "spent.refresh", "Refreshed spent Traits") as entry:
            for character in refresh(entry, storyteller, reading.with_spent_traits(storyteller)):
                outcome.add(character, "Spent Traits restored")
    sins = [s for s in reading.sins_for(storyteller) if terms.sins.get(s.trial.pk) in SIN_MOVES]
    for sin in sins:
        move = SIN_MOVES[terms.sins[sin.trial.pk]]
        outcome.add(sin.trial.character, f"{sin.trial}. {move}. {sin.terms}")
    if game.stage == Stage.ENDED and not outcome.said:
        raise Refusal("The session has ended, and there is nothing here to add.")
    return outcome, sins


def _take_back_paper(
    storyteller: Member,
    game: Game,
    rows: Sequence[Row],
    papers: Mapping[int, Paper],
    outcome: Outcome,
) -> None:
    title = "Took back what was kept on paper"
    book = storyteller.chronicle.book
    limits = reading.limits_of(book, rows)
    with open_entry(storyteller, "game.paper", title, reason=game.title) as entry:
        for row in rows:
            written, now = papers.get(row.character.pk, Paper()).figures, row.figures
            for fault in rules.faults(limits[row.character.pk], now, written).values():
                raise Refusal(f"{row.character}: {fault}")
            changed = {name: new for name, new in written.items() if new != now[name]}
            if not changed:
                continue
            character = entry.load(row.character)
            for name, new in changed.items():
                entry.set(character, name, new)
            said = ", ".join(f"{rules.FIGURES[k]} {now[k]} → {new}" for k, new in changed.items())
            said = book.words.put(said)
            outcome.add(character, said)
            flag_own(entry, [character])
            tell_player(storyteller, character, f"{character}, from paper: {said}.")


def _award(storyteller: Member, game: Game, row: Row, terms: Terms, outcome: Outcome) -> None:
    her, book = row.character, storyteller.chronicle.book

    def give(amount: Decimal, category: str, reason: str) -> None:
        most, day, room = book.advancement.monthly_cap, game.played_on, None
        if most is not None:
            room = cap.room(most, cap.earned_by_month([her.pk], since=day), her.pk, day)
        if share := rules.share(amount, room):
            award_xp(storyteller, [her], share, category=category, earned_on=day, reason=reason)
        trimmed = f", not {plain(amount)}: the monthly cap" if share < amount else ""
        outcome.add(her, f"{plain(share)} XP for {category}{trimmed}")
        outcome.xp += share

    if row.owed:
        # In one entry, so that reversing the award leaves her owed again.
        with open_entry(storyteller, cap.AWARD, "", reason=game.title) as entry:
            before = outcome.xp
            if reading.already_awarded(game, her):
                outcome.add(her, "No XP for attending: she already has it for that date")
            else:
                give(terms.attendance, book.games.attendance_category, game.title)
            entry.record.title = f"Awarded {plain(outcome.xp - before)} XP"
            (attendance,) = entry.load_all(Attendance, [row.owed])
            attendance.game = game
            entry.set(attendance, "settled", True)
            entry.rely_on_births(Attendance, [attendance.pk])
    paper = terms.papers.get(her.pk, Paper())
    if not paper.extra:
        return
    reason = f"{game}: {paper.why}" if paper.why else game.title
    same = {"detail__category": terms.category, "detail__earned_on": game.played_on.isoformat()}
    if cap.standing_awards([her.pk]).filter(entry__reason=reason, **same).exists():
        raise Refusal(
            f"{her} has already had {terms.category} XP for this game, for the same reason. "
            "Clear her extra XP, or say how this award differs."
        )
    give(paper.extra, terms.category, reason)


def _count_in(storyteller: Member, game: Game, rows: Iterable[Row]) -> None:
    """Settled with no award, so that nobody is owed for this game if XP comes back."""
    with open_entry(storyteller, "game.attended", "Attended a game", reason=game.title) as entry:
        came = entry.load_all(Attendance, [row.owed for row in rows if row.owed])
        with entry.routine():
            for attendance in came:
                attendance.game = game
                entry.set(attendance, "settled", True)
        entry.rely_on_births(Attendance, [each.pk for each in came])


def _grant(storyteller: Member, grant: Grant, outcome: Outcome) -> None:
    try:
        if grant.name.casefold() == ACKNOWLEDGED.casefold():
            honour = rulings.acknowledge(storyteller, grant.to, grant.ruling)
        else:
            honour = rulings.grant(storyteller, grant.to, grant.ruling, name=grant.name)
    except Refusal as refusal:
        why = str(refusal).replace(WAY_ROUND, " To override that, use her Status page.")
        raise Refusal(f"Status for {grant.to}: {why}") from None
    outcome.add(grant.to, f"Gains {honour}, {honour.told}")


def _return_loans(storyteller: Member, game: Game, outcome: Outcome) -> None:
    title, right = "Returned lent Status", Right(why="The session ended.")
    with open_entry(storyteller, "game.loans", title, reason=game.title) as entry:
        for loan in reading.loans_out(storyteller):
            temporary.recall(entry, loan, right)
            outcome.add(loan.character, f"Returns {loan.name} to {loan.lender}")


def _test(storyteller: Member, sin: Sin, move: str, hand: Hand) -> None:
    try:
        if move == CALL:
            trials.call_for(storyteller, sin.trial)
        elif move == ACCEPT:
            trials.give_in(storyteller, sin.trial)
        elif move != TEST:
            trials.make_test(storyteller, sin.trial, Hand(real_throw=Throw(move)))
        elif sin.thrown:
            thrown = Hand(sign=hand.sign or source.throw(), opponent=hand.opponent)
            trials.make_test(storyteller, sin.trial, thrown)
        else:
            trials.make_test(storyteller, sin.trial, Hand(dice=hand.dice))
    except Refusal as refusal:
        raise Refusal(
            f"Nothing was applied. {sin.trial.character}, {sin.trial}: {refusal}"
        ) from None


def _close(storyteller: Member, game: Game, terms: Terms) -> None:
    with open_entry(storyteller, "game.end", "Ended the session") as entry:
        game = entry.load(game)
        if game.stage == Stage.ENDED:
            entry.record.title = "Added to Session's End"
        entry.set(game, "stage", Stage.ENDED.value)
        entry.set(game, "ended_at", clock.now())
        entry.add(game, "closings", 1)
        entry.record.detail["attendance"] = str(terms.attendance)
        follow_stage(storyteller, game)
