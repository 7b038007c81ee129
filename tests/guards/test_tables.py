"""The other guards trust these to notice a write."""

import pytest
from django.db import connection

from chronicle.journal import triggers
from chronicle.journal.replay import differences
from chronicle.models import Line, Notice
from sheets.models import Character
from tests.guards.house import undone
from tests.guards.tables import as_furnished, changed_since, everything, subjects_written, watched


@pytest.mark.parametrize(
    "sql",
    [
        "update CHRONICLE_NOTICE set read = not read",
        'WITH old AS (SELECT 1) DELETE FROM "chronicle_notice"',
    ],
)
def test_a_write_is_noticed_however_it_is_worded(house, sql):
    before = everything()
    with connection.cursor() as cursor:
        cursor.execute(sql)
    assert changed_since(before) == ["chronicle_notice"]


def test_the_journals_bulk_writes_are_noticed(house):
    before = everything()
    house.roll(house.bea, house.open_site, [9] * 9)
    assert {"chronicle_entry", "chronicle_line"} <= set(changed_since(before))


def test_a_write_that_is_rolled_back_is_no_change(house):
    before = everything()
    with undone():
        Notice.objects.all().delete()
        assert changed_since(before) == ["chronicle_notice"]
    assert not changed_since(before)


def test_a_journal_that_has_grown_reads_as_it_would_in_full(house):
    house.roll(house.bea, house.open_site, [9] * 9)
    assert subjects_written() is not None
    with connection.cursor() as cursor:
        for table in ("chronicle_entry", "chronicle_line"):
            in_full = cursor.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
            assert everything()[table] == in_full


def test_a_reading_is_kept_only_until_something_is_written(house):
    count = Notice.objects.count
    assert as_furnished("notices", count) == as_furnished("notices", pytest.fail) > 0
    Notice.objects.all().delete()
    assert as_furnished("notices", count) == 0


def test_a_reading_that_writes_is_not_kept(house, built):
    with undone():
        assert as_furnished("deleted", lambda: Notice.objects.all().delete()[0]) > 0
    with watched(built[1]):
        assert as_furnished("deleted", lambda: "read again") == "read again"


def adas_birth(house):
    return Line.objects.filter(subject=Character.subject, subject_id=house.ada.pk).earliest("pk")


def edit_a_row(house):
    Character.objects.filter(pk=house.ada.pk).update(purse=1)


def add_a_line(house, pk=None):
    line = adas_birth(house)
    line.pk, line.field, line.born, line.before, line.after = pk, "purse", None, 7, 8
    line.save(force_insert=True)


def add_a_line_before_the_others(house):
    add_a_line(house, pk=-1)


def edit_an_old_line(house):
    line = adas_birth(house)
    triggers.drop()
    Line.objects.filter(pk=line.pk).update(born=line.born | {"purse": 1})


@pytest.mark.parametrize(
    ("tamper", "table"),
    [
        (edit_a_row, "sheets_character"),
        (add_a_line, "chronicle_line"),
        (add_a_line_before_the_others, "chronicle_line"),
        (edit_an_old_line, "chronicle_line"),
    ],
)
def test_tampering_is_noticed_and_the_short_replay_finds_what_a_full_one_does(house, tamper, table):
    before = everything()
    tamper(house)
    assert table in changed_since(before)
    assert house.differences() == differences(house.storyteller.chronicle_id) != []
