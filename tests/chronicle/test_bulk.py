"""Rows written together. With PostgreSQL and enough of them, that is another statement."""

from datetime import date
from decimal import Decimal

import pytest
from django.db import DataError, transaction

from chronicle.journal import bulk
from chronicle.journal.writing import open_entry
from chronicle.models import Line
from tests.support.game import fresh

AWKWARD = "Tab\t, line\n, \\N, \\., 100%s and ‘quotes’'"


@pytest.fixture(autouse=True)
def two_are_many(monkeypatch):
    monkeypatch.setattr(bulk, "MANY", 2)


def change(game, *changes):
    with open_entry(game.storyteller, "test.change", "Changed") as entry, entry.together():
        for her, field, value in changes:
            entry.set(entry.load(her), field, value, detail={"remark": AWKWARD})
    return entry.record


def test_every_kind_of_value_is_kept_as_it_was_given(game):
    ada, bea = game.character("Ada"), game.character("Bea")
    changes = [
        (ada, "sire", AWKWARD),
        (ada, "player_id", None),
        (ada, "xp_earned", Decimal("2.50")),
        (bea, "torpor_since", date(1994, 3, 1)),
        (bea, "revealed", False),
        (bea, "purse", -5),
    ]

    entry = change(game, *changes)

    assert [getattr(fresh(her), field) for her, field, _ in changes] == [c[2] for c in changes]
    lines = Line.objects.filter(entry=entry).order_by("pk")
    assert [each.field for each in lines] == [field for _, field, _ in changes]
    assert {each.detail["remark"] for each in lines} == {AWKWARD}
    assert not game.differences()


@pytest.mark.needs("postgres")
def test_text_that_is_too_long_is_refused_and_not_cut(game):
    ada, bea = game.character("Ada"), game.character("Bea")
    with pytest.raises(DataError, match="too long"):
        change(game, (ada, "name", "x" * 999), (bea, "name", "Beatrix"))
    with pytest.raises(DataError, match="too long"), transaction.atomic():
        bulk.insert_rows(Line, ["kind"], [["x" * 999], ["xp"]])
