"""The status report: what each began and ended with, and who gave or took each point."""

import csv
import io
from datetime import date
from itertools import product

import pytest
from django.http import QueryDict

from chronicle.journal.writing import open_entry
from desk.checks import status_views
from desk.checks.forms import SORTS, StatusFilter
from desk.checks.marks import mark_checked
from desk.checks.status_tally import tally
from salon.status import services as status
from salon.status.petitions import confirm
from salon.status.powers import STRIP
from salon.status.reading import permanent_of
from salon.status.recording import Right
from salon.status.temporary import spend_temporary
from sheets.models import Trait
from sheets.purchases.services import approve, ask
from tests.desk.checks.steps import at_court, edit, punish, undo
from tests.salon.status.steps import house_rule, kindred, uses
from tests.sheets.history.steps import on
from tests.support.filling import words
from tests.support.game import Game, fresh


@pytest.fixture
def court(db):
    with on(1):
        game = Game(book="live")
        game.prince = game.character("Prince", player=None, acknowledged=True)
        game.ada = game.character(acknowledged=True, traits={"Admired": 1})
    with on(5):
        game.granted = grant(game, "Feared")
    with on(10):
        terms = {"by": game.prince, "why": "She spoke out of turn", "name": "Admired"}
        game.stripped = at_court(game.narrator, status.strip, game.ada, **terms)
    return game


def grant(game, name, **terms):
    return at_court(game.storyteller, status.grant, game.ada, by=game.prince, name=name, **terms)


def report(game, **filters):
    return game.client(game.auditor).get(game.url("status_report"), filters)


def hers(game, **filters):
    ((account, moves, _),) = report(game, character="Ada", **filters).context["changed"]
    return account.began.total, [(m.deed, m.name, m.change) for m in moves], account.ended.total


def sheet(game, **filters):
    text = game.client(game.auditor).get(game.url("status_csv"), filters).text
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_a_span_takes_in_both_of_its_days_and_nothing_else(court):
    granted, stripped = ("Granted", "Feared", 1), ("Stripped", "Admired", -1)
    assert hers(court, since="2020-01-05", until="2020-01-09") == (1, [granted], 2)
    assert hers(court, since="2020-01-06", until="2020-01-10") == (2, [stripped], 1)
    assert hers(court, since="2020-01-11") == (1, [], 1)
    assert hers(court, until="2019-12-31") == (0, [], 0)


def test_a_span_can_be_nights_of_the_game(court):
    court.turn()
    grant(court, "Just")
    assert hers(court, since="1994-03-02", calendar="game") == (1, [("Granted", "Just", 1)], 2)


def test_a_loss_says_who_by_what_right_why_and_on_whose_word(court):
    page = report(court, since="2020-01-10")
    for text in (
        *("Began with 2 Admired, Feared", "Ended with 1 Feared", "Stripped: Admired"),
        *("By Prince (Prince)", "She spoke out of turn", "On the word of Narrator, as narrator"),
        *("0 gained and 1 lost", "Unchanged"),
    ):
        assert text in words(page)
    assert f'href="{court.url("entry", court.stripped.pk)}"' in page.text


def test_edits_cessions_and_reversals_all_add_up_to_what_she_holds(court):
    edit(court, court.ada, {("status", "Famous"): 2})
    undo(court, grant(court, "Just"))
    at_court(court.storyteller, status.cede, court.ada, court.prince, name="Feared")
    began, moves, ended = hers(court)
    assert moves[-4:] == [
        *(("Sheet edited", "Famous", 2), ("Granted", "Just", 1)),
        *(("Reversed", "Just", -1), ("Ceded", "Feared", -1)),
    ]
    assert began + sum(move[2] for move in moves) == ended == permanent_of(fresh(court.ada)) == 2
    assert "To Prince" in words(report(court))


def test_a_dot_is_gained_when_granted_and_its_payment_names_who_asked_and_who_approved(game):
    ada = game.character(acknowledged=True, xp=10)
    at_court(game.storyteller, status.grant, ada)
    assert "Ended with 1 Acknowledged · 1 unpaid" in words(report(game))
    bought = ask(game.player, ada, ("status", "Status"))
    approve(game.storyteller, bought, price=bought.price)
    *_, paid, ended = sheet(game)
    assert (paid["deed"], paid["change"], ended["status"], ended["unpaid"]) == (
        *("Paid for", "0", "1", "0"),
    )
    assert (paid["acted"], paid["confirmed"]) == (
        "Player, as player",
        "Storyteller, as storyteller",
    )
    assert hers(game, actor="Player")[1] == [("Paid for", "Status", 0)]


def test_what_comes_together_is_one_row(court):
    with open_entry(court.storyteller, "office.seat", "Seated", reason="Praxis") as entry:
        status.invest(entry, court.ada, "Prince", ["Exalted", "Famous"], Right())
    assert hers(court, since="2020-01-11") == (1, [("Came with office", "Exalted, Famous", 2)], 3)


def test_a_confirmed_power_names_the_player_who_acted_and_the_storyteller_who_confirmed(live_game):
    game = live_game
    house_rule(game, confirm_first="always")
    ada, bea = kindred(game, "Ada", 4), kindred(game, "Bea", 2, player=game.member("other"))
    confirm(game.storyteller, uses(game, ada, STRIP, bea))
    *_, lost, _ = sheet(game, character="Bea")
    assert (lost["deed"], lost["by"], lost["change"]) == ("Stripped", "Ada", "-1")
    assert lost["acted"] == "Player, as player"
    assert "Confirmed by Storyteller, as storyteller" in words(report(game, actor="Player"))


def test_a_loss_over_a_boon_links_to_that_boon(court):
    boon = punish(court, court.prince, court.ada, court.prince)
    assert report(court).text.count(f'href="{court.url("boon", boon.pk)}"') == 1
    assert [row["boon"] for row in sheet(court, sort="losses")] == ["", "", str(boon.pk), ""]


def test_clan_status_is_counted_apart(court):
    edit(court, court.ada, {}, clan="Brujah")
    grant(court, "Just", clan="Brujah")
    *_, gained, ended = sheet(court, character="Ada")
    assert (gained["scope"], ended["status"], ended["clan_status"]) == ("Brujah", "1", "1")


def test_temporary_status_shows_only_when_asked_for(court):
    at_court(court.player, spend_temporary, court.ada, by=court.ada)
    assert hers(court, since="2020-01-11") == (1, [], 1)
    assert [row["temporary"] for row in sheet(court, sort="temporary")] == ["", "-1", ""]


def test_it_filters_by_giver_by_member_and_by_direction(court):
    assert [move[0] for move in hers(court, by="Prince")[1]] == ["Granted", "Stripped"]
    assert hers(court, actor="Narrator") == hers(court, sort="losses")
    assert hers(court, sort="losses")[1] == [("Stripped", "Admired", -1)]
    assert "before the first date" in words(report(court, since="2020-02-01", until="2020-01-01"))


def test_only_what_is_new_begins_at_each_characters_own_mark(court):
    mark_checked(court.auditor, [court.ada], date(2020, 1, 7))
    mark_checked(court.auditor, [court.prince], date(2020, 1, 1))
    assert hers(court, new=1) == (2, [("Stripped", "Admired", -1)], 1)
    assert {row["character"] for row in sheet(court, new=1)} == {"Ada"}


def test_a_long_record_is_cut_short_and_leads_to_the_rest(court, monkeypatch):
    monkeypatch.setattr(status_views, "MOVES_EACH", 1)
    page = report(court, since="2020-01-02")
    assert "1 earlier change" in words(page)
    assert "?since=2020-01-02&amp;character=Ada" in page.text


def test_the_totals_count_those_on_other_pages_and_reversals_too(court, monkeypatch):
    monkeypatch.setattr(status_views, "CHARACTERS_ON_A_PAGE", 1)
    edit(court, court.prince, {("status", "Famous"): 2})
    undo(court, grant(court, "Just"))
    for filters in ({}, {"page": 2}):
        page = report(court, since="2020-01-11", **filters)
        assert "3 gained and 1 lost" in words(page)
        assert ("Sheet edited: Famous" in words(page)) == bool(filters)
    assert "1 gained and 0 lost" in words(report(court, since="2020-01-11", by="Prince"))


def test_no_cell_of_the_spreadsheet_runs_as_a_formula(court):
    edit(court, court.prince, {}, name="@Prince")
    grant(court, "+Odd", why="=1+1", right="-A1")
    *_, row, _ = sheet(court, character="Ada")
    cells = [row[name] for name in ("by", "trait", "why", "right", "change")]
    assert cells == ["'@Prince", "'+Odd", "'=1+1", "'-A1", "1"]


def test_without_any_status_the_page_says_what_belongs_there(game):
    game.character()
    assert "No Status yet" in words(report(game))


def test_the_databases_totals_and_order_are_those_of_the_replay(court):
    bea, cal, dot, eve = (
        court.character(name, player=None) for name in ("Bea", "Cal", "Dot", "Eve")
    )
    with on(11):
        edit(court, bea, {("status", "Famous"): 2, ("status", "Just"): 1})
        edit(court, cal, {}, acknowledged=True)
        edit(court, dot, {("status", "Just"): 1}, acknowledged=True)
        edit(court, dot, {("status", "Just"): 0}, acknowledged=False)
        edit(court, eve, {("clan_status", "Just"): 1}, clan="Brujah")
    with on(13):
        edit(court, bea, {("status", "Famous"): 1, ("status", "Just"): 3})
        undo(court, grant(court, "Just"))
        with open_entry(court.storyteller, "test", "An act and an edit") as entry:
            status.invest(entry, court.prince, "Prince", ["Exalted"], Right())
            entry.add(entry.find(Trait, character=court.prince, name="Exalted")[0], "rating", 2)
    with on(15):
        at_court(court.player, spend_temporary, court.ada, by=court.ada)
        mark_checked(court.auditor, [bea], date(2020, 1, 12))
    shut_out = fresh(court.narrator)
    shut_out.shut_characters = [bea.pk]
    spans = ("", "since=2020-01-12", "since=2020-01-14", "until=2020-01-11", "new=1")
    for reader, span, sort in product((court.auditor, shut_out), spans, SORTS):
        form = StatusFilter(QueryDict(f"{span}&sort={sort}"), reader)
        assert form.is_valid()
        unchanged = not (form.picks_moves or span == "new=1")
        summed = tally(reader, form._span(), sort, unchanged=unchanged, most=9)
        replayed = [each.character.pk for each in form.accounts()]
        assert summed == (replayed, *form.totals()), (span, sort)
        assert reader is court.auditor or bea.pk not in summed.ids
    assert "Began with 3 Famous ×2, Just Ended with 4" in words(report(court, since="2020-01-12"))


def test_the_spreadsheet_is_the_same_when_read_in_batches(court, monkeypatch):
    whole = sheet(court)
    monkeypatch.setattr("desk.checks.words.BATCH", 1)
    assert len(whole) > 4
    assert sheet(court) == whole
