import pytest
from pydantic import ValidationError

from chronicle.rulebooks.shelf import NAMES, rulebook


@pytest.mark.parametrize(
    ("name", "automatic", "feeding"), [("table", False, "nightly"), ("live", True, "per_game")]
)
def test_each_rulebook_has_its_own_pace_and_feeding(name, automatic, feeding):
    night = rulebook(name).night
    assert (night.automatic, night.feeding) == (automatic, feeding)


@pytest.mark.parametrize("name", NAMES)
def test_every_name_that_a_rulebook_refers_to_is_on_its_sheet(name):
    book = rulebook(name)
    disciplines = {each for clan in book.clans.values() for each in clan.disciplines}
    listed = {name for group in book.groups if group.key == "disciplines" for name in group.names}
    assert disciplines | set(book.passive_dice.values()) <= listed
    for source in book.ratings.values():
        assert source.name in (None, *book.group[source.group].names)


@pytest.mark.parametrize("name", NAMES)
def test_a_rated_name_belongs_to_one_group(name):
    rated = [each for group in rulebook(name).groups if group.rated for each in group.names]
    assert len(rated) == len(set(rated))


def test_a_house_rule_changes_one_value_and_leaves_the_rulebook_alone():
    changes = {"rounds": {"renown": {"1": {"xp": 2}}}, "groups": {"backgrounds": {"cap": 3}}}
    house, usual = rulebook("table", changes), rulebook("table")
    assert (house.rounds.renown[1].xp, house.group["backgrounds"].cap) == (2, 3)
    assert (usual.rounds.renown[1].xp, usual.group["backgrounds"].cap) == (3, 5)
    assert house.rounds.renown[1].thresholds == (3, 6, 9)
    assert house.group["backgrounds"].names == usual.group["backgrounds"].names


@pytest.mark.parametrize(
    ("house_rules", "said"),
    [
        ({"rounds": {"dificulty": 7}}, "dificulty"),
        ({"rounds": {"fixture_divisor": 0}}, "greater than or equal to 1"),
        ({"rounds": {"renown": {"1": {"thresholds": [6, 3, 9]}}}}, "thresholds must rise"),
        ({"night": {"feeding": "weekly"}}, "per_game"),
        ({"night": {"risen_wounds": 7}}, "rise from torpor"),
        ({"characters": {"usual_generation": 15}}, "generation table"),
        ({"ratings": {"Luck": {"group": "fortune"}}}, "not a group"),
        ({"groups": {"merits": {"key": "status"}}}, "share a key"),
    ],
)
def test_a_house_rule_that_makes_no_sense_is_refused(house_rules, said):
    with pytest.raises(ValidationError, match=said):
        rulebook("table", house_rules)
