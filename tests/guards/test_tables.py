"""The other guards trust these to notice a write."""

import pytest
from django.db import connection

from chronicle.models import Notice
from tests.guards.house import undone
from tests.guards.tables import changed_since, everything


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
