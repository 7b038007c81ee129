"""What storytellers decide between the close and the release. Players see none of it yet."""

from collections.abc import Collection
from dataclasses import dataclass

from chronicle.figures import counted, listed
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.members.reading import colleagues_of
from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.refusal import Refusal
from salon.actions import reading
from salon.actions.models import Action, Matter, Ruling
from salon.actions.resolution import Move
from salon.actions.rules import Verb
from salon.actions.sitting import Sitting
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.purchases.requests import NOT_HER_OWN, check_storyteller

AMENDMENTS = (Matter.POINTS, Matter.MOVE, Matter.GROWN, Matter.ATTACKED)
MOVES = {Move.FALLS: "falls", Move.HOLDS: "neither rises nor falls", Move.RISES: "rises"}


@dataclass(frozen=True)
class Amendment:
    """None leaves a matter to the rules."""

    move: Move | None = None
    grown: int | None = None
    attacked: int | None = None
    note: str = ""


def rule_on(
    storyteller: Member,
    action: Action,
    *,
    answer: str = "",
    points: int | None = None,
    reason: str = "",
    seen: Collection[int] | None = None,
) -> None:
    """Answer an action in words, or say how many points it counts as. A blank takes one back."""
    title = "Ruled on an influence action"
    with open_entry(storyteller, "influence.rule", title, reason=reason) as entry:
        action = entry.load(action)
        period = _unreleased(entry, action.period)
        _check_ruler(entry, storyteller, period, entry.load(action.character))
        if not action.points:
            raise Refusal("That action has been edited or withdrawn since. Go back to the review.")
        if points is not None:
            _closed(period)
        on = Ruling(period=period, character=action.character, sphere=action.sphere, action=action)
        _unchanged(on, seen)
        unit = "level " if action.verb == Verb.FAVOUR else ""
        counts = f"counts as {unit}{points}" if points else "is struck out"
        _decide(entry, on, Matter.ANSWER, f"{action} answered", words=answer)
        _decide(entry, on, Matter.POINTS, f"{action} {counts}", number=points)


def amend(
    storyteller: Member,
    period: Period,
    character: Character,
    sphere: str,
    amendment: Amendment,
    *,
    reason: str = "",
    seen: Collection[int] | None = None,
) -> None:
    title = "Amended an influence outcome"
    with open_entry(storyteller, "influence.amend", title, reason=reason) as entry:
        period, character = _closed(_unreleased(entry, period)), entry.load(character)
        _check_ruler(entry, storyteller, period, character)
        stake = Sitting(entry.chronicle, period).stakes.get((character.pk, sphere))
        if not (stake and stake.reach):
            raise Refusal(f"{character} holds nothing in {sphere}.")
        on = Ruling(period=period, character=character, sphere=sphere)
        _unchanged(on, seen)
        move, grown, attacked = amendment.move, amendment.grown, amendment.attacked
        moved = f"In {sphere} she {MOVES[move or Move.HOLDS]}"
        _decide(entry, on, Matter.MOVE, moved, number=None if move is None else move.value)
        _decide(entry, on, Matter.GROWN, f"Grow bank in {sphere} ends at {grown}", number=grown)
        ends = f"Attack bank in {sphere} ends at {attacked}"
        _decide(entry, on, Matter.ATTACKED, ends, number=attacked)
        _decide(entry, on, Matter.NOTE, f"A note for her report on {sphere}", words=amendment.note)


def choose(
    storyteller: Member,
    period: Period,
    sphere: str,
    level: int,
    chosen: Collection[int],
    *,
    seen: Collection[int] | None = None,
) -> None:
    """Give the free seats of a contested level to some of those who earned it.

    `seen` are those whom her form showed as chosen.
    """
    title = f"Chose who earns {sphere} {level}"
    with open_entry(storyteller, "influence.choose", title) as entry:
        check_storyteller(storyteller)
        period = _closed(_unreleased(entry, period))
        contests = Sitting(entry.chronicle, period).outcome.contests
        contest = next((c for c in contests if (c.sphere, c.level) == (sphere, level)), None)
        if not contest or not set(chosen) <= set(contest.rivals):
            raise Refusal("That contest has changed. Look at the outcome again.")
        if seen is not None and set(contest.chosen) not in (set(seen), set(chosen)):
            names = [each.name for each in entry.load_all(Character, contest.chosen)]
            raise Refusal(
                f"That choice has just changed, to {listed(names) or 'nobody'}. "
                "Yours was not saved. Choose again to replace it."
            )
        if len(set(chosen)) != contest.free:
            seats = counted(contest.free, "free seat")
            raise Refusal(f"{sphere} {level} has {seats}, so choose {contest.free}.")
        for rival in entry.load_all(Character, contest.rivals):
            _check_ruler(entry, storyteller, period, rival)
            on = Ruling(period=period, character=rival, sphere=sphere)
            number = level if rival.pk in chosen else None
            _decide(entry, on, Matter.SEAT, f"Chosen for {sphere} {level}", number=number)


def _check_ruler(entry: OpenEntry, storyteller: Member, period: Period, her: Character) -> None:
    """Her own character is left to a colleague, if there is one who may open this review."""
    check_storyteller(storyteller)
    if her.player_id == storyteller.pk:
        colleagues = colleagues_of(storyteller, her.pk)
        if not all(reading.hidden_part_in(each, period) for each in colleagues):
            raise Refusal(NOT_HER_OWN)
    flag_own(entry, [her])


def _unreleased(entry: OpenEntry, period: Period) -> Period:
    period = entry.load(period)
    if period.stage not in (Stage.OPEN, Stage.CLOSED):
        raise Refusal(f"{period} is {period.stage}, so its outcome can no longer be changed.")
    return period


def _closed(period: Period) -> Period:
    if period.stage == Stage.OPEN:
        raise Refusal(f"{period} is still open, so its outcome may change. Close it first.")
    return period


def _unchanged(on: Ruling, seen: Collection[int] | None) -> None:
    """`seen` are the rulings that her form was drawn from."""
    now = reading.rulings_on(on.period, on.character, on.sphere, on.action)
    if seen is not None and set(seen) != {each.pk for each in now}:
        raise Refusal(
            "This has just been ruled on. Read that ruling, then save again to replace it."
        )


def _decide(
    entry: OpenEntry,
    on: Ruling,
    matter: Matter,
    gist: str,
    *,
    number: int | None = None,
    words: str = "",
) -> None:
    standing = reading.rulings_on(on.period, on.character, on.sphere, on.action)
    earlier, words = list(standing.filter(matter=matter)), words.strip()
    if [(each.number, each.words) for each in earlier] == [(number, words)]:
        return
    for each in earlier:
        entry.set(each, "stands", False)
    if number is None and not words:
        return
    # Where staff judge by hand, moving levels and banks is the rule and no departure from it.
    if matter in AMENDMENTS and not entry.chronicle.book.influence.by_hand:
        if not entry.record.reason.strip():
            raise Refusal("An amendment overrides the rules, so it needs a reason.")
        entry.depart_from([f"{gist}."])
    said = {"number": number, "words": words, "gist": gist, "reason": entry.record.reason}
    where = {"period": on.period, "character": on.character, "sphere": on.sphere}
    entry.create(Ruling(action=on.action, matter=matter.value, **where, **said))
