from datetime import UTC, datetime

import pytest

from downtime.queue import rules
from downtime.queue.beside import brought_traits
from downtime.queue.rules import Course, Deed, Standing, Topic

DINER, DEPOT, POLICE = Topic("site-1", "Diner"), Topic("site-2", "Depot"), Topic("sphere", "Police")
CAST = {1: "Ada", 2: "Bea", 3: "Cy"}


def found(*deeds):
    return [(each.name, each.actions) for each in rules.collisions(deeds, CAST)]


def test_actions_that_touch_the_same_thing_collide():
    deeds = Deed(10, 1, [DINER]), Deed(11, 2, [DINER]), Deed(12, 3, [DEPOT])
    assert found(*deeds) == [("Diner", (10, 11))]


def test_a_character_does_not_collide_with_herself():
    assert found(Deed(10, 1, [DINER]), Deed(11, 1, [DINER])) == []


def test_collisions_that_overlap_do_not_become_one_chain():
    deeds = Deed(10, 1, [DINER]), Deed(11, 2, [DINER, POLICE]), Deed(12, 3, [POLICE])
    assert found(*deeds) == [("Diner", (10, 11)), ("Police", (11, 12))]


def test_the_same_actions_meeting_twice_are_one_collision():
    deeds = Deed(10, 1, [DINER, POLICE]), Deed(11, 2, [POLICE, DINER])
    assert found(*deeds) == [("Diner · Police", (10, 11))]


def test_two_characters_who_name_each_other_collide():
    deeds = Deed(10, 1, names={2}), Deed(11, 2, names={1}), Deed(12, 3, names={1})
    assert found(*deeds) == [("Ada and Bea", (10, 11))]


def test_the_list_shows_each_action_once_under_its_tightest_collision():
    deeds = [Deed(pk, pk, [POLICE, DINER] if pk in (2, 4) else [POLICE]) for pk in (1, 2, 3, 4)]
    placed = rules.grouped([5, 1, 2, 3, 4], rules.collisions(deeds, {}))
    assert [(pk, group and group.name) for pk, group in placed] == [
        *((2, "Diner"), (4, "Diner"), (1, "Police"), (3, "Police"), (5, None))
    ]


@pytest.mark.parametrize(
    ("here", "wanted", "expected"),
    [(2, {1, 3}, 3), (3, {1, 3}, 1), (2, {2}, None), (0, {1, 2}, 1), (0, {3}, 3)],
)
def test_the_next_one_wanted_goes_round_to_the_top(here, wanted, expected):
    assert rules.next_among([1, 2, 3], here, wanted) == expected


@pytest.mark.parametrize(
    ("course", "expected", "needs_staff"),
    [
        (Course(), Standing.UNANSWERED, True),
        (Course(written=True), Standing.DRAFTED, True),
        (Course(written=True, ready=True), Standing.READY, False),
        (Course(asked=True), Standing.WAITING, False),
        (Course(asked=True, replied_since_answer=True), Standing.WAITING, False),
        (Course(ready=True, replied_since_answer=True), Standing.REPLIED, True),
        (Course(written=True, edited_since_answer=True), Standing.EDITED, True),
        (Course(released=True, ready=True), Standing.RELEASED, False),
        (Course(released=True, written=True), Standing.PASSED, False),
        (Course(released=True, followed_up=True), Standing.FOLLOWED, True),
    ],
)
def test_where_an_action_stands(course, expected, needs_staff):
    assert (rules.standing(course), expected.needs_staff) == (expected, needs_staff)


def test_the_never_answered_come_first_and_those_who_never_filed_last():
    march, april = datetime(2030, 3, 1, tzinfo=UTC), datetime(2030, 4, 1, tzinfo=UTC)
    filed = {2: march, 3: march, 4: april}
    assert rules.longest_unheard([1, 2, 3, 4], {2: april, 3: march}, filed) == [4, 3, 2, 1]


def test_what_she_brings_is_matched_to_whole_traits():
    names = ["Animal Ken", "Animal", "Contacts", "Allies"]
    assert brought_traits(["Animal Ken 2", "Sam (Allies)"], names) == {"Animal Ken"}
