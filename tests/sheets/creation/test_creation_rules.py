from random import Random

import pytest

from chronicle.rulebooks.shelf import rulebook
from sheets.characters.rules import HUMANITY, WILLPOWER, Sheet, departures
from sheets.creation.choices import Choices
from sheets.creation.dealing import NEONATE, deal
from sheets.creation.rules import reckon
from tests.support.drafts import LEGAL, dots

BOOKS = ("table", "live")


def choices(book, picks=None, *, systems=("influence",), **house):
    picks = {name: value for name, value in (LEGAL[book] | (picks or {})).items() if value}
    return Choices(rulebook(book, {"creation": house}), picks, systems)


def left(*args, **house):
    reckoning = reckon(choices(*args, **house))
    assert reckoning.problems == ()
    return reckoning.left


def broken(*args, **house):
    return {each.where: each.text for each in reckon(choices(*args, **house)).problems}


@pytest.mark.parametrize(
    ("book", "picks", "freebies"),
    [
        ("table", {}, 15),
        (
            "table",
            dots("flaws", Lame=1, Shy=1, Disfigured=1) | {"flaws:Glowing Eyes": 1},
            22,
        ),  # 9 points
        ("table", dots("flaws", Lame=1), 18),
        ("table", dots("merits", Sanctity=1), 13),
        ("table", dots("physical", Stamina=3), 10),
        ("table", dots("skills", Crafts=1), 13),
        ("table", dots("talents", Brawl=5), 11),
        ("table", dots("disciplines", Presence=1), 8),
        ("table", dots("disciplines", Auspex=1), 8),
        ("table", dots("backgrounds", Herd=2), 13),
        ("table", dots("influence", Police=2), 13),
        ("table", dots("virtues", Courage=4), 13),
        ("table", {"humanity": 1}, 13),
        ("table", {"willpower": 3}, 12),
        ("table", {"specialty.Strength": "Grip"}, 15),
        ("table", dots("derangements", Fugue=1), 15),
        ("live", {}, 5),
        ("live", dots("mental", Wise=1), 4),
        ("live", dots("abilities", Brawl=5), 3),
        ("live", dots("disciplines", Presence=1), 2),
        ("live", dots("backgrounds", Herd=1), 4),
        ("live", dots("virtues", Courage=4), 3),
        ("live", {"humanity": 1}, 2),
        ("live", {"willpower": 1}, 2),
        ("live", {"specialty.Brawl": "Boxing"}, 4),
        ("live", dots("merits", Sanctity=1), 3),
        ("live", dots("flaws", Lame=1, Monstrous=1, Shy=1), 12),
        ("live", dots("negative_social", Callous=2), 7),
        ("live", dots("derangements", Fugue=1), 7),
        ("live", {"humanity": -1}, 7),
    ],
)
def test_what_each_pick_leaves_of_her_freebies(book, picks, freebies):
    assert left(book, picks) == freebies


@pytest.mark.parametrize(
    ("book", "picks", "where", "says"),
    [
        ("table", dots("backgrounds", Generation=4), "backgrounds:Generation", "generation 10"),
        ("table", dots("backgrounds", Resources=4), "backgrounds:Resources", "stops at 3"),
        ("table", dots("influence", Police=4), "influence:Police", "stops at 3"),
        ("table", dots("physical", Strength=6), "physical:Strength", "limit of 5"),
        ("table", dots("backgrounds", Status=1), "backgrounds:Status", "not in this chronicle"),
        ("table", dots("skills", Drive=0), "skills", "3 still to place"),
        ("table", dots("disciplines", Presence=3), "freebies", "overspent by 6"),
        ("table", {"predator_type": ""}, "predator_type", "Choose"),
        ("table", {"clan": "Baali"}, "clan", "no longer a clan"),
        ("table", {"name": ""}, "name", "needs a name"),
        ("table", {"humanity": -1}, "humanity", "cannot be lowered"),
        ("table", {"willpower": 8}, "willpower", "limit of 10"),
        ("table", {"specialty.Brawl": "Boxing"}, "specialty.Brawl", "needs Brawl 4"),
        ("live", dots("disciplines", Celerity=3, Potence=0), "disciplines:Celerity", "stops at 2"),
        ("live", dots("physical", Agile=5), "physical", "11 Physical Traits, not 12"),
        ("live", dots("negative_social", Callous=4), "negative_social", "3 Negative Social"),
        ("live", dots("flaws", Lame=1, Monstrous=1, Disfigured=1), "flaws", "7 points"),
        ("live", {"willpower": -1}, "willpower", "cannot be lowered"),
        ("live", {"humanity": -4}, "humanity", "at least 1"),
        ("live", {"specialty.Law": "Torts"}, "specialty.Law", "needs Law 1"),
    ],
)
def test_a_broken_rule_is_named_where_it_is_broken(book, picks, where, says):
    assert says in broken(book, picks)[where]


def test_live_merits_stop_at_seven_points():
    picks = {f"merits:{name}": 1 for name in rulebook("live").group["merits"].names}
    assert "7 points of merits" in broken("live", picks)["merits"]


def test_a_derangement_and_a_lowered_humanity_leave_room_for_one_negative_trait():
    picks = {"humanity": -1} | dots("derangements", Fugue=1)
    assert left("live", picks | dots("negative_social", Condescending=1)) == 10
    two = picks | dots("negative_social", Condescending=1, Dull=1)
    assert "5 points of negative traits, not 6" in broken("live", two)["derangements"]


def test_freebies_never_buy_generation():
    picks, lean = dots("backgrounds", Generation=3, Resources=0), {"dots": [2]}
    assert (
        "never from Freebies" in broken("table", picks, backgrounds=lean)["backgrounds:Generation"]
    )
    assert left("table", picks, backgrounds=lean, generation_by_freebies=True) == 14


def test_the_fourth_dot_of_an_ability_does_not_use_up_the_allotment():
    reckoning = reckon(choices("table", dots("talents", Brawl=4, Empathy=0)))
    assert [each.text for each in reckoning.problems] == ["Talents: 1 still to place."]
    assert reckoning.left == 13


def test_chosen_priorities_hold_even_where_they_cost_more():
    reckoning = reckon(choices("table", {"priority.attributes": "social physical mental"}))
    assert [(s.given, s.placed, s.bought) for s in reckoning.shares[:3]] == [
        (5, 5, 2),
        (7, 5, 0),
        (3, 3, 0),
    ]


def test_clan_dots_go_on_clan_disciplines_and_a_caitiff_picks_any():
    picks = dots("disciplines", Potence=0, Auspex=1)
    assert broken("table", picks) == {"disciplines": "Disciplines: 1 still to place."}
    assert left("table", picks | {"clan": "Caitiff"}) == 15
    assert "out of clan" in broken("table", picks, out_of_clan=False)["disciplines:Auspex"]


def test_a_nosferatu_has_no_appearance_not_even_the_free_dot():
    picks = {"clan": "Nosferatu"} | dots("disciplines", Celerity=0, Obfuscate=2)
    assert "never above 0" in broken("table", picks)["social:Appearance"]
    picks |= dots("social", Appearance=0, Charisma=4)
    assert left("table", picks) == 15
    assert ("social", "Appearance") not in choices("table", picks).traits()


@pytest.mark.parametrize(("book", "humanity", "willpower"), [("table", 7, 3), ("live", 4, 4)])
def test_virtues_and_generation_give_humanity_and_willpower(book, humanity, willpower):
    made = choices(book)
    assert (made.traits()[HUMANITY], made.traits()[WILLPOWER]) == (humanity, willpower)
    assert made.generation == 11 and ("backgrounds", "Generation") not in made.traits()


def test_a_live_character_may_reach_the_eighth_generation():
    picks = dots("backgrounds", Generation=5, Resources=0)
    assert left("live", picks) == 5
    assert (choices("live", picks).generation, choices("live", picks).traits()[WILLPOWER]) == (8, 6)


def test_status_combinations_and_a_system_that_is_off_never_reach_the_sheet():
    picks = dots("status", Feared=1) | dots("combinations", Any=1) | dots("influence", Police=1)
    assert choices("live", picks, systems=()).traits() == choices("live").traits()


@pytest.mark.parametrize("name", BOOKS)
def test_a_character_dealt_at_random_is_one_that_a_player_could_have_made(name):
    book = rulebook(name)
    for seed in range(60):
        dealt = deal(book, ("influence",), NEONATE, Random(seed))
        made = Choices(book, dealt.picks(book), ("influence",))
        assert reckon(made).problems == (), seed
        assert made.traits() == dealt.traits


@pytest.mark.parametrize("name", BOOKS)
def test_every_template_deals_a_sheet_within_the_limits(name):
    book = rulebook(name)
    for template in book.creation.templates.values():
        for seed in range(8):
            dealt = deal(book, (), template, Random(seed))
            clan, generation = dealt.details["clan"], dealt.details["generation"]
            sheet = Sheet(dealt.traits, played=False, clan=clan, generation=generation)
            assert departures(book, sheet) == []
            assert bool(sheet.total("disciplines")) == (template.kind != "mortal")


@pytest.mark.parametrize("name", BOOKS)
def test_odd_house_rules_break_nothing(name):
    odd = {"attributes": {"dots": [50, 0, 0], "price": None}, "virtues": {"dots": [0]}}
    book = rulebook(
        name,
        {
            "creation": odd | {"freebies": 200, "generation_most": 9},
            "characters": {"lowest_player_generation": 3},
        },
    )
    dealt = deal(book, (), NEONATE, Random(1))
    assert reckon(Choices(book, dealt.picks(book))).shares
    assert "cannot buy more" in broken(name, **odd)["social"]


def test_a_monstrous_character_has_no_appearance():
    picks = dots("flaws", Monstrous=1) | dots("social", Appearance=2)
    problems = reckon(choices("table", picks)).problems
    assert any("With Monstrous, Appearance is never above 0" in each.text for each in problems)
