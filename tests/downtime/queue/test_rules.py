import pytest

from downtime.queue import rules
from downtime.queue.beside import brought_traits
from downtime.queue.rules import Course, Standing, Topic

DINER, DEPOT, POLICE = Topic("site-1", "Diner"), Topic("site-2", "Depot"), Topic("sphere", "Police")
CAST = {1: "Ada", 2: "Bea", 3: "Cy"}


# The character behind each action.
ACTORS = {10: 1, 11: 2, 12: 3, 13: 1}


def found(touching):
    return [(each.name, each.actions) for each in rules.collisions(touching, ACTORS)]


def test_actions_that_touch_the_same_thing_collide():
    assert found({DINER: {10, 11}, DEPOT: {12}, POLICE: set()}) == [("Diner", (10, 11))]


def test_a_character_does_not_collide_with_herself():
    assert found({DINER: {10, 13}}) == []


def test_collisions_that_overlap_do_not_become_one_chain():
    assert found({DINER: {10, 11}, POLICE: {11, 12}}) == [("Diner", (10, 11)), ("Police", (11, 12))]


def test_the_same_actions_meeting_twice_are_one_collision():
    assert found({POLICE: [11, 10], DINER: [10, 11]}) == [("Diner · Police", (10, 11))]


def test_two_characters_who_name_each_other_collide():
    assert found(rules.pairs({2: {10}, 1: {11, 12}}, ACTORS, CAST)) == [("Ada and Bea", (10, 11))]


def test_the_list_shows_each_action_once_under_its_tightest_collision():
    meetings = rules.collisions({POLICE: {1, 2, 3, 4}, DINER: {2, 4}}, {n: n for n in range(6)})
    placed = rules.grouped([5, 1, 2, 3, 4], meetings)
    assert [(pk, group and group.name) for pk, group in placed.items()] == [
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


def test_what_she_brings_is_matched_to_whole_traits():
    names = ["Animal Ken", "Animal", "Contacts", "Allies"]
    assert brought_traits(["Animal Ken 2", "Sam (Allies)"], names) == {"Animal Ken"}
