"""The journal cannot be rewritten, and a replay catches whatever went around it."""

import pytest
from django.db import IntegrityError, connection, transaction

from chronicle.journal import triggers
from chronicle.models import Chronicle, Line, Member
from downtime.models import Bank, Round, Site
from sheets.models import Character, Trait, Upkeep
from sheets.purse.services import spend

every_table = pytest.mark.parametrize(
    "table", ["chronicle_entry", "chronicle_line", "chronicle_reliance"]
)


@pytest.fixture
def ada(game):
    """With a night and a round behind her, so that each of the journal's tables has rows."""
    character = game.character(purse=10_00)
    game.turn()
    game.roll(character, game.town()[0], [10])
    assert game.differences() == []
    # PostgreSQL will not truncate a table that has checks waiting for the commit.
    connection.check_constraints()
    return character


def refused(sql):
    with (
        pytest.raises(IntegrityError) as raised,
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute(sql)
    return "the journal is append-only" in str(raised.value)


@every_table
def test_the_database_refuses_to_change_or_remove_journal_rows(ada, table):
    assert refused(f"UPDATE {table} SET id = id")
    assert refused(f"DELETE FROM {table} WHERE id > 0")
    assert refused(f"DELETE FROM {table}")
    if connection.vendor == "postgresql":
        assert refused(f"TRUNCATE {table} CASCADE")
    else:
        assert refused(f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}")


def test_lifted_triggers_are_reported_missing_and_come_back(ada):
    assert triggers.missing() == []
    with triggers.lifted():
        assert triggers.missing()
    assert triggers.missing() == []
    assert refused("DELETE FROM chronicle_line")


@pytest.mark.parametrize(
    ("model", "field", "value"),
    [
        (Character, "purse", 1),
        (Character, "xp_unspent", 50),
        (Character, "state", "away"),
        (Trait, "rating", 4),
        (Trait, "name", "Luck"),
        (Upkeep, "monthly", 0),
        (Bank, "successes", 9),
        (Round, "faces", [10, 10]),
    ],
)
def test_a_replay_catches_a_value_edited_by_hand_and_says_whose(game, ada, model, field, value):
    model.objects.filter(pk=model.objects.earliest("pk").pk).update(**{field: value})
    [found] = game.differences()
    assert found.character_id == ada.pk
    assert found.text.startswith(f"{field} of ")


def test_a_replay_catches_edits_to_the_calendar_the_town_and_the_members(game, ada):
    Chronicle.objects.update(night="1994-04-01")
    Site.objects.filter(name="Depot").update(holder=ada)
    Member.objects.filter(pk=game.player.pk).update(role="storyteller")
    fields = sorted(found.text.split()[0] for found in game.differences())
    assert fields == ["holder_id", "night", "role"]


def test_a_later_honest_entry_does_not_launder_an_edit(game, ada):
    Character.objects.update(purse=500_00)
    spend(game.player, ada, 1_00)
    [found] = game.differences()
    assert f"entry {game.last_entry().pk} found it at 50000" in found.text


def test_a_replay_catches_a_row_added_by_hand(game, ada):
    Trait.objects.create(
        chronicle=game.chronicle, character=ada, group="disciplines", name="Potence", rating=5
    )
    [found] = game.differences()
    assert found.character_id == ada.pk
    assert "(Potence) is not in the journal" in found.text


@pytest.mark.parametrize("end", ["earliest", "latest"])
def test_a_replay_catches_a_row_deleted_by_hand(game, ada, end):
    getattr(Trait.objects, end)("pk").delete()
    [found] = game.differences()
    assert found.character_id == ada.pk
    assert "its row is gone" in found.text


def test_a_replay_catches_a_line_removed_behind_the_triggers(game, ada):
    with triggers.lifted():
        Line.objects.filter(field="blood").delete()
        connection.check_constraints()
    [found] = game.differences()
    assert "is 9, but the journal says 10" in found.text


def test_one_chronicles_edit_is_not_anothers_difference(game, live_game, ada):
    Character.objects.update(blood=1)
    assert (len(game.differences()), live_game.differences()) == (1, [])
