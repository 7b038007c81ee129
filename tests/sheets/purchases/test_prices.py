from dataclasses import replace

import pytest

from chronicle.rulebooks.shelf import rulebook
from sheets.characters.rules import Sheet
from sheets.purchases.rules import Buyer, quote

TABLE, LIVE = rulebook("table"), rulebook("live")
SORCERER = {("disciplines", "Thaumaturgy"): 5}


def offer(book, group, name, held=0, *, clan="Brujah", generation=13, also=None, points=0):
    traits = {**(also or {}), **({(group, name): held} if held else {})}
    buyer = Buyer(Sheet(traits, clan=clan, generation=generation), earned={(group, name): 1})
    return quote(book, buyer, (group, name), points)


@pytest.mark.parametrize(
    ("group", "name", "held", "price"),
    [
        ("physical", "Strength", 3, 12),
        ("talents", "Brawl", 0, 3),
        ("skills", "Drive", 1, 2),
        ("knowledges", "Law", 4, 8),
        ("disciplines", "Potence", 0, 10),
        ("disciplines", "Potence", 3, 15),
        ("disciplines", "Auspex", 0, 10),
        ("disciplines", "Auspex", 3, 21),
        ("paths", "Lure of Flames", 0, 7),
        ("paths", "Lure of Flames", 2, 8),
        ("virtues", "Courage", 3, 6),
        ("morality", "Humanity", 7, 14),
        ("willpower", "Willpower", 6, 6),
        ("backgrounds", "Allies", 0, 5),
        ("backgrounds", "Allies", 2, 6),
        ("influence", "Police", 0, 5),
        ("status", "Status", 1, 3),
        ("merits", "Efficient Digestion", 0, 6),
        ("flaws", "Lame", 3, 6),
    ],
)
def test_table_prices(group, name, held, price):
    found = offer(TABLE, group, name, held, also=SORCERER)
    assert (found.price, found.obstacle, found.lesson) == (price, "", None)


def test_a_caitiff_pays_six_times_her_rating_at_the_table():
    assert offer(TABLE, "disciplines", "Auspex", 2, clan="Caitiff").price == 12


@pytest.mark.parametrize(
    ("group", "name", "held", "price"),
    [
        ("physical", "Quick", 2, 1),
        ("backgrounds", "Allies", 3, 1),
        ("abilities", "Brawl", 4, 1),
        ("abilities", "Brawl", 5, 2),
        *(("disciplines", "Potence", held, xp) for held, xp in enumerate((3, 3, 6, 6, 9, 12))),
        *(("disciplines", "Auspex", held, xp) for held, xp in enumerate((4, 4, 7, 7, 10, 13))),
        ("virtues", "Courage", 3, 3),
        ("morality", "Humanity", 3, 2),
        ("willpower", "Willpower", 4, 3),
        ("merits", "Sanctity", 0, 4),
        ("negative_social", "Shy", 2, 2),
        ("flaws", "Lame", 3, 6),
    ],
)
def test_live_prices(group, name, held, price):
    found = offer(LIVE, group, name, held, generation=7)
    assert (found.price, found.obstacle) == (price, "")


@pytest.mark.parametrize(("level", "price"), [(1, 2), (2, 4), (3, 6)])
def test_a_live_ritual_is_priced_by_its_tier(level, price):
    found = offer(LIVE, "rituals", "Ward", points=level, also=SORCERER)
    assert (found.price, found.rating, found.obstacle) == (price, level, "")


@pytest.mark.parametrize(
    ("found", "why"),
    [
        (offer(TABLE, "physical", "Strength", 5), "over the limit of 5"),
        (offer(TABLE, "social", "Appearance", clan="Nosferatu"), "Nosferatu's limit of 0"),
        (offer(LIVE, "physical", "Quick", also={("physical", "Tough"): 10}), "limit of 10"),
        (offer(LIVE, "disciplines", "Potence", 5), "over the limit of 5"),
        (offer(TABLE, "backgrounds", "Generation", 1), "Generation is never bought"),
        (offer(LIVE, "backgrounds", "generation"), "Generation is never bought"),
        (offer(LIVE, "status", "Feared"), "only the story can"),
        (offer(TABLE, "derangements", "Fugue", 1), "only the story can"),
        (offer(TABLE, "talents", "Juggling"), "not among the rulebook's Talents"),
        (offer(TABLE, "merits", "Sanctity", 2), "already has"),
        (offer(TABLE, "merits", "Lucky"), "no price without its points"),
        (offer(TABLE, "flaws", "Lame"), "does not have"),
        (offer(TABLE, "paths", "Weather"), "needs Thaumaturgy or Necromancy at 1"),
        (
            offer(LIVE, "rituals", "Ward", points=2, also={("disciplines", "Necromancy"): 2}),
            "at Intermediate",
        ),
        (offer(TABLE, "specialties", "Brawl: Holds", also={("talents", "Brawl"): 3}), "Brawl 4"),
        (offer(TABLE, "specialties", "Holds"), "a trait and a field"),
    ],
)
def test_what_cannot_be_bought_says_why(found, why):
    assert why in found.obstacle


def test_a_specialty_costs_one_live_and_at_the_table_only_the_first_is_free():
    brawler = {("talents", "Brawl"): 4, ("abilities", "Brawl"): 1}
    assert offer(LIVE, "specialties", "Brawl: Holds", also=brawler).price == 1
    assert offer(TABLE, "specialties", "Brawl: Holds", also=brawler).price == 0
    brawler["specialties", "Brawl: Kicks"] = 1
    assert offer(TABLE, "specialties", "Brawl: Holds", also=brawler).price == 2


def test_a_listed_merit_keeps_its_own_points_whatever_is_sent():
    assert offer(TABLE, "merits", "Efficient Digestion", points=1).rating == 3


def test_a_negative_trait_goes_one_at_a_time_and_a_flaw_whole():
    assert offer(LIVE, "negative_social", "Shy", 2).rating == 1
    assert offer(LIVE, "flaws", "Lame", 3).rating == 0


def test_a_mortal_learns_no_discipline():
    mortal = replace(Buyer(Sheet(vampire=False)), mortal=True)
    assert "A mortal cannot" in quote(TABLE, mortal, ("disciplines", "Potence")).obstacle


def test_a_live_power_is_named_and_its_price_has_parts():
    found = offer(LIVE, "disciplines", "Fortitude", 2)
    assert found.label == "Fortitude 3: Resilience"
    assert [(each.label, each.amount) for each in found.parts] == [
        ("Intermediate power", 6),
        ("Out of clan", 1),
    ]
