"""The soak's checks, shown each thing that they are there to catch."""

import secrets
from dataclasses import replace
from datetime import date

import pytest

from benchmarks.soak import checks
from benchmarks.soak.record import Act, Kind, Outcome
from chronicle.journal import keys
from downtime.night import services
from sheets.models import Character
from tests.support.fights import Ring

FIRST, SECOND = (date(1994, 3, 1), "storyteller"), (date(1994, 3, 2), "storyteller")


def done(member, kind, mark, act):
    key = secrets.token_hex(16)
    row = keys.once(member, key, "", lambda: getattr(act(), "pk", 0))
    return Act(kind, member.pk, key, mark, Outcome.ACKNOWLEDGED, row or None)


@pytest.fixture
def a_round(game):
    ada, site = game.character(traits={"Charisma": 5}), game.town()[0]
    mark = (ada.pk, site.pk)
    return lambda: done(game.player, Kind.ROUND, mark, lambda: game.roll(ada, site, [8]))


def wrong(acts):
    return [each.partition(":")[0] for each in checks.each_once(acts)]


def test_acts_that_each_have_a_row_pass(a_round):
    assert wrong([a_round(), a_round()]) == []


def test_an_acknowledged_act_with_no_row_is_lost(a_round):
    kept = a_round()

    assert wrong([kept, replace(kept, key="lost", row=kept.row + 1)]) == ["Lost"]


def test_two_acts_cannot_share_a_row(a_round):
    kept = a_round()

    assert wrong([kept, kept]) == ["Lost"]


def test_an_act_done_twice_is_doubled_whether_or_not_it_was_answered(a_round):
    first, _ = a_round(), a_round()
    unanswered = replace(first, outcome=Outcome.UNANSWERED, row=None)

    assert wrong([first]) == wrong([unanswered]) == ["Doubled, or never asked for"]


def test_an_unanswered_act_may_be_there_once_or_not_at_all(a_round):
    arrived = replace(a_round(), outcome=Outcome.UNANSWERED, row=None)

    assert wrong([arrived, replace(arrived, key="neverarrived")]) == []


def test_a_refusal_must_leave_nothing(a_round):
    refused = replace(a_round(), outcome=Outcome.REFUSED, row=None)

    assert wrong([refused]) == ["Refused, yet its key is spent", "Doubled, or never asked for"]


def test_a_loss_and_a_repeat_do_not_cancel_out(game):
    ring = Ring(game)
    tap = done(game.narrator, Kind.TAP, (ring.pk, 0, "Remark"), lambda: ring.do("Remark", text="A"))
    ring.do("Remark", text="A")
    scene = done(game.narrator, Kind.SCENE, (ring.fight.name,), lambda: ring.fight)
    lost = replace(tap, key="lost", mark=(ring.pk, 1, "End"))

    assert wrong([scene, tap, lost]) == ["Lost", "Doubled, or never asked for"]


def test_a_missing_card_and_one_that_is_not_owed_are_found(game, monkeypatch):
    ada, bea = game.character(), game.character("Bea", player=game.member("second"))
    game.turn()
    assert list(checks.each_night([FIRST], {ada.pk, bea.pk})) == []
    reckon = services.reckon
    monkeypatch.setattr(services, "reckon", lambda *args, **more: reckon(*args, **more)[:1])
    game.turn()

    assert list(checks.each_night([FIRST, SECOND], {ada.pk, bea.pk})) == [
        f"Cards for character {bea.pk} on 1994-03-02: 0, not 1."
    ]
    assert list(checks.each_night([FIRST, SECOND], {ada.pk})) == [
        f"Cards for character {bea.pk} on 1994-03-01: 1, not 0."
    ]


def test_a_missing_night_and_one_too_many_are_found(game):
    game.turn()

    assert list(checks.each_night([FIRST, SECOND], ())) == [
        "Missing night: 1994-03-02, by the storyteller."
    ]
    assert list(checks.each_night([], ())) == [
        "Repeated night, or one never asked for: 1994-03-01, by the storyteller."
    ]


def test_a_value_that_the_journal_does_not_explain_fails_the_audit(game):
    game.character()
    assert list(checks.audit()) == []
    Character.objects.update(purse=7)

    [found] = checks.audit()
    assert "1 difference" in found and "Ada" in found


def test_a_kind_of_act_that_was_only_ever_refused_fails_the_run():
    acts = [Act(kind, 1, "", (), Outcome.ACKNOWLEDGED) for kind in Kind if kind != Kind.HUNT]
    acts.append(Act(Kind.HUNT, 1, "", (), Outcome.REFUSED))

    assert list(checks.every_kind(acts)) == ["Never succeeded: Hunt."]
