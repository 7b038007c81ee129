"""The demo's open period, with its filed actions, on its way to release."""

from collections.abc import Iterator
from decimal import Decimal

from benchmarks.pages import Page
from benchmarks.scenes.stage import Stage, page
from chronicle.periods.reading import latest, require_open
from downtime.effects.models import Effect, Sort
from downtime.effects.services import attach, overrule
from downtime.filed import talk
from downtime.filed.reading import filed_in
from downtime.periods.services import close_period, release_period
from downtime.queue.services import Basis, answer
from salon.actions import reading as influence
from salon.actions.rules import Verb
from salon.actions.ruling import rule_on
from sheets.purse.services import spend

ANSWER = "Nobody comes on the first two nights. On the third, a grey van stops across the street."
# One answer in this many carries an award of XP.
ANSWERS_TO_AN_EFFECT = 10
STATE = "closed and answered"


def open_queue(stage: Stage) -> Iterator[Page]:
    filing = filed_in(require_open(stage.chronicle)).filter(character=stage.hers).earliest("pk")
    for route in ("assign_action", "ask_about_action", "call_action_roll"):
        yield page(stage.storyteller, route, filing.pk)


def closed(stage: Stage) -> Iterator[Page]:
    teller, period = stage.storyteller, require_open(stage.chronicle)
    for fine in Effect.objects.filter(filing__period=period, cents__lt=0):
        overrule(teller, fine, "She owes it")
    close_period(teller, period)
    for action in influence.filed_in(period).filter(verb=Verb.FAVOUR):
        rule_on(teller, action, answer=ANSWER)
    filings = list(filed_in(period).filter(ready=False))
    for filing in filings:
        answer(teller, filing, ANSWER, ready=True, basis=Basis.of(filing))
    for filing in filings[::ANSWERS_TO_AN_EFFECT]:
        attach(teller, filing, Effect(sort=Sort.XP, xp=Decimal(1)), override="She earned it")
    yield page(teller, "release_period", period.pk, state=STATE)
    yield page(teller, "action_queue", state=STATE)
    yield page(teller, "influence_review", period.pk, state=STATE)
    yield page(teller, "reopen_period", period.pk)
    action = influence.filed_in(period).earliest("pk")
    yield page(teller, "amend_influence", period.pk, action.character_id, sphere=action.sphere)


def fined(stage: Stage) -> Iterator[Page]:
    """A fine that she could pay when it was attached, and now cannot."""
    teller, her = stage.storyteller, stage.hers
    filing = filed_in(require_open(stage.chronicle)).filter(character=her).earliest("pk")
    fine = attach(teller, filing, Effect(sort=Sort.MONEY, cents=-1_00), override="She owes it")
    if her.purse > 0:
        spend(teller, her, her.purse, reason="The wrecked van")
    yield page(teller, "override_effect", fine.pk)


def released(stage: Stage) -> Iterator[Page]:
    teller, period = stage.storyteller, latest(stage.chronicle)
    assert period
    release_period(teller, period)
    filing = filed_in(period).filter(character=stage.hers).earliest("pk")
    talk.follow_up(stage.player, filing, "Did she see the driver?")
    yield page(teller, "answer_follow_up", filing.pk)
    yield page(teller, "release_period", period.pk, state="released")
