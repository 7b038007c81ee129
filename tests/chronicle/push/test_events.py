import pytest

from chronicle.push import events
from tests.chronicle.push.reader import parse
from tests.chronicle.push.toy import STREAM


@pytest.mark.parametrize(
    ("html", "received"),
    [
        ("", ""),
        ("  indented\n\n: colon\n", "  indented\n\n: colon\n"),
        ("a\r\nb\rc", "a\nb\nc"),
        ("a\u2028b\u2029c\x85d\x0ce", "a\u2028b\u2029c\x85d\x0ce"),
        ("a\r\revent: heartbeat\rdata: b\n\n", "a\n\nevent: heartbeat\ndata: b\n\n"),
        ("half \ud83e", "half ?"),
    ],
)
def test_any_html_arrives_as_one_snapshot(html, received):
    assert list(parse(events.snapshot(html))) == [("snapshot", received)]


def test_without_the_wrapper_a_stream_is_its_snapshot_uncompressed(game, board):
    board.html = "long enough to compress " * 50
    response = game.client(game.player).get(STREAM, headers={"Accept-Encoding": "gzip"})
    assert response["Content-Type"] == "text/event-stream"
    assert list(parse(response.content)) == [("snapshot", board.html)]
