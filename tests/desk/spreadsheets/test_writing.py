import io
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from chronicle.journal.writing import open_entry
from desk.imports import jobs, opening
from desk.imports.taking import take
from desk.plots.shutting import shut_out
from desk.spreadsheets.writing import roster_csv, town_csv, workbook, xp_log_csv
from downtime.town.plan import penance
from downtime.town.services import lay_out_town
from sheets.experience.services import award_xp
from sheets.models import Character
from tests.desk.spreadsheets.files import SAMPLES, read, rows_of
from tests.support.game import Game, fresh, site_plan

NAMES = ["=1+1", "+Ada", "-Bo", "@Cy", "'Tis", "'=Di", "''-5", "-5", "Total", 'Eve "Doc", Jr']
ELEVEN = "name,kind,player,clan,generation,physical,social,mental,status,xp_earned,xp_unspent"


def bring(game, data):
    source = jobs.start(game.storyteller, "ours")
    take(game.storyteller, source, opening.read(data, game.chronicle.book, {}), rehearse=False)
    assert game.differences() == []


def exports(game, reader=None):
    reader, cast = fresh(reader or game.storyteller), Character.objects.all()
    return roster_csv(reader, cast), xp_log_csv(reader, cast), town_csv(reader)


def furnished(book):
    game = Game("ours", book=book)
    traits = {("merits", 'Odd, "very" 2'): 3, ("disciplines", "=Flight"): 2, "Auspex": 1}
    cast = [game.character(name, xp=5, purse=1234, traits=traits, clan="Brujah") for name in NAMES]
    game.character("Gil", kind="ghoul", player=None, concept="- a driver")
    award_xp(game.storyteller, cast[:2], Decimal("1.5"), category="Story", reason="=cmd()")
    for field in ("xp_unspent", "xp_earned"):
        with open_entry(game.storyteller, "xp.correct", "Corrected XP") as entry:
            entry.add(entry.load(cast[0]), field, Decimal(-2))
    return game


@pytest.mark.parametrize("book", ["table", "live"])
def test_our_exports_import_again_unchanged(db, book):
    game = furnished(book)
    game.town(site_plan("=Diner", note="A secret"))
    files = exports(game)
    whole = workbook(game.storyteller, Character.objects.all())
    assert [each.name for each in read(files[0], book).sheets] == sorted(
        [*NAMES, "Gil"],
        key=list(Character.objects.order_by("name").values_list("name", flat=True)).index,
    )
    for data in (*files, whole):
        bring(game, data)
    assert exports(game) == files

    other = Game("other", book=book)
    bring(other, whole)
    roster, log, town = exports(other)
    assert (roster, town) == (files[0], files[2])
    assert sorted(log.splitlines()) == sorted(files[1].splitlines())

    third = Game("third", book=book)
    for data in files:
        bring(third, data)
    assert exports(third)[0] == files[0]


def test_no_exported_cell_runs(db):
    game = furnished("live")
    for data in exports(game):
        for cell in (cell for row in rows_of(data.decode()) for cell in row):
            assert not cell.startswith(("=", "+", "-", "@")) or Decimal(cell) < 0
    book = load_workbook(io.BytesIO(workbook(game.storyteller, Character.objects.all())))
    assert {cell.data_type for tab in book for row in tab for cell in row} == {"s", "n", "d"}


@pytest.mark.parametrize("book", ["table", "live"])
def test_eleven_columns_keep_their_totals(db, book):
    game = Game(book=book)
    text = f"{ELEVEN}\nAda,vampire,Bo,Brujah,11,7,5,3,2,20.5,4\nGil,ghoul,,,,4,3,3,0,0,0\n"
    bring(game, text.encode())
    assert [row[:11] for row in rows_of(exports(game)[0].decode("utf-8-sig"))] == rows_of(text)


def test_the_shipped_town_reads_back_whole(game):
    lay_out_town(game.storyteller, penance())
    for data in (town_csv(game.storyteller), workbook(game.storyteller, Character.objects.none())):
        assert read(data, "table").town == penance()


def test_the_samples_import(live_game):
    for name in ("roster", "xp_log", "town"):
        bring(live_game, SAMPLES[name].encode())
    roster, log, town = (each.decode() for each in exports(live_game))
    assert "Brawny x2, Quick" in roster and "The Crypt" in town
    assert "2024-03-02,Zoë Marrow,0,-3,Bought Celerity 2" in log


def test_each_reader_gets_only_what_she_may_see(game):
    game.character("Ada", xp=3)
    hidden = game.character("Lucian", player=None, xp=3)
    game.town(site_plan("Diner", note="The cook is a hunter"))
    shut_out(game.storyteller, game.narrator, hidden)
    seen = {
        role: b"".join(exports(game, getattr(game, role))).decode()
        for role in ("storyteller", "narrator", "auditor", "player")
    }
    assert all("Ada" in text and "Diner" in text for text in seen.values())
    assert [role for role in seen if "Lucian" in seen[role]] == ["storyteller", "auditor"]
    assert [role for role in seen if "a hunter" in seen[role]] == ["storyteller", "narrator"]


def test_queries_do_not_grow(game):
    def count():
        with CaptureQueriesContext(connection) as queries:
            exports(game)
        return len(queries)

    game.character("Ada", xp=1)
    game.town()
    few = count()
    for name in NAMES[:4]:
        game.character(name, xp=2)
    assert count() == few


def test_a_bare_total_leaves_named_traits_alone(live_game):
    live_game.character("Ada", traits={"Brawny": 2, "Quick": 1, "Witty": 2})
    before = exports(live_game)
    bring(live_game, b"name,physical,social\nAda,3,5\n")
    assert exports(live_game) == before
