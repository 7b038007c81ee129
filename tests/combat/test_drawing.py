"""The parts of a board that are built as strings, and the drawing of a command's answer."""

from combat.fights import boards
from combat.fights.boards import Board
from combat.fights.cards import Card
from combat.fights.staging import Button, Place
from combat.templatetags.fights import as_buttons, as_places, as_plain_cards
from combat.tracker.rules.log import Viewer
from tests.support.game import fresh

TYPED, ESCAPED = '"><i>', "&quot;&gt;&lt;i&gt;"


def test_every_text_in_a_list_is_escaped():
    place = Place(TYPED, now=True, done=False, down=True, hers=True, count=7, doing=TYPED)
    for html, texts in (
        (as_buttons([Button(TYPED, TYPED, TYPED, TYPED)]), 4),
        (as_places([place], runs=True), 2),
        (as_plain_cards([Card(TYPED, TYPED, TYPED, [TYPED])]), 4),
    ):
        assert html.count(ESCAPED) == texts and "<i>" not in html


def test_a_tap_is_answered_with_the_board_that_it_pushed(
    ring, live_game, monkeypatch, django_capture_on_commit_callbacks
):
    drawn, html = [], Board.html
    monkeypatch.setattr(Board, "html", lambda *args: drawn.append(args[1]) or html(*args))
    with boards.answering():
        with django_capture_on_commit_callbacks(execute=True):
            ring.do("Remark", text="Sirens", to="staff")
        drawn.clear()

        assert "Sirens" in boards.answer(fresh(ring.fight), Viewer(runs=True))
        assert "Sirens" not in boards.answer(fresh(ring.fight), Viewer())
        assert not drawn
        # Another's step, whose boards this request has not drawn.
        ring.do("Remark", text="Headlights")
        assert "Headlights" in boards.answer(fresh(ring.fight), Viewer())
