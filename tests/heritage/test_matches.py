"""Games as stored things."""

import json
from dataclasses import replace

import pytest
from django.db import connection

from chronicle.journal.reversal import reverse
from chronicle.members.services import remove
from chronicle.models import Entry, Member, Notice, Role
from chronicle.refusal import Refusal
from desk.leaving.services import delete_account
from desk.tasks import settle_due
from desk.waiting import waiting_for
from heritage.campaign.reading import next_game
from heritage.cards.box import the_box
from heritage.computer.rules.choosing import at_random
from heritage.engine.rules.scoring import totals
from heritage.engine.rules.state import Ancilla, Move
from heritage.matches import computing, record, seats, services
from heritage.matches.models import Vampire
from heritage.matches.reading import ancillae_of, chair_of, chairs_of, place_of, stamp_of, state_of
from tests.support.game import fresh
from tests.support.heritage import (
    a_legacy,
    a_match,
    any_move,
    heritage_game,
    move,
    play,
    rig,
    seeded,
    to_turn_of,
)


@pytest.fixture
def game(db, monkeypatch):
    # These tests are about when the computer moves, not how well.
    monkeypatch.setitem(computing.play_on.__kwdefaults__, "mind", at_random)
    game = heritage_game()
    game.rival = game.member("rival")
    yield game
    assert not game.differences()


def end_turn(member, match):
    while match.waits_for == member:
        last = any_move(match)
        match = move(member, match, last)
        if last.do == "end":
            break
    return match


def calls(member):
    return Notice.objects.filter(member=member, text__contains="it is your turn")


def heritage_waiting(member):
    return [each.what for each in waiting_for(fresh(member)) if "Heritage" in each.what]


def test_a_stored_game_replays_to_the_same_state(game):
    match = a_match(game.player, game.rival, computers=1, clans_dealt=False)
    for _ in range(8):
        match = move(match.waits_for, match, any_move(match))
    midway, number = state_of(match), match.length
    match = play(match)

    assert match.stage == "over"
    assert record.replayed(match) == state_of(match)
    assert record.state_after(match, number) == midway
    assert match.steps.get(number=0).dice


def test_a_games_steps_take_under_a_fifth_of_the_room_of_its_states(game):
    match = play(a_match(game.player, computers=3))
    kept = len(json.dumps(list(match.steps.values_list("before", flat=True))))
    assert kept < len(json.dumps(match.state)) * match.length / 5


def test_a_double_tap_moves_once(game):
    match = a_match(game.player, game.rival)
    her, tap = match.waits_for, any_move(match)
    stamp = stamp_of(match, place_of(her, match))
    services.act(her, match, tap, stamp=stamp)
    with pytest.raises(services.Stale):
        services.act(her, match, tap, stamp=stamp)
    assert fresh(match).length == 1


def test_neither_a_rival_nor_a_storyteller_makes_her_move(game):
    match = to_turn_of(game.player, a_match(game.player, game.rival))
    with pytest.raises(Refusal, match="not your turn"):
        move(game.rival, match, any_move(match))
    with pytest.raises(Refusal, match="no seat"):
        move(game.storyteller, match, any_move(match))
    assert fresh(match).length == match.length


def test_a_finished_games_vampires_return_in_the_next(game):
    first = play(a_match(game.player, game.rival))
    ended = state_of(first)
    assert len(ended.ancillae) >= 2
    assert [chair.score for chair in chairs_of(first)] == totals(the_box(), ended)
    for vampire in first.legacy.vampires.all():
        assert vampire.forebears[-1] == vampire.clan
        assert first.chairs.get(player=vampire.raised_by).clan == vampire.clan

    second = a_match(game.player, game.rival, legacy=first.legacy)
    assert state_of(second).ancillae == ended.ancillae
    assert not state_of(a_match(game.player, game.rival)).ancillae


def test_a_boon_is_added_to_the_vampire_for_good(game):
    legacy = play(a_match(game.player, game.rival)).legacy
    vampire, boon = legacy.vampires.filter(boons=[]).first(), next(iter(the_box().boons))

    def bestow(state):
        state.ancillae[vampire.card] = replace(state.ancillae[vampire.card], boons=(boon,))

    play(rig(a_match(game.player, game.rival, legacy=legacy), bestow))
    assert fresh(vampire).boons[0] == boon
    assert Vampire.objects.filter(card=vampire.card).count() == 1
    with pytest.raises(Refusal, match="for good"):
        reverse(game.storyteller, Entry.objects.latest("pk"), reason="Undo it")


def test_an_abandoned_game_changes_nothing(game):
    def elevate(state):
        state.ancillae[state.row[0]] = Ancilla("Aude", state.seats[0].clan)

    match = rig(a_match(game.player, game.rival, campaign_game=True), elevate)
    before = game.last_entry()
    with pytest.raises(Refusal, match="Only its host"):
        seats.abandon(game.rival, match)
    seats.abandon(game.storyteller, match)

    assert (ancillae_of(match.legacy), game.last_entry()) == ({}, before)
    assert next_game(match.legacy) == 1
    assert not heritage_waiting(match.waits_for)
    with pytest.raises(Refusal, match="abandoned"):
        move(match.waits_for, match, any_move(match))


def test_playing_again_after_a_campaign_game_asks_the_same_table_to_the_next(game):
    first = play(a_match(game.player, game.rival, computers=1, campaign_game=True, live=True))
    second = services.play_again(game.rival, first)
    assert (second.campaign_game, second.live, second.stage) == (2, True, "gathering")
    assert services.play_again(game.player, first) == second
    assert {c.player for c in chairs_of(second)} == {c.player for c in chairs_of(first)}


def test_the_computer_answers_at_once_and_she_needs_no_notice(game):
    match = to_turn_of(game.player, a_match(game.player))
    Notice.objects.all().delete()
    after = end_turn(game.player, match)
    assert after.waits_for == game.player
    assert after.steps.filter(number__gt=match.length, actor=None).exists()
    assert not Notice.objects.exists()


def test_the_due_task_plays_a_turn_that_a_crash_left(game, monkeypatch, caplog):
    match = to_turn_of(game.player, a_match(game.player))
    with monkeypatch.context() as patch:
        patch.setattr(computing, "_think", lambda *given: 1 / 0)
        match = end_turn(game.player, match)
    assert match.waits_for is None
    assert "could not move" in caplog.text
    settle_due()
    assert fresh(match).waits_for == game.player


def test_the_computer_thinks_outside_the_lock_and_again_if_the_game_has_moved(game, monkeypatch):
    match = to_turn_of(game.player, a_match(game.player))
    with monkeypatch.context() as patch:
        patch.setattr(services, "answer", lambda *given: None)
        match = end_turn(game.player, match)
    depth, interrupted = len(connection.atomic_blocks), []

    def slow(*given):
        assert len(connection.atomic_blocks) == depth
        if not interrupted:
            computing.play_on(match, dice=seeded())
            interrupted.append(fresh(match).length)
        return at_random(*given)

    assert not computing.play_on(match, mind=slow)
    assert fresh(match).length == interrupted[0] > match.length


def test_a_game_with_no_member_left_waits_for_the_due_task(
    game, django_capture_on_commit_callbacks
):
    match = a_match(game.player)
    with django_capture_on_commit_callbacks(execute=True):
        seats.hand_over(game.player, match, chair_of(game.player, match).pk)
    assert fresh(match).length == match.length
    settle_due()
    assert fresh(match).stage == "over"


@pytest.mark.parametrize("way", ["removed", "deleted", "auditor"])
def test_a_member_who_has_gone_stalls_nothing(game, way):
    match = to_turn_of(game.player, a_match(game.player, game.rival))
    if way == "removed":
        remove(game.storyteller, game.player)
    elif way == "deleted":
        delete_account(game.player.user)
    else:
        Member.objects.filter(pk=game.player.pk).update(role=Role.AUDITOR)
    settle_due()
    assert fresh(match).waits_for == game.rival
    # She was its host, so her powers pass to the table.
    seats.abandon(game.rival, match)
    assert fresh(match).stage == "abandoned"
    if way == "auditor":
        Member.objects.filter(pk=game.player.pk).update(role=Role.PLAYER)


def test_an_absent_players_seat_goes_to_the_computer_until_she_takes_it_back(game):
    match = to_turn_of(game.rival, a_match(game.player, game.rival))
    with pytest.raises(Refusal, match="Only its host"):
        seats.hand_over(game.rival, match, chair_of(game.player, match).pk)
    seats.hand_over(game.player, match, chair_of(game.rival, match).pk)
    settle_due()
    assert fresh(match).waits_for == game.player
    assert Notice.objects.filter(member=game.rival, text__contains="take it back").exists()
    with pytest.raises(Refusal, match="no seat"):
        move(game.rival, match, Move("end"))

    seats.take_back(game.rival, match)
    assert place_of(game.rival, fresh(match)) is not None


@pytest.mark.parametrize(("live", "notices"), [(False, 1), (True, 0)])
def test_she_has_one_notice_a_turn_and_none_in_a_live_game(game, live, notices):
    match = a_match(game.player, game.rival, live=live)
    first = match.waits_for
    (second,) = {game.player, game.rival} - {first}
    assert Notice.objects.filter(member=game.player, text__contains="has begun").count() == 1
    match = end_turn(first, match)
    assert calls(second).filter(read=False).count() == notices
    assert (heritage_waiting(first), heritage_waiting(second)) == ([], ["Your move in Heritage"])

    end_turn(second, match)
    assert (calls(second).count(), calls(second).filter(read=False).count()) == (notices, 0)


def test_a_game_is_dealt_once_every_seat_is_taken(game):
    legacy = a_legacy(game.player)
    guests = [game.rival, game.storyteller]
    match = services.begin_match(game.player, legacy, invited=guests, open_seats=1)
    assert heritage_waiting(game.rival) == ["An invitation to Heritage"]
    with pytest.raises(Refusal, match="auditor"):
        seats.sit_down(game.auditor, match)
    seats.sit_down(game.narrator, match)
    with pytest.raises(Refusal, match="taken or promised"):
        seats.sit_down(game.member("late"), match)
    seats.decline(game.rival, match)
    seats.seat_computer(game.player, match)
    assert fresh(match).stage == "gathering"
    seats.seat_computer(game.player, match, chair_of(game.storyteller, fresh(match)).pk)

    match = fresh(match)
    assert match.stage == "playing"
    assert [chair.place for chair in chairs_of(match)] == [0, 1, 2, 3]
    players = {str(each) for each in legacy.players.all()}
    assert players == {"Player", "Narrator", "The Automaton", "The Brazen Head"}


@pytest.mark.parametrize("campaign_game", [False, True])
def test_seats_are_drawn_by_lot_so_that_the_host_may_sit_anywhere(game, campaign_game):
    places = set()
    for lot in range(3):
        terms = {"computers": 2, "campaign_game": campaign_game}
        terms["dice"] = lambda sides, lot=lot: lot % sides
        match = services.begin_match(game.player, a_legacy(game.player), **terms)
        places.add(place_of(game.player, match))
    assert places == {0, 1, 2}


def test_a_game_called_off_before_the_deal_leaves_no_trace(game):
    legacy = a_legacy(game.player)
    seats.abandon(game.player, services.begin_match(game.player, legacy, invited=[game.rival]))
    assert (legacy.matches.count(), legacy.players.count()) == (0, 1)
    assert not heritage_waiting(game.rival)


def test_a_table_that_cannot_be_is_refused_with_the_reason(game):
    legacy, stranger = a_legacy(game.player), heritage_game("elsewhere").player
    for terms, why in (
        ({}, "2 to 4 players"),
        ({"computers": 4}, "That makes 5"),
        ({"invited": [game.rival] * 2}, "one seat"),
        ({"invited": [game.player]}, "one seat"),
        ({"invited": [game.auditor]}, "no auditor"),
        ({"invited": [stranger]}, "this chronicle"),
    ):
        with pytest.raises(Refusal, match=why):
            services.begin_match(game.player, legacy, **terms)
    with pytest.raises(Refusal, match="Only those who play"):
        services.begin_match(game.rival, legacy, computers=1)
    services.begin_match(game.player, legacy, open_seats=1)
    with pytest.raises(Refusal, match="under way"):
        services.begin_match(game.player, legacy, computers=1)


def test_legacies_are_limited_in_name_and_number(game):
    a_legacy(game.player, "Old Blood")
    for name, why in (("old  blood", "already"), (" ", "1 to 60"), ("x" * 61, "1 to 60")):
        with pytest.raises(Refusal, match=why):
            services.open_legacy(game.rival, name)
    for _ in range(4):
        a_legacy(game.player)
    with pytest.raises(Refusal, match="at most 5"):
        a_legacy(game.player)
    assert services.learn(game.player) == services.learn(game.player)
