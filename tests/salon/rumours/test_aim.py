"""Who hears a rumour."""

import pytest

from salon.rumours.rules import Aim, Listener, hearers, in_words

TOWN = [
    Listener(1, "Ada", clan="Brujah", coterie_id=7, coterie="Ash", influence={"Police": 2}),
    Listener(2, "Bea", clan="brujah", influence={"Police": 3}),
    Listener(3, "Cy", clan="Ventrue", coterie_id=7, coterie="Ash", influence={"Street": 4}),
    Listener(4, "Dot", clan="Brujah", asleep=True),
]


@pytest.mark.parametrize(
    ("aim", "names"),
    [
        (Aim(), ""),
        (Aim(everyone=True), "Ada Bea Cy"),
        (Aim(clans=("Brujah",)), "Ada Bea"),
        (Aim(coteries=(7,)), "Ada Cy"),
        (Aim(characters=(2, 3)), "Bea Cy"),
        (Aim(sphere="Police", level=2), "Ada Bea"),
        (Aim(sphere="Police", level=2, or_above=False), "Ada"),
        (Aim(sphere="Police", level=4), ""),
        (Aim(clans=("Ventrue",), sphere="Police", level=3), "Bea Cy"),
        (Aim(clans=("Brujah",), coteries=(7,), narrow=True), "Ada"),
        (Aim(clans=("Brujah",), coteries=(7,), characters=(3,), narrow=True), "Ada Cy"),
        (Aim(narrow=True), ""),
    ],
)
def test_an_aim_reaches_those_who_fit_it(aim, names):
    assert [each.who.name for each in hearers(aim, TOWN)] == names.split()


def test_someone_in_torpor_hears_only_a_rumour_that_names_her():
    assert [each.who.name for each in hearers(Aim(characters=(4,)), TOWN)] == ["Dot"]


def test_each_hearer_comes_with_every_reason_that_she_hears_it():
    aim = Aim(clans=("Brujah",), coteries=(7,), characters=(1,), sphere="Police")
    assert hearers(aim, TOWN)[0].because == ("named", "Brujah", "Ash", "Police 2")


def test_an_aim_reads_as_words():
    aim = Aim(clans=("Brujah", "Gangrel"), sphere="Police", level=2, characters=(1,), narrow=True)
    assert in_words(aim, {}, {1: "Ada"}) == "Brujah or Gangrel who are also Police 2 or above; Ada"
