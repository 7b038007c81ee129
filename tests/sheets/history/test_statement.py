"""The XP statement and its charts."""

from datetime import date
from decimal import Decimal

import pytest

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.models import Member
from desk.history.rules import Point, closing, scale
from desk.history.statement import POINTS, purse_points, statement_of
from sheets.experience.services import grant_xp, spend_xp
from sheets.models import Character
from tests.sheets.history.steps import award, buy, on
from tests.support.filling import words
from tests.support.game import Game, fresh


def page(game, character, **query):
    return game.client(game.player).get(game.url("xp_statement", character.pk), query)


def test_it_lists_awards_spends_and_reversals_with_a_running_balance(either):
    with on(1):
        ada = either.character(xp=4)
    with on(2):
        award(either, "2.5", ada)
        buy(either, ada, 5, "Auspex")
    with on(3):
        reverse(either.storyteller, buy(either, ada, 1, "Potence"), reason="Slip")
    shown = page(either, ada)
    rows = [(m.change, m.balance.unspent) for m, _, _ in shown.context["leaf"].rows]
    assert rows == [(4, 4), (2.5, 6.5), (-5, 1.5), (-1, 0.5), (1, 1.5)]
    assert "Earned 6.5 − Spent 5 = Unspent 1.5" in words(shown)
    assert "Story, earned 2 January 2020" in words(shown)
    assert "Auspex (Disciplines) 0 → 1" in words(shown)
    assert shown.context["charts"][0].rows == [
        (date(2020, 1, 1), ["4", "4"]),
        (date(2020, 1, 2), ["6.5", "1.5"]),
        (date(2020, 1, 3), ["6.5", "1.5"]),
    ]


def test_one_entry_that_awards_and_spends_shows_both_and_reverses_without_a_debt(game):
    ada = game.character()
    with open_entry(game.storyteller, "test", "Both") as entry:
        grant_xp(entry, entry.load(ada), Decimal(5), category="Story")
        spend_xp(entry, entry.load(ada), 3, "It costs 3")
    reverse(game.storyteller, entry.record, reason="Slip")
    assert [m.balance.unspent for m in statement_of(game.player, ada).movements] == [5, 2, 5, 0]


def test_each_page_brings_forward_what_the_one_before_carried(game):
    ada = game.character()
    for _ in range(30):
        award(game, 1, ada)
    latest, earliest, beyond = (page(game, ada, page=n).context["leaf"] for n in (1, 2, 99))
    assert (earliest.brought.unspent, earliest.carried.unspent) == (0, 5)
    assert (latest.brought.unspent, latest.carried.unspent) == (5, 30)
    assert beyond.carried == earliest.carried


def test_it_says_so_when_the_sheet_was_edited_by_hand(game):
    ada = game.character(xp=4)
    assert "does not account" not in words(page(game, ada))
    Character.objects.update(xp_unspent=9)
    assert "does not account" in words(page(game, ada))


def test_with_no_xp_it_says_what_belongs_there(game):
    assert "No XP yet" in words(page(game, game.character()))


def test_a_long_purse_is_sampled_in_two_queries(game, django_assert_num_queries):
    ada = game.character(purse=100_00, traits={"Resources": 2})
    for _ in range(POINTS + 10):
        game.turn()
    # As a page has her.
    reader = Member.objects.select_related("chronicle").get(pk=game.player.pk)
    with django_assert_num_queries(2):
        points = purse_points(reader, ada)
    assert 2 < len(points) <= POINTS
    assert points[-1] == Point(date(1994, 4, 19), (Decimal(fresh(ada).purse) / 100,))


def test_without_holdings_there_is_no_purse(db):
    game = Game(systems=[])
    ada = game.character(xp=1, purse=5_00)
    for name in ("xp_statement", "past_sheet", "compare_dates"):
        assert "Purse" not in words(game.client(game.player).get(game.url(name, ada.pk)))


@pytest.mark.parametrize(
    ("values", "marks"),
    [([0], [0, 1]), ([17], [0, 5, 10, 15, 20]), ([-3, 4], [-4, -2, 0, 2, 4])],
)
def test_an_axis_has_round_marks_and_includes_nothing(values, marks):
    assert scale([Decimal(value) for value in values]) == marks


def test_a_night_played_again_replaces_its_first_playing():
    points = [Point(date(1994, 3, day), (n,)) for n, day in enumerate([1, 2, 3, 2])]
    assert closing(points, 9) == [points[0], points[3]]
