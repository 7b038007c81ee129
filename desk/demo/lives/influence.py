"""One period played through to its reports, and the next half filed."""

from datetime import timedelta
from random import Random

from chronicle.models import Period
from chronicle.periods.reading import require_open
from desk.demo.lives import effects
from desk.demo.past import Troupe
from downtime.periods.services import close_period, open_period, release_period
from salon.actions import aiming, filing, ruling
from salon.actions.models import Action
from salon.actions.rules import Verb
from sheets.models import Character
from sheets.seats.reading import holders

PRINCE, KEEPER, MISTRESS = "Augusta Thorne", "Lucian Abernathy", "Philippa Coyle"
# An elder by name, or a player's character by her place in the cast.
Who = str | int
Move = tuple[Who, str, Verb, int, Who | None, str]

FIRST: tuple[Move, ...] = (
    (0, "Street", Verb.DEFEND, 1, None, "Her people sleep somewhere new each night."),
    (0, "Street", Verb.WATCH, 2, None, ""),
    (0, "Media", Verb.FAVOUR, 1, None, "What is the Courier holding back about the depot fire?"),
    (0, "Media", Verb.GROW, 1, None, ""),
    (1, "Street", Verb.ATTACK, 2, 0, "A word to the pawnbrokers that her credit is bad."),
    (1, "Police", Verb.GROW, 2, None, "The desk sergeant's mortgage."),
    (2, "Street", Verb.GROW, 1, None, ""),
    (3, "Street", Verb.CONCEAL, 2, None, ""),
    (3, "Street", Verb.GROW, 1, None, ""),
    (PRINCE, "Media", Verb.ATTACK, 1, 0, "To see what she does about it."),
    (KEEPER, "Occult", Verb.CONCEAL, 2, None, ""),
    (KEEPER, "Occult", Verb.GROW, 2, None, ""),
    (MISTRESS, "Transportation", Verb.GROW, 4, None, ""),
)
NEXT: tuple[Move, ...] = (
    (0, "Media", Verb.GROW, 1, None, ""),
    (1, "Street", Verb.ATTACK, 2, 0, "Again, and louder."),
    (1, "Police", Verb.FAVOUR, 2, None, "Who owns the grey van outside the chapel?"),
    (3, "Street", Verb.LEND, 2, 0, ""),
    (3, "Street", Verb.WATCH, 1, None, ""),
    (PRINCE, "Politics", Verb.WATCH, 3, None, ""),
    (MISTRESS, "Politics", Verb.GROW, 3, None, "A seat on the county roads board."),
)
ANSWER = (
    "The night editor has a photograph of two men carrying a long box out of the depot, ten "
    "minutes before the alarm. It will not run. She may have a print."
)


def play(troupe: Troupe, rng: Random) -> None:
    teller, period = troupe.storyteller, require_open(troupe.chronicle())
    filed = _file(troupe, period, FIRST)
    effects.answer_earlier(troupe, period)
    close_period(teller, period)
    for action in filed:
        if action.verb == Verb.FAVOUR:
            ruling.rule_on(teller, action, answer=ANSWER)
    release_period(teller, period)
    deadline = period.deadline + timedelta(days=7)
    _file(troupe, open_period(teller, "Before the Harpy's ball", deadline), NEXT)


def _file(troupe: Troupe, period: Period, moves: tuple[Move, ...]) -> list[Action]:
    filed, chronicle = [], troupe.chronicle()
    held = {(each.character_id, each.sphere) for each in holders(chronicle)}
    for who, sphere, verb, points, whom, words in moves:
        her, target = _cast(troupe, who), _cast(troupe, whom)
        if not her or (her.pk, sphere) not in held or (whom is not None and not target):
            continue
        if target and aiming.objection(chronicle, her, sphere, verb, target):
            continue
        plan = filing.Plan(sphere, verb, points, target, words=words)
        filed.append(filing.file(troupe.voice(her), her, period, plan))
    return filed


def _cast(troupe: Troupe, who: Who | None) -> Character | None:
    """Nobody, where the cast is too small to have her or she has left it."""
    if isinstance(who, str):
        return Character.rows_of(troupe.storyteller.chronicle_id).filter(name=who).first()
    if who is None or who >= len(troupe.players):
        return None
    her = troupe.nth(who)
    return None if her.is_gone else her
