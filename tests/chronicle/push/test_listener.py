import pytest

from chronicle.push.listener import Listener, Opening
from chronicle.push.news import Update

OPENING = Opening(7, ["member-7", "onlooker"], 5, "five")


@pytest.fixture
def listener():
    opened = Listener("/")
    opened.open(OPENING)
    return opened


def after(listener, *updates):
    for version, parts in updates:
        listener.offer(Update(version, parts))
    return listener.take()


def test_she_gets_the_part_for_the_first_of_her_audiences(listener):
    assert after(listener, (6, {"onlooker": "all", "member-7": "hers", "staff": "x"})) == "hers"
    assert after(listener, (7, {"onlooker": "all", "member-8": "his"})) == "all"
    assert after(listener, (8, {"staff": "x"})) is None


def test_a_newer_part_beats_an_older_one_for_a_closer_audience(listener):
    assert after(listener, (7, {"onlooker": "out"}), (6, {"member-7": "in"})) == "out"


def test_an_update_that_was_overtaken_is_dropped(listener):
    assert after(listener, (5, {"onlooker": "also five"})) is None
    assert after(listener, (8, {"onlooker": "eight"}), (6, {"onlooker": "six"})) == "eight"
    assert after(listener, (7, {"onlooker": "seven"})) is None


def test_the_same_html_is_not_sent_again_but_still_overtakes(listener):
    assert after(listener, (7, {"onlooker": "five"})) is None
    assert after(listener, (6, {"onlooker": "six"})) is None


def test_a_slow_reader_is_kept_only_the_newest(listener):
    for version in range(6, 1000):
        listener.offer(Update(version, {"onlooker": str(version), f"other-{version}": "x"}))
    assert listener.waiting == {"onlooker": (999, "999")}


def test_what_came_before_the_view_finished_is_sorted_out_afterwards():
    early = Listener("/")
    early.offer(Update(6, {"onlooker": "six"}))
    early.offer(Update(7, {"staff": "secret"}))
    early.dismiss(8)
    early.open(OPENING)
    assert early.take() == "six"


def test_nothing_more_is_sent_to_a_member_once_dismissed(listener):
    listener.dismiss(7)
    assert after(listener, (6, {"onlooker": "six"})) is None
