"""Fights side by side, their limits, the night's hold, single challenges and the table's list."""

from datetime import timedelta

import pytest
from django.core import serializers

from chronicle import clock
from chronicle.calendar.services import close_hold
from chronicle.house_rules.services import change_rule
from chronicle.refusal import Refusal
from combat.fights import services, undoing
from combat.fights.boards import Board
from combat.fights.models import Fight, Step
from combat.fights.reading import standing, told
from combat.tracker.rules.play import Stale
from sheets.vitals.rules import Wounds
from tests.support.fights import Ring, brawler, conditions, spent
from tests.support.filling import fill, words
from tests.support.game import fresh


def test_two_fights_keep_their_own_steps_and_share_one_sheet(ring, ada, bea):
    other = Ring(ring.game, ada, name="The roof")
    ring.do("Drain", fighter=ada)
    other.do("Drain", fighter=ada)
    other.do("Begin")
    ring.undo()
    assert fresh(ada).blood == ada.blood - 1
    assert (ring.scene.round, other.scene.round) == (0, 1)
    with pytest.raises(Refusal, match="not in this scene"):
        other.do("Drain", fighter=ring.fighter(ada).id)
    assert ring.game.differences() == []


def test_a_fight_goes_on_from_its_rows_alone(ring, ada, bea):
    ring.do("Attack", fighter=ada, target=bea, deed="Strike")
    ring.do("Show", by=ada.player, role="attacker", sign="rock")
    rows = serializers.serialize("json", [fresh(ring.fight), *Step.objects.all()])
    ring.do("Show", by=bea.player, role="defender", sign="paper")
    Step.objects.all().delete()
    for row in serializers.deserialize("json", rows):
        row.save()
    ring.do("Show", by=bea.player, role="defender", sign="scissors")
    ring.do("Accept", by=bea.player, role="defender")
    assert spent(bea) == {"Brawny": 1}
    ring.undo(4)
    assert spent(bea) == {} and not ring.scene.challenge


def test_the_night_waits_from_the_first_round_to_the_end(ring, ada):
    holds = ring.game.chronicle.holds
    assert not holds.count()
    ring.do("Begin")
    ring.do("Begin")
    other = Ring(ring.game, ada)
    other.do("Begin")
    assert holds.count() == 2
    other.undo()
    assert list(holds.all()) == [fresh(ring.fight).hold]
    ring.do("End")
    assert not holds.count()


def test_a_hold_closed_by_hand_stays_closed(ring):
    ring.do("Begin")
    close_hold(ring.game.storyteller, fresh(ring.fight).hold_id)
    ring.do("Begin")
    assert not ring.game.chronicle.holds.count()
    ring.do("End")


def test_only_so_many_scenes_are_open_however_they_come_to_be(ring, monkeypatch):
    monkeypatch.setattr(services, "MOST_OPEN", 1)
    with pytest.raises(Refusal, match="End one"):
        Ring(ring.game)
    ring.do("End")
    Ring(ring.game)
    with pytest.raises(Refusal, match="End one"):
        ring.undo()


def test_a_full_scene_can_still_be_ended_even_in_a_challenge(ring, ada, bea, monkeypatch):
    ring.throw(ada, bea, "attacker")
    monkeypatch.setattr(services, "MOST_STEPS", len(ring.steps))
    ring.do("Settle")
    with pytest.raises(Refusal, match="End it, and start another"):
        ring.do("Drain", fighter=ada)
    ring.do("End")


def test_only_so_many_steps_are_undone_at_once(ring, ada, monkeypatch):
    monkeypatch.setattr(undoing, "MOST_AT_ONCE", 1)
    ring.do("Drain", fighter=ada)
    with pytest.raises(Refusal, match="at most 1"):
        ring.undo(2)


def test_a_scene_holds_a_hundred(ring):
    for _ in range(4):
        ring.do("AddExtras", who="20 guards")
    with pytest.raises(Refusal, match="holds 100"):
        ring.do("AddExtras", who="20 guards")
    assert len(ring.scene.fighters) == 82


def test_the_services_refuse_whoever_the_pages_would(ring, ada, bea, game):
    for member in (ada.player, ring.game.auditor):
        with pytest.raises(Refusal, match="Only a narrator"):
            services.start(member, "Mine")
        with pytest.raises(Refusal, match="Only a narrator"):
            undoing.undo(member, ring.fight, step=ring.steps[0], latest=ring.steps[0])
        with pytest.raises(Refusal, match="only your own"):
            services.enter(member, ring.fight, [bea])
    with pytest.raises(Refusal, match="no character in this scene"):
        ring.do("Begin", by=ring.game.member("bystander"))
    with pytest.raises(Refusal, match="not in this chronicle"):
        ring.do("Begin", by=game.narrator)
    with pytest.raises(Refusal):
        ring.enter(game.character("Foreigner"))


def test_the_log_skips_a_step_that_is_newer_than_the_scene_it_was_given(ring, ada, bea):
    ring.do("Begin")
    for her in (ada, bea):
        ring.do("Leave", fighter=her)
    scene, count = ring.scene, len(ring.steps)
    ring.do("AddExtras", who="a guard", hidden=1)
    ring.do("Countdown")
    assert len(told(standing(ring.fight), scene)) == count


def test_every_commit_is_published_and_no_refusal(ring, ada, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as published:
        ring.do("Drain", fighter=ada)
        ring.undo()
        with pytest.raises(Stale):
            ring.do("Drain", fighter=ada, at="old")
    assert len(published) == 2
    assert Board(fresh(ring.fight)).everyone().version == 3


def single(game, **typed):
    return fill(game.client(game.narrator), game.url("lone_challenge"), **typed)


def latest(game):
    return Ring(game, fight=Fight.objects.latest("pk"))


def test_a_single_challenge_ends_when_it_is_settled_and_holds_no_night(live_game, ada, bea):
    assert "Ada against Bea" in words(
        single(live_game, challenger="Ada", defender="Bea", deed="Weapon")
    )
    ring = latest(live_game)
    ring.do("Raise", fighter=ada, name="Physical")
    ring.do("Thrown", won="attacker")
    ring.do("Settle")
    assert fresh(ring.fight).over and not live_game.chronicle.holds.count()
    assert (fresh(bea).lethal, conditions(live_game, ada)) == (1, [("boost", "Physical")])
    ring.undo()
    assert not fresh(ring.fight).over and not fresh(bea).lethal
    assert live_game.differences() == []


@pytest.mark.parametrize(("against", "title"), [("", "Simple test"), (4, "Static Mental")])
def test_with_no_defender_it_is_a_test(live_game, ada, against, title):
    assert title in words(single(live_game, challenger="Ada", deed="mental", against=against))


@pytest.mark.parametrize("deed", ["social", "Dominate"])
def test_the_five_minutes_carry_from_one_single_challenge_to_the_next(live_game, bea, deed):
    """After a failed power the first stays open, until its target has tried to notice it."""
    brawler(live_game, "Cy", traits={"Dominate": 1})
    typed, then = {"challenger": "Cy", "defender": "Bea", "deed": deed}, clock.now()
    with clock.stopped_at(then):
        single(live_game, **typed)
        latest(live_game).do("Thrown", won="defender")
        latest(live_game).do("Settle")
    with clock.stopped_at(then + timedelta(seconds=299)):
        assert "waits 5 minutes" in words(single(live_game, **typed))
        assert Fight.objects.count() == 1
        assert single(live_game, **typed, overrule="A new threat").redirect_chain
    with clock.stopped_at(then + timedelta(minutes=5)):
        assert single(live_game, **typed).redirect_chain


def test_the_table_rulebook_keeps_wounds_blood_conditions_and_rounds(game):
    ada = game.character(traits={"Strength": 2})
    ring, client = Ring(game, ada), game.client(game.player)
    ring.do("AddExtras", who="four guards")
    ring.do("Begin", at=ring.scene.moment_stamp)
    ring.do("Wound", fighter=ada, kind="lethal", levels=2)
    ring.do("Mark", fighter=ada, condition="prone")
    while ring.scene.turn != ring.fighter(ada).id:
        ring.do("EndTurn", at=ring.scene.moment_stamp)
    assert not ring.send(client, ring.fields("Heal", fighter=ada, kind="lethal"))["refusal"]
    raising = {"fighter": ada, "name": "Strength"}
    assert "in a turn" in ring.send(client, ring.fields("Raise", **raising))["refusal"]
    while ring.scene.round == 1:
        ring.do("EndTurn", at=ring.scene.moment_stamp)
    ring.do("Raise", by=game.player, **raising)
    page = words(client.get(ring.url()))
    assert all(each in page for each in ("Round 2", "Prone", "Guard 4"))
    assert (fresh(ada).wounds, fresh(ada).blood) == (Wounds(lethal=1), ada.blood - 2)
    assert (conditions(game, ada), game.chronicle.holds.count()) == ([("boost", "Strength")], 1)
    with pytest.raises(Refusal, match="does not know that command"):
        ring.do("Countdown")
    ring.do("End")
    assert (conditions(game, ada), game.chronicle.holds.count()) == ([], 0)
    ring.undo(len(ring.steps))
    assert (fresh(ada).wounds, fresh(ada).blood) == (Wounds(), ada.blood)
    assert game.differences() == []
    assert game.client(game.narrator).get(game.url("lone_challenge")).status_code == 404


def test_a_house_rule_binds_a_fight_that_is_already_running(ring, ada, bea):
    game = ring.game
    change_rule(game.storyteller, ("challenges", "deeds", "Weapon", "levels"), 3, reason="Axes")
    change_rule(game.storyteller, ("fights", "conditions"), ["Soaked"], reason="Rain")
    ring.challenge(ada, bea, "attacker", "Weapon")
    assert fresh(bea).lethal == 3
    assert "Soaked" in words(game.client(game.narrator).get(ring.url()))
