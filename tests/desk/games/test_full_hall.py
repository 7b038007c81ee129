"""A hall with more people than a page shows. The limits are lowered, so that three fill it."""

import re

import pytest

from desk.games import door, hands
from desk.games.boards import DESK, DOOR, EVENING, Boards, audience
from desk.games.planning import reply
from desk.games.reading import present_at
from sheets.beast.models import Stage as SinStage
from sheets.beast.sins import note_sin
from tests.desk.games.test_session_end import Sitting, xp
from tests.sheets.beast.steps import vampire
from tests.support.evenings import ended, opened
from tests.support.filling import form_on, words
from tests.support.game import fresh


@pytest.fixture
def cast(game, monkeypatch):
    for limit in ("MOST_LISTED", "MOST_SHOWN"):
        monkeypatch.setattr(f"desk.games.people.{limit}", 1)
    for limit in ("MOST_UNPAGED", "LINES_TO_A_PAGE"):
        monkeypatch.setattr(f"desk.closing.hall.{limit}", 1)
    played = {"Adelheid": "first", "Beatrix": "second", "Cyprian": "third"}
    return [game.character(name, player=game.member(by)) for name, by in played.items()]


def test_the_door_finds_and_undoes_check_ins_that_it_has_no_room_for(game, cast):
    evening, client = opened(game, *cast[:2]), game.client(game.narrator)
    door.admit_guest(game.narrator, evening, "Wren <b>")
    door.check_in(game.narrator, evening, cast[2].player, None)
    url = game.url("game_door", evening.pk)
    page = words(client.get(url))
    assert "4 here" in page and "Cyprian" in page and "Adelheid" not in page and "Wren" not in page

    for name, shown in (("adel", "as Adelheid"), ("wren", "Wren &lt;b&gt;")):
        found = client.get(url, {"q": name}).text.split('id="others"')[1].split("</ul>")[0]
        assert shown in found
        sent = dict(re.findall(r'name="(\w+)" value="([^"]*)"', found))
        client.post(game.url("door_command", evening.pk), sent)
    assert sorted(map(str, present_at(evening))) == ["Second", "Third"]


def test_those_expected_are_counted_beyond_the_names_shown(game, cast):
    evening = opened(game)
    for her in cast:
        reply(her.player, evening, "yes")
    assert "First</span> and 2 more" in Boards(evening).html(DESK, game.narrator)
    board = Boards(evening).html(DOOR, game.narrator)
    assert "3 more expected" in board and "Adelheid" in board and "Cyprian" not in board
    url, typing = game.url("game_door", evening.pk), {"HX-Target": "others"}
    found = game.client(game.narrator).get(url, {"q": "cyp"}, headers=typing).text
    assert "Check in: Third" in found and "Check in: First" not in found


def test_the_games_page_pages_and_searches_those_whom_the_desk_leaves_out(game, cast):
    evening, client = opened(game, *cast), game.client(game.narrator)
    url, desk = game.url("game", evening.pk), Boards(evening).html(DESK, game.narrator)
    assert "Cyprian" in desk and "Beatrix" not in desk and f'href="{url}#came"' in desk
    assert "Beatrix" not in words(client.get(url))
    assert 'href="?page=2#came"' in client.get(url).text
    assert "Beatrix" in words(client.get(url, {"page": 2}))
    assert "Beatrix" in words(client.get(url, {"q": "beat"}))

    type(game.narrator).objects.filter(pk=game.narrator.pk).update(shut_characters=[cast[1].pk])
    assert "Nobody who came matches" in words(client.get(url, {"q": "beat"}))
    page = words(client.get(url, {"q": "second"}))
    assert "Second" in page and "Beatrix" not in page


def test_a_change_is_drawn_for_staff_and_only_the_players_whom_it_touches(game, cast, monkeypatch):
    evening, drawn = opened(game, *cast[:2]), []
    first, second, third = (her.player for her in cast)
    monkeypatch.setattr("desk.games.boards.publish", lambda _, draw: drawn.append(draw))

    def told():
        parts = {name: html for draw in drawn for name, html in draw().parts.items()}
        drawn.clear()
        assert {audience(DESK, game.auditor), audience(DOOR, game.narrator)} <= set(parts)
        evenings = {each: parts.get(audience(EVENING, each)) for each in (first, second, third)}
        return {each: html for each, html in evenings.items() if html}

    door.check_in(game.narrator, evening, third, None)
    assert told().keys() == {third}
    door.undo_check_in(game.narrator, present_at(evening).get(member=third))
    assert "You are checked in" not in told()[third]
    raised = [hands.raise_hand(each, evening) for each in (first, second, third)]
    told()
    hands.lower_hand(second, evening, raised[1].pk)
    after = told()
    assert after.keys() == {second, third} and "1 is ahead of you" in after[third]


def turn_a_page(sitting, **typed):
    sent = form_on(sitting.page) | typed
    del sent["step"]
    sitting.page = sitting.client.post(sitting.url, sent)
    assert "Nothing has been changed yet" not in words(sitting.page)


def test_what_is_typed_at_sessions_end_outlasts_paging_and_searching(game, cast):
    ada, bea, cy = cast
    sitting = Sitting(game, opened(game, *cast))

    def turn(**typed):
        turn_a_page(sitting, **typed)
        return [her for her in cast if f"{her.pk}-blood" in form_on(sitting.page)]

    assert "3 earn the XP" in words(sitting.page) and "Beatrix" not in words(sitting.page)
    assert turn(page="2", **{f"{ada.pk}-blood": "3"}) == [ada, bea]
    assert turn() == [ada, bea]
    assert turn(page="99") == [ada, cy]
    assert turn(find="SECOND", **{f"{cy.pk}-extra": "2"}) == cast
    assert turn(find="nobody") == [ada, cy]
    assert "5 XP in all" in sitting.press("preview")
    assert "The session has ended" in sitting.press("apply")
    assert (fresh(ada).blood, xp(*cast)) == (3, [1, 1, 3])


def test_a_sin_noted_while_she_types_still_waits_after_she_turns_a_page(game, cast):
    absent = vampire(game, "Dot")
    sitting = Sitting(game, opened(game, *cast))
    sin = note_sin(game.narrator, absent, 7, "A theft")
    turn_a_page(sitting, page="2")
    sitting.press("preview")
    assert "The session has ended" in sitting.press("apply")
    assert fresh(sin).stage == SinStage.WAITING


def test_turning_a_page_says_so_if_the_session_has_been_ended_meanwhile(game, cast):
    evening, warning = opened(game, *cast), "has been applied since this page was drawn"
    sitting = Sitting(game, evening)
    turn_a_page(sitting, page="2", **{f"{cast[0].pk}-blood": "3"})
    assert warning not in words(sitting.page)
    ended(game, evening)
    turn_a_page(sitting, page="3")
    assert warning in words(sitting.page)
    assert "Blood 10 → 3" in sitting.press("preview")
