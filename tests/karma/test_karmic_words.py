"""A karmic chronicle speaks of Power and types, and prices nothing in XP."""

import re

import pytest

from chronicle.house_rules.services import change_rule
from chronicle.rulebooks.shelf import rulebook
from downtime.models import Site
from downtime.orders.meals import Meal
from salon.status.services import grant
from tests.desk.checks.steps import at_court
from tests.karma.test_karmic_crawl import furnished
from tests.support.karma import with_lore

pytestmark = pytest.mark.django_db


def text_at(game, path):
    page = game.client(game.storyteller).get(game.url("home") + path)
    assert page.status_code == 200, path
    return re.sub(r"<[^>]+>", " ", page.text)


def test_the_house_rules_list_xp_only_while_there_is_xp(karmic_game):
    game = karmic_game
    for path in ("rules/", "rules/advancement/", "rules/rounds/", "rules/games/"):
        assert not re.search(r"\bXP\b|experience", text_at(game, path)), path
    assert "are earned, then paid" in text_at(game, "rules/advancement/")

    change_rule(game.storyteller, ("karma", "advancement"), "XP and karma", reason="Agreed")
    assert "Most XP earned in a month" in text_at(game, "rules/advancement/")
    assert "XP for a fief" in text_at(game, "rules/rounds/")
    assert "XP carried on retirement" in text_at(game, "rules/endings/")


def test_settings_rumours_edges_and_orders_use_the_rulebooks_words():
    game = furnished()
    site = Site.objects.get()
    for path, words in {
        "settings/": "a supernatural spends one Power",
        "salon/rumours/new/": "fit the type, the coterie",
        f"town/sites/{site.pk}/edges/clan/": "Type",
        "audit/status/": "in her type",
    }.items():
        text = text_at(game, path)
        assert words in text and not re.search(r"(?i)\b(clans?|blood|vampire)\b", text), path


def test_a_meal_is_told_in_power_and_edge_and_the_ground_keeps_its_name():
    meal = Meal(herd=1, ground="Blood Alley", hunt_id=1, outcome="Success", take=2, willpower=1)
    herd, hunt = meal.told(rulebook("karmic").words)
    assert herd == "1 Power from her Herd."
    assert "Blood Alley" in hunt and hunt.endswith("success, 2 Power and 1 Edge.")


def test_a_new_chronicle_asks_for_its_types_until_it_has_some(karmic_game):
    assert "Enter your supernatural types" in text_at(karmic_game, "")
    assert "Enter your supernatural types" not in text_at(with_lore(karmic_game), "")


def test_her_status_page_does_not_say_that_acknowledgment_comes_first(karmic_game):
    page = text_at(karmic_game, f"salon/status/of/{karmic_game.character().pk}/")
    assert "She has no Status here" in page and "The first is Acknowledgment" not in page


def test_she_raises_a_fellow_of_her_type_and_no_clanmate(karmic_game):
    ada = karmic_game.character()
    at_court(karmic_game.storyteller, grant, ada)
    for path in (f"salon/status/of/{ada.pk}/", f"salon/status/of/{ada.pk}/use/raise/"):
        page = text_at(karmic_game, path)
        assert "Raise a fellow of her type" in page and "clan" not in page
