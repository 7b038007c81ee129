"""The preview works out only the cards that it shows, and must still agree with the turn."""

from datetime import date

import pytest

from desk.plots.shutting import shut_out
from downtime.night.forecast import Forecast
from sheets.purse.services import add_upkeep
from tests.downtime.orders.test_standing_orders import a_miss, alleycat
from tests.downtime.steps import hold, hurt
from tests.support.game import fresh


def hunts(cards):
    return {
        card.name: (card.meal.ground, card.meal.dice, card.meal.difficulty)
        for card in cards
        if card.meal
    }


@pytest.mark.parametrize("skip_to", [None, date(1994, 5, 10)])
def test_its_totals_its_arrears_and_its_wounded_are_those_of_the_turn(game, skip_to):
    hold(game, game.character("Ada", xp=3, traits={"Resources": 2}), game.town()[0])
    for name in ("Bea", "Cy"):
        add_upkeep(game.storyteller, alleycat(game, name, blood=0), "Haven", 3100_00, reason="Test")
    hurt(game, alleycat(game, "Di", blood=0), 7)
    forecast = Forecast(fresh(game.storyteller), skip_to)
    entry, cards = game.turn(skip_to=skip_to, dice=a_miss)
    for figure in ("cards", "paid", "charged", "hurt"):
        assert forecast.totals[figure] == entry.detail[figure]
    assert forecast.in_arrears == [(card.name, card.purse) for card in cards[1:3]]
    wounded = [] if skip_to else [("Bea", False), ("Cy", False), ("Di", True)]
    assert [(each.name, each.falls) for each in forecast.wounded] == wounded
    assert forecast.totals["hungry"] == len(hunts(cards)) == (0 if skip_to else 2)


def test_the_hungry_come_first_and_a_card_read_alone_names_the_hunt_that_she_then_makes(game):
    game.town()
    for name, blood in (("Ada", 9), ("Bea", 5), ("Cy", 4), ("Di", 3), ("Eve", 2)):
        alleycat(game, name, blood=blood)
    forecast = Forecast(fresh(game.storyteller))
    alone = [card for who in forecast.in_order() for card in forecast.cards([who])]
    assert [card.name for card in alone] == ["Eve", "Di", "Cy", "Bea", "Ada"]
    assert [difficulty for *_, difficulty in hunts(alone).values()] == [6, 7, 7, 8]
    assert hunts(alone) == hunts(game.turn(dice=a_miss)[1])


def test_one_whom_she_is_shut_out_of_is_left_out_but_still_crowds_the_ground(game):
    game.town()
    ada, bea = alleycat(game, "Ada", blood=0), alleycat(game, "Bea")
    add_upkeep(game.storyteller, ada, "Haven", 3100_00, reason="Test")
    before = Forecast(fresh(game.storyteller)).cards([bea.pk])
    reader = game.member("second", role="storyteller")
    shut_out(reader, reader, ada)
    forecast = Forecast(fresh(reader))
    assert (forecast.in_order(), forecast.in_order("Ada")) == ([bea.pk], [])
    assert (forecast.wounded, forecast.in_arrears) == ([], [])
    assert (forecast.totals["cards"], forecast.totals["hungry"]) == (1, 1)
    assert forecast.totals["charged"] == -before[0].parts[-1].amount
    assert forecast.cards([bea.pk]) == before
    assert before[0].meal.difficulty == 7


def test_a_search_narrows_the_cards_but_not_the_warning_and_keeps_the_skip(game):
    alleycat(game, "Ada", blood=0)
    bea = alleycat(game, "Bea")
    client, url = game.client(game.storyteller), game.url("turn")
    page = client.get(url, {"q": "bE"})
    assert [card.name for card in page.context["cards"]] == ["Bea"]
    assert "Ada</a> has no blood" in page.text
    assert f'href="{game.url("standing_orders")}?as={bea.pk}"' in page.text
    page = client.get(url, {"q": "Zed", "skip_to": "1994-04-01"}).text
    assert "No card matches “Zed”." in page
    assert '<input type="hidden" name="skip_to" value="1994-04-01">' in page


def test_of_several_resources_only_her_best_of_the_paying_kind_counts(karmic_game):
    held = {"Finance (A car)": 3, "Finance (Cash)": 2, "Finances of an uncle": 5}
    ada = karmic_game.character(traits={("resources", name): dots for name, dots in held.items()})
    [card] = Forecast(fresh(karmic_game.storyteller)).cards([ada.pk])
    assert card.parts[0].label == "Resources 3"


def test_another_page_of_cards_opens_at_the_cards(game):
    alleycat(game, "Ada")
    page = game.client(game.storyteller).get(game.url("turn"), {"page": 2}).text
    assert 'href="?page=1#cards"' in page and 'id="cards"' in page


def test_with_no_cards_it_says_that_a_character_needs_a_player(game):
    page = game.client(game.storyteller).get(game.url("turn")).text
    assert "No player has a character in play" in page
