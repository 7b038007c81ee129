import json
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.hosting.visitor import Visitor
from tests.support.game import PASSWORD


def dump(installation):
    with closing(installation.connect()) as connection:
        return list(connection.iterdump())


def purses(installation, slug):
    rows = installation.sql(
        "SELECT sheet.name, purse FROM sheets_character sheet "
        f"JOIN chronicle_chronicle chronicle ON chronicle.id = chronicle_id WHERE slug = '{slug}'"
    )
    return dict(rows)


def test_the_demo_has_three_chronicles_with_the_players_and_nights_asked_for(demo):
    people = ["auditor", "narrator", "player1", "player2", "player3", "storyteller"]
    memberships = demo.sql(
        "SELECT username, count(*) FROM chronicle_user account "
        "JOIN chronicle_member ON account.id = user_id GROUP BY username ORDER BY username"
    )

    assert memberships == [(name, 3) for name in people]
    assert demo.sql("SELECT count(*) FROM sheets_character WHERE player_id IS NOT NULL") == [(9,)]
    for slug in ("penance", "elysium"):
        assert [night for night, _ in demo.turns(slug)] == ["1994-03-01", "1994-03-02"]


def test_a_new_chronicle_is_empty_and_its_invitation_makes_a_storyteller(empty):
    said = empty.run("new_chronicle", "denver", "--rulebook", "live", "--start", "1999-12-31")

    assert empty.night("denver") == "1999-12-31"
    assert empty.sql("SELECT count(*) FROM sheets_character") == [(0,)]
    with empty.serving() as server:
        account = {"name": "Mara", "username": "mara", "password1": PASSWORD, "password2": PASSWORD}
        arrived = Visitor(server).send(urlsplit(said.split()[-1]).path, **account)
    assert (arrived.status, arrived.path) == (200, "/c/denver/")
    assert empty.sql("SELECT role FROM chronicle_member") == [("storyteller",)]


def test_turn_night_turns_as_many_nights_as_asked(demo):
    said = demo.run("turn_night", "penance", "--nights", "2")

    assert "Settled 3 March 1994" in said
    assert "Settled 4 March 1994" in said
    assert (demo.night("penance"), demo.night("elysium")) == ("1994-03-05", "1994-03-03")


def test_a_dry_run_changes_nothing_and_shows_the_cards_that_the_turn_then_posts(demo):
    turn = ("turn_night", "penance", "--nights", "2", "--json")
    before = dump(demo)

    previewed = demo.run(*turn, "--dry-run")

    assert dump(demo) == before
    assert json.loads(previewed) == json.loads(demo.run(*turn)) != []


def test_the_json_cards_have_the_fixed_shape_and_add_up_to_the_change_in_each_purse(demo):
    expected = purses(demo, "penance")

    cards = json.loads(demo.run("turn_night", "penance", "--nights", "2", "--json"))

    assert {card["night"] for card in cards} == {"1994-03-03", "1994-03-04"}
    assert any(card["lines"] for card in cards)
    for card in cards:
        assert set(card) == {"character", "night", "lines", "net_cents"}
        assert card["net_cents"] == sum(line["cents"] for line in card["lines"])
        for line in card["lines"]:
            assert set(line) == {"kind", "label", "cents"}
            assert line["kind"] in ("site", "fief", "resources", "upkeep")
            assert isinstance(line["cents"], int)
        expected[card["character"]] += card["net_cents"]
    assert purses(demo, "penance") == expected


def test_a_reset_link_sets_a_password_once(demo):
    link = urlsplit(demo.run("reset_link", "player1").strip()).path

    with demo.serving() as server:
        Visitor(server).send(link, new_password1=PASSWORD, new_password2=PASSWORD)
        player = Visitor(server)
        player.send("/accounts/login/", login="player1", password=PASSWORD)

        assert player.open("/c/penance/").path == "/c/penance/"
        assert Visitor(server).open(link).status == 410


def test_the_audit_passes_on_the_demo_and_names_the_character_whose_purse_was_edited(demo):
    assert demo.run("audit").count("agree") == 3
    [(pk, name)] = demo.sql("SELECT id, name FROM sheets_character ORDER BY id LIMIT 1")

    demo.sql(f"UPDATE sheets_character SET purse = purse + 1 WHERE id = {pk}")

    audit = demo.attempt("audit")
    assert audit.returncode == 1
    assert f"penance: {name}: " in audit.stdout
    assert "elysium: the journal and current values agree" in audit.stdout
    assert "1 difference" in audit.stderr


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("turn_night nowhere", "There is: elysium, penance, sundown."),
        ("turn_night penance --nights -1", "give a whole number"),
        ("turn_night", "required: slug"),
        ("new_chronicle penance --rulebook table", "penance"),
        ("new_chronicle denver --rulebook chess", "no rulebook 'chess'"),
        ("new_chronicle Denver! --rulebook table", "lower-case letters"),
        ("reset_link nobody", "No account is called 'nobody'"),
        ("demo", "already built"),
        ("serve --dem", "unrecognized arguments: --dem"),
        ("sunrise", "no command 'sunrise'"),
    ],
)
def test_a_bad_command_fails_in_one_line_and_changes_nothing(demo, command, says):
    before = dump(demo)

    assert says in demo.failure(*command.split())
    assert dump(demo) == before


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1:{port}/ledger"),
        ("DATABASE_URL", "postgres://127.0.0.1:{port}/ledger"),
        ("DATABASE_URL", "postgres://127.0.0.1:port/ledger"),
        ("REDIS_URL", "127.0.0.1:{port}"),
        ("NIGHTLEDGER_URL", "ledger.example.org"),
        ("NIGHTLEDGER_TICK", "soon"),
        ("NIGHTLEDGER_TICK", "0"),
        ("NIGHTLEDGER_DATA", __file__),
    ],
    ids=lambda value: "a file" if value == __file__ else None,
)
def test_a_bad_setting_is_named_in_one_line(empty, closed_port, variable, value):
    assert variable in empty.failure("audit", **{variable: value.format(port=closed_port)})


def test_a_file_that_is_not_a_database_fails_in_one_line(empty):
    empty.data.mkdir()
    (empty.data / "nightledger.sqlite3").write_text("Dear diary, " * 100)

    assert "not a database" in empty.failure("audit")


def test_an_older_database_is_copied_aside_and_then_migrated(empty):
    empty.run("new_chronicle", "denver", "--rulebook", "table")
    assert not list(empty.data.glob("*.before-*"))
    empty.run("migrate", "downtime", "zero")
    older = dump(empty)

    upgrade = empty.attempt("audit")

    [copy] = empty.data.glob("*.before-*.sqlite3")
    assert upgrade.returncode == 0
    assert str(copy) in upgrade.stderr
    assert "denver: the journal and current values agree" in upgrade.stdout
    assert empty.sql("SELECT count(*) FROM downtime_site") == [(0,)]
    with closing(sqlite3.connect(copy)) as kept:
        assert list(kept.iterdump()) == older


def test_a_database_from_a_newer_version_is_left_alone(demo):
    demo.sql("INSERT INTO django_migrations VALUES (NULL, 'sheets', '9999_later', '2099-01-01')")
    before = dump(demo)

    assert "newer Nightledger" in demo.failure("turn_night", "penance")
    assert dump(demo) == before
