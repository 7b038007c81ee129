"""Writing entries, one-time keys, and who may read what."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from chronicle.clock import stopped_at
from chronicle.journal import keys
from chronicle.journal.reading import lines_for, staff_note_for
from chronicle.journal.tracking import Audience, Kind, Tracked
from chronicle.journal.writing import Machine, open_entry
from chronicle.members.services import appoint, remove
from chronicle.models import Entry, Line, Receipt, Role
from chronicle.refusal import Refusal
from sheets.experience.services import award_xp
from sheets.models import Character, Trait
from sheets.purse.services import spend
from sheets.vitals.services import change_pool
from tests.support.game import fresh


@pytest.fixture
def ada(game):
    return game.character(purse=10_00)


def changes(entry):
    return list(entry.lines.order_by("pk").values_list("field", "before", "after"))


def test_an_entry_says_who_did_what_why_and_when(game, ada):
    moment = datetime(2026, 6, 1, 12, tzinfo=UTC)
    with stopped_at(moment):
        spend(game.player, ada, 2_50, reason="A taxi")
    entry = game.last_entry()
    assert (entry.actor, entry.role, entry.reason) == (game.player, "player", "A taxi")
    assert (entry.at, entry.night) == (moment, date(1994, 3, 1))
    line = entry.lines.get()
    assert (line.character_id, line.kind, line.before, line.after) == (ada.pk, "money", 1000, 750)


def test_an_entry_keeps_the_role_that_she_had_then(game, ada):
    change_pool(game.narrator, ada, "blood", -1)
    entry = game.last_entry()
    appoint(game.storyteller, game.narrator, Role.PLAYER)
    assert fresh(entry).role == "narrator"


def test_a_command_is_recorded_without_a_member(game, ada):
    with open_entry(Machine(ada.chronicle_id), "test", "Test") as entry:
        entry.add(entry.load(ada), "xp_earned", Decimal("0.5"))
    assert (entry.record.actor, entry.record.role) == (None, "command line")
    assert changes(entry.record) == [("xp_earned", "0.00", "0.50")]


def test_an_entry_that_changes_nothing_is_not_kept(game, ada):
    before = game.last_entry()
    with open_entry(game.storyteller, "test", "Test") as entry:
        entry.set(entry.load(ada), "blood", 10)
    assert game.last_entry() == before


def test_a_service_acts_on_the_row_as_it_is_and_not_as_it_was_handed(game, ada):
    spend(game.player, ada, 6_00)
    assert ada.purse == 10_00
    with pytest.raises(Refusal, match=r"Ada has \$4.00"):
        spend(game.player, ada, 6_00)


def test_nested_services_join_the_callers_entry(game, ada):
    entries = Entry.objects.count()
    with open_entry(game.player, "test", "A night out"):
        spend(game.player, ada, 1_00)
        change_pool(game.player, ada, "blood", -1)
        spend(game.player, ada, 2_00)
    assert (Entry.objects.count(), game.last_entry().title) == (entries + 1, "A night out")
    assert changes(game.last_entry()) == [
        ("purse", 1000, 900),
        ("blood", 10, 9),
        ("purse", 900, 700),
    ]


def test_a_refusal_rolls_back_the_whole_entry_and_the_next_starts_clean(game, ada):
    with pytest.raises(Refusal), open_entry(game.player, "test", "A night out"):
        change_pool(game.player, ada, "blood", -1)
        spend(game.player, ada, 99_00)
    spend(game.player, ada, 1_00)
    assert (fresh(ada).blood, changes(game.last_entry())) == (10, [("purse", 1000, 900)])
    assert game.differences() == []


def test_an_override_without_a_reason_is_rolled_back(game, ada):
    with (
        pytest.raises(Refusal, match="needs a reason"),
        open_entry(game.storyteller, "test", "Test", reason=" ") as entry,
    ):
        entry.record.override = True
        entry.set(entry.load(ada), "generation", 4)
    assert fresh(ada).generation == 13


def test_an_entry_reaches_nothing_in_another_chronicle(game, live_game, ada):
    with open_entry(live_game.storyteller, "test", "Test") as entry:
        with pytest.raises(Refusal, match="not in this chronicle"):
            entry.load(ada)
        with pytest.raises(Refusal, match="not in this chronicle"):
            entry.set(ada, "blood", 1)
        with pytest.raises(RuntimeError, match="two chronicles"):
            spend(game.player, ada, 1_00)


def test_someone_removed_since_her_page_loaded_cannot_write(game, ada):
    remove(game.storyteller, game.narrator)
    with pytest.raises(Refusal, match="has just changed"):
        change_pool(game.narrator, ada, "blood", -1)


def test_routine_changes_to_different_fields_of_many_rows_are_all_saved(game, ada):
    bea = game.character("Bea")
    with open_entry(game.storyteller, "test", "Test") as entry, entry.routine():
        entry.set(entry.load(ada), "blood", 4)
        entry.set(entry.load(bea), "purse", -7)
    assert [(each.blood, each.purse) for each in map(fresh, (ada, bea))] == [(4, 10_00), (10, -7)]
    assert [line.routine for line in entry.record.lines.all()] == [True, True]


def pay(game, ada, cents, *, key="first", member=None):
    member = member or game.player
    return keys.once(member, key, f"pay {cents}", lambda: spend(member, ada, cents).purse)


def test_a_repeated_key_acts_once_and_gives_the_first_result(game, ada):
    assert [pay(game, ada, 1_00, key=key) for key in ("a", "b", "a")] == [9_00, 8_00, 9_00]
    assert fresh(ada).purse == 8_00


def test_a_key_sent_again_with_another_request_is_refused(game, ada):
    pay(game, ada, 1_00)
    with pytest.raises(Refusal, match="already been sent"):
        pay(game, ada, 2_00)
    assert fresh(ada).purse == 9_00


def test_a_refusal_spends_no_key(game, ada):
    with pytest.raises(Refusal):
        pay(game, ada, 99_00)
    assert not Receipt.objects.exists()
    assert pay(game, ada, 1_00) == 9_00


def test_each_member_has_her_own_keys(game, ada):
    pay(game, ada, 1_00)
    assert keys.earlier_result(game.storyteller, "first", "pay 100") is None
    assert pay(game, ada, 1_00, member=game.storyteller) == 8_00


def test_each_line_is_read_only_by_its_audience(game, live_game, ada):
    bea = game.character("Bea", player=game.member("other"))
    with open_entry(game.storyteller, "test", "Test") as entry:
        for audience in Audience:
            described = Tracked(audience.name, Kind.SHEET, audience)
            entry.set(entry.load(ada), "sire", audience.name, described=described)

    def read_by(member, *own):
        return {line.label for line in lines_for(member, own).filter(entry=entry.record)}

    assert read_by(live_game.storyteller, ada.pk) == set()
    assert read_by(bea.player, bea.pk) == {"EVERYONE"}
    assert read_by(game.player, ada.pk) == {"EVERYONE", "PLAYER"}
    assert read_by(game.narrator) == read_by(game.auditor) == {"EVERYONE", "PLAYER", "STAFF"}
    assert read_by(game.storyteller) == {"EVERYONE", "PLAYER", "STAFF", "STORYTELLERS"}


def test_the_staff_note_is_kept_from_players(game, ada):
    award_xp(game.storyteller, [ada], 1, category="Story", reason="Well played", staff_note="Hush")
    readers = (game.player, game.narrator, game.auditor)
    assert [staff_note_for(each, game.last_entry()) for each in readers] == ["", "Hush", "Hush"]


def test_no_line_copies_a_persons_name(game):
    member = game.member("wilhelmina")
    game.character(player=member)
    appoint(game.storyteller, member, Role.NARRATOR)
    assert "wilhelmina" not in repr([*Line.objects.values(), *Entry.objects.values()]).lower()


def test_an_entry_finds_rows_by_their_terms_and_holds_one_copy_of_each(game):
    ada = game.character(traits={"Auspex": 1, "Potence": 2})
    bea = game.character("Bea", traits={"Auspex": 3})
    with open_entry(game.storyteller, "test", "Looking") as entry:
        (hers,) = entry.find(Trait, character=ada, name="Auspex")
        (theirs,) = entry.find(Trait, character=bea, name="Auspex")
        (other,) = entry.find(Trait, character=ada, name="Potence")
        assert (hers.rating, theirs.rating, other.rating) == (1, 3, 2)
        assert entry.find(Trait, Trait.rows_of, name="Auspex") == [hers, theirs]
        assert entry.load(fresh(hers)) is hers


def test_a_long_list_of_ids_loads_like_a_short_one(game, monkeypatch):
    ada, bea = game.character(), game.character("Bea")
    monkeypatch.setattr("chronicle.journal.loading.FEW", 1)
    with open_entry(game.storyteller, "test", "Looking") as entry:
        assert entry.load_all(Character, [bea.pk, ada.pk]) == [bea, ada]
