"""Finding one's way through an outcome, and between periods."""

import pytest

from chronicle.refusal import Refusal
from salon.actions import review_views
from tests.salon.actions.steps import files, has_banked, holder
from tests.support.filling import words
from tests.support.game import post
from tests.support.periods import closed, opened


def review(game, period, query=""):
    return words(game.client(game.storyteller).get(game.url("influence_review", period.pk) + query))


@pytest.fixture
def cyril(game):
    return holder(game, "Cyril", Police=2)


def test_a_long_outcome_opens_on_who_moves_and_a_list_of_spheres(game, bea, cyril, monkeypatch):
    monkeypatch.setattr(review_views, "AT_ONCE", 1)
    has_banked(game, cyril, "Police", 6)
    period = closed(game, files(game, bea, "Street", "grow", 1, words="Bribes").period)
    whole = review(game, period)
    assert "Who falls and rises Cyril Police 2 Earns 3" in whole
    assert "Street 1 action" in whole and "Bribes" not in whole
    assert "Bribes" in review(game, period, "?sphere=Street")


def test_one_sphere_shows_its_own_favours_and_counts_the_others(game, ada, cyril):
    files(game, ada, "Street", "favour", 1, words="Gossip")
    period = closed(game, files(game, cyril, "Police", "favour", 1, words="A plate").period)
    shown = review(game, period, "?sphere=Street")
    assert "1 favour has no answer" in shown and "1 thing to settle in other spheres" in shown
    assert "Gossip" in shown and "A plate" not in shown


def test_the_outcome_is_searched_by_a_holder_s_name(game, ada, bea):
    files(game, ada, "Street", "grow", 1, words="Soup")
    period = closed(game, files(game, bea, "Street", "grow", 1, words="Bribes").period)
    shown = review(game, period, "?q=bea")
    assert "Bribes" in shown and "Soup" not in shown
    assert "No holder has that name" in review(game, period, "?q=Zed")


def test_favours_are_answered_one_after_another_and_a_skipped_one_comes_round(game, ada, bea):
    first, second = (files(game, her, "Street", "favour", 1, words="News") for her in (ada, bea))
    client = game.client(game.storyteller)

    def answers(favour, answer):
        url = game.url("rule_on_influence", favour.pk)
        seen = client.get(url).context["form"]["seen"].value()
        return post(client, url, {"answer": answer, "seen": seen, "next": "1"}).url

    assert answers(first, "") == game.url("rule_on_influence", second.pk)
    assert answers(second, "Little") == game.url("rule_on_influence", first.pk)
    assert answers(first, "Much").startswith(game.url("influence_review", first.period_id))


def test_a_late_form_is_sent_on_to_the_open_period_not_to_a_reopening(game, ada):
    period = closed(game)
    opened(game, "Lent")
    with pytest.raises(Refusal, match="File in Lent instead"):
        files(game, ada, "Street", "grow", 1, period=period)


def test_opening_and_reopening_say_what_they_cost(game):
    period, client = closed(game), game.client(game.storyteller)
    assert "released, but not reopened" in words(client.get(game.url("open_period")))
    reopening = words(client.get(game.url("reopen_period", period.pk)))
    assert "Amendments and choices of seat are dropped" in reopening


def test_a_contest_shows_what_each_rival_has_banked_and_that_it_is_undecided(game):
    dora, edna = (holder(game, name, Police=4) for name in ("Dora", "Edna"))
    has_banked(game, dora, "Police", 12)
    has_banked(game, edna, "Police", 11)
    period = closed(game, files(game, edna, "Police", "grow", 3).period)
    shown = review(game, period)
    assert "Edna 14 banked Dora 12 banked" in shown
    assert "staff have yet to choose who earns 5" in shown and "no seat is free" not in shown
    choice = {"sphere": "Police", "level": 5, "chosen": dora.pk}
    url = game.url("choose_influence", period.pk) + "?sphere=Police"
    assert post(game.client(game.storyteller), url, choice).url.endswith("/?sphere=Police")
    assert "no seat is free at 5" in review(game, period)
