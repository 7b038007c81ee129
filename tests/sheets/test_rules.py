"""The pure rules of a sheet, in both rulebooks."""

import pytest

from chronicle.figures import total
from chronicle.rulebooks.shelf import rulebook
from sheets.characters.rules import Sheet, blood_max, cap, departures, generation_row, pool
from sheets.purse.rules import income, lifestyle
from sheets.vitals.rules import Wounds, boxes, risen, worst_level, wound

TABLE, LIVE = rulebook("table"), rulebook("live")
both = pytest.mark.parametrize("book", [TABLE, LIVE], ids=["table", "live"])
GENERATIONS = range(13, 3, -1)


def dots(traits, **facts):
    """A table sheet, its traits given by name."""
    group_of = {name: group.key for group in reversed(TABLE.groups) for name in group.names}
    return Sheet({(group_of[name], name): n for name, n in traits.items()}, **facts)


def caps(book, group):
    return [cap(book, book.group[group], generation) for generation in GENERATIONS]


@both
def test_blood_goes_by_generation(book):
    held = [blood_max(book, vampire=True, generation=each) for each in GENERATIONS]
    assert held == [10, 11, 12, 13, 14, 15, 20, 30, 40, 50]


@both
def test_thin_blood_and_the_living_hold_ten(book):
    assert blood_max(book, vampire=True, generation=15) == 10
    assert blood_max(book, vampire=False, generation=None) == 10


@pytest.mark.parametrize(("book", "seventh"), [(TABLE, 4), (LIVE, 5)])
def test_blood_a_turn_differs_only_at_the_seventh_generation(book, seventh):
    spent = [generation_row(book, each).per_turn for each in GENERATIONS]
    assert spent == [1, 1, 1, 1, 2, 3, seventh, 6, 8, 10]


@pytest.mark.parametrize("group", ["physical", "talents", "disciplines"])
def test_table_traits_pass_five_from_the_seventh_generation(group):
    assert caps(TABLE, group) == [5, 5, 5, 5, 5, 5, 6, 7, 8, 9]


def test_live_caps_go_by_generation():
    assert caps(LIVE, "social") == [10, 10, 11, 12, 13, 14, 16, 18, 20, 25]
    assert caps(LIVE, "abilities") == [5, 5, 5, 5, 5, 5, 6, 7, 8, 9]
    assert caps(LIVE, "willpower") == [6, 8, 8, 10, 10, 12, 14, 16, 18, 20]


def test_a_pool_is_an_attribute_and_an_ability_each_labelled():
    made = pool(TABLE, dots({"Charisma": 3, "Empathy": 2}), "Charisma", "Empathy")
    assert [(part.label, part.amount) for part in made.dice] == [("Charisma", 3), ("Empathy", 2)]
    assert not made.difficulty and not made.obstacle


@pytest.mark.parametrize(
    ("ability", "harder", "barred"), [("Brawl", 0, False), ("Drive", 1, False), ("Law", 0, True)]
)
def test_untrained_a_talent_is_free_a_skill_harder_and_a_knowledge_barred(ability, harder, barred):
    made = pool(TABLE, dots({"Wits": 3}), "Wits", ability)
    assert (total(made.difficulty), bool(made.obstacle)) == (harder, barred)


def test_influence_does_not_stand_in_for_the_ability_of_the_same_name():
    sheet = Sheet({("mental", "Wits"): 2, ("influence", "Finance"): 4})
    assert pool(TABLE, sheet, "Wits", "Finance").obstacle


@pytest.mark.parametrize(("attribute", "dice"), [("Strength", 3), ("Dexterity", 4), ("Stamina", 2)])
def test_potence_and_celerity_add_to_their_own_attributes(attribute, dice):
    sheet = dots({attribute: 2, "Potence": 1, "Celerity": 2, "Fortitude": 3})
    assert total(pool(TABLE, sheet, attribute, "Athletics").dice) == dice


def test_wounds_take_dice_until_she_can_only_heal():
    sheets = [dots({"Wits": 5, "Brawl": 5}, wounds=Wounds(lethal=n)) for n in range(8)]
    pools = [pool(TABLE, sheet, "Wits", "Brawl") for sheet in sheets]
    assert [total(each.dice) for each in pools[:7]] == [10, 10, 9, 9, 8, 8, 5]
    assert [bool(each.obstacle) for each in pools] == [False] * 7 + [True]


@pytest.mark.parametrize(("social", "dice"), [(0, 2), (6, 4), (7, 5), (9, 5), (10, 6)])
def test_a_live_attribute_is_a_third_of_her_traits_rounded_up(social, dice):
    traits = {("social", "Witty"): social, ("abilities", "Etiquette"): 2, ("mental", "Wise"): 5}
    assert total(pool(LIVE, Sheet(traits), "Charisma", "Etiquette").dice) == dice


def test_a_live_sheet_answers_for_an_ability_under_its_own_name():
    sheet = Sheet({("physical", "Quick"): 3, ("abilities", "Security"): 2})
    assert total(pool(LIVE, sheet, "Dexterity", "Larceny").dice) == 3


@pytest.mark.parametrize(
    ("sheet", "broken"),
    [
        (dots({"Strength": 5, "Humanity": 10, "Willpower": 10}, generation=10), ""),
        (dots({"Strength": 6}, generation=10), "Strength 6 is over the limit of 5."),
        (dots({"Strength": 6}, generation=7, played=False), ""),
        (dots({"Courage": 6}, generation=4, played=False), "Courage 6 is over the limit of 5."),
        (dots({}, generation=9), "A player's character stops at generation 10, not 9."),
        (
            dots({"Appearance": 1}, clan="Nosferatu"),
            "Appearance 1 is over a Nosferatu's limit of 0.",
        ),
        (dots({"Appearance": 1}, clan="Nosferatu", vampire=False), ""),
    ],
)
def test_a_table_sheet_is_told_which_rule_it_breaks(sheet, broken):
    assert " ".join(departures(TABLE, sheet)) == broken


def test_a_live_category_is_capped_by_its_total():
    traits = {("social", "Witty"): 6, ("social", "Genial"): 5}
    assert departures(LIVE, Sheet(traits, generation=13)) == [
        "Social Traits 11 is over the limit of 10."
    ]
    assert not departures(LIVE, Sheet(traits, generation=11))


def test_an_earlier_override_is_not_asked_for_again_until_it_grows():
    was = dots({"Strength": 6})
    assert not departures(TABLE, dots({"Strength": 6, "Wits": 2}), was)
    assert departures(TABLE, dots({"Strength": 7}), was)


def test_only_the_table_rulebook_fixes_generation():
    was, now = Sheet(generation=12), Sheet(generation=11)
    assert departures(TABLE, now, was) == ["Generation is fixed once a character is made."]
    assert not departures(LIVE, now, was)


@pytest.mark.parametrize(
    ("book", "levels"),
    [
        (TABLE, "Bruised Hurt Injured Wounded Mauled Crippled Incapacitated"),
        (LIVE, "Healthy Healthy Bruised Bruised Bruised Wounded Wounded Incapacitated"),
    ],
)
def test_the_health_track_has_its_levels_in_order(book, levels):
    names = [worst_level(book, Wounds(bashing=n + 1)).name for n in range(len(book.health))]
    assert names == levels.split()
    assert worst_level(book, Wounds()) is None


def test_the_worst_damage_sorts_first():
    marked = ["aggravated", "lethal", "bashing", "bashing", "", "", ""]
    assert boxes(TABLE, Wounds(2, 1, 1)) == marked


@pytest.mark.parametrize(
    ("before", "kind", "after"),
    [
        (Wounds(6, 0, 0), "lethal", Wounds(6, 1, 0)),
        (Wounds(6, 1, 0), "lethal", Wounds(5, 2, 0)),
        (Wounds(1, 6, 0), "aggravated", Wounds(0, 6, 1)),
        (Wounds(0, 6, 1), "aggravated", Wounds(0, 5, 2)),
        (Wounds(0, 7, 0), "lethal", Wounds(0, 7, 0)),
        (Wounds(1, 6, 0), "bashing", Wounds(1, 6, 0)),
    ],
)
def test_on_a_full_track_worse_damage_upgrades_the_mildest_wound(before, kind, after):
    assert wound(TABLE, before, kind) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Wounds(0, 7, 0), Wounds(0, 6, 0)),
        (Wounds(1, 3, 3), Wounds(0, 3, 3)),
        (Wounds(0, 0, 7), Wounds(0, 0, 6)),
        (Wounds(0, 6, 0), Wounds(0, 6, 0)),
    ],
)
def test_she_rises_from_torpor_at_crippled(before, after):
    assert risen(TABLE, before) == after
    assert worst_level(TABLE, after).name == "Crippled"


def test_a_live_vampire_rises_one_level_short_of_incapacitated():
    assert risen(LIVE, Wounds(lethal=8)) == Wounds(lethal=7)


@pytest.mark.parametrize(
    ("book", "dollars"),
    [(TABLE, [200, 500, 1200, 3000, 9000, 30000]), (LIVE, [200, 500, 1000, 3000, 10000, 30000])],
)
def test_income_goes_by_resources_and_lifestyle_takes_three_fifths(book, dollars):
    assert [income(book, n) for n in range(7)] == [100 * n for n in (*dollars, 30000)]
    assert [lifestyle(book, n) for n in range(6)] == [60 * n for n in dollars]
