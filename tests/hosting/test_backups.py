"""`backup`, `restore` and `export`, through the real commands."""

import gzip
import hashlib
import json
import shutil
from contextlib import closing

import pytest

from desk.backups import archive
from tests.desk.paper.steps import text_of
from tests.hosting.installation import Installation, database_url
from tests.hosting.test_workers import database

AWKWARD = [
    "UPDATE chronicle_user SET last_login = '2031-02-03 04:05:06.000007' WHERE id = 1",
    "INSERT INTO chronicle_receipt (id, member_id, key, request_hash, result, at) "
    "VALUES (9000, 1, 'k', 'h', 'null', '2031-02-03 04:05:06')",
    "INSERT INTO downtime_picture (id, chronicle_id, digest, data) "
    "VALUES (9000, 1, 'd', x'00ff0a5c'), (9001, 1, 'gone', x'')",
    "DELETE FROM downtime_picture WHERE id = 9001",
]
UNSENT = (
    "INSERT INTO chronicle_letter "
    "(kind, chronicle_id, address, parts_sent, state, why, attempts, queued_at, due_at) "
    "VALUES ('test', 1, '', 0, 'waiting', '', 0, '2020-01-01 00:00:00', '2020-01-01 00:00:00')"
)
# The first release's tables, in the first version of the format. This must always restore.
AUTH = """0001_initial 0002_alter_permission_name_max_length 0003_alter_user_email_max_length
0004_alter_user_username_opts 0005_alter_user_last_login_null 0006_require_contenttypes_0002
0007_alter_validators_add_error_messages 0008_alter_user_username_max_length
0009_alter_user_last_name_max_length 0010_alter_group_name_max_length
0011_update_proxy_permissions 0012_alter_user_first_name_max_length"""
FIRST_MIGRATIONS = [
    *(["auth", name] for name in AUTH.split()),
    ["contenttypes", "0001_initial"],
    ["contenttypes", "0002_remove_content_type_name"],
    ["chronicle", "0001_initial"],
]
WHEN = "2026-01-02T03:04:05.000006+00:00"
FIRST_ROWS = {
    "chronicle_chronicle": {
        **{"id": 4, "slug": "old", "name": "Old", "rulebook": "live", "house_rules": "{}"},
        **{"systems": "[]", "feeding": "nightly", "started": "1994-03-01", "night": "1994-03-01"},
        **{"automatic": False, "paused": False, "turn_hour": 4, "turn_days": "[0]"},
        **{"time_zone": "UTC", "next_turn_at": None, "last_turn_day": None},
    },
    "chronicle_member": {
        **{"id": 2, "chronicle_id": 4, "user_id": None, "name": "Mo", "role": "player"},
        **{"active": True, "removed_at": WHEN},
    },
}


def first_release_backup(path, *, migrations=(), **member):
    lines = [
        {"format": "nightledger-backup", "version": 1, "made_at": WHEN}
        | {"migrations": [*FIRST_MIGRATIONS, *migrations]}
    ]
    for table, row in FIRST_ROWS.items():
        row = row | member if table == "chronicle_member" else row
        lines += [{"table": table, "columns": list(row), "last_id": 7}, list(row.values())]
    text = "".join(json.dumps(line) + "\n" for line in lines).encode()
    digest = hashlib.sha256(text).hexdigest()
    path.write_bytes(gzip.compress(text + f'{{"sha256":"{digest}"}}\n'.encode()))
    return str(path)


def contents(path):
    """Each table's heading and rows, with JSON columns spelt one way."""

    def plain(value):
        try:
            return ("json", json.loads(value)) if value[0] in '{["n' else value
        except (TypeError, ValueError, IndexError):
            return value

    tables = {}
    for record in archive.records(path):
        if isinstance(record, dict):
            rows = tables[record["table"]] = [record]
        else:
            rows.append([plain(value) for value in record])
    return tables


def exports(installation, *wanted):
    """In one process, since starting each takes longer than its export."""
    run = "call_command('export', slug, format=form, output=f'{slug}.{form}')"
    code = f"from django.core.management import call_command\nfor slug, form in {wanted}: {run}"
    installation.run("shell", "--no-imports", "--command", code)
    return {each: (installation.home / ".".join(each)).read_bytes() for each in wanted}


@pytest.fixture(scope="module")
def laptop(built_demo, tmp_path_factory):
    """The demo with some awkward values, and its backup in `laptop.bak`."""
    laptop = Installation(tmp_path_factory.mktemp("laptop"))
    shutil.copytree(built_demo.data, laptop.data)
    for statement in [*AWKWARD, UNSENT]:
        laptop.sql(statement)
    assert "3 chronicles and 6 accounts" in laptop.run("backup", "laptop.bak")
    laptop.backup = laptop.home / "laptop.bak"
    return laptop


@pytest.mark.needs("postgres")
def test_the_demo_moves_to_postgresql_and_back_with_the_same_exports(laptop, empty, tmp_path):
    wanted = [("penance", form) for form in ("csv", "xlsx", "json")]
    wanted += [("elysium", form) for form in ("csv", "gex", "json")]
    wanted += [("sundown", form) for form in ("csv", "json")]
    with database() as name:
        hosted = Installation(tmp_path / "hosted", DATABASE_URL=database_url(name))
        hosted.run("restore", str(laptop.backup))

        assert hosted.sql("SELECT 1 FROM pg_stats WHERE tablename = 'chronicle_line' LIMIT 1")
        assert hosted.run("audit").count("agree") == 3
        assert exports(hosted, *wanted) == exports(laptop, *wanted)
        assert hosted.sql("SELECT state FROM chronicle_letter") == [("dropped",)]
        assert hosted.sql("SELECT data FROM downtime_picture WHERE id = 9000") == [(b"\0\xff\n\\",)]
        hosted.run("backup", "hosted.bak")
        assert hosted.sql("SELECT nextval('downtime_picture_id_seq')") == [(9002,)]
        hosted.run("turn_night", "penance")
        code = "from tests.hosting.resuming import finish_the_game_under_way as run; run()"
        assert hosted.run("shell", "--no-imports", "--command", code).strip() == "over"

    empty.run("restore", str(hosted.home / "hosted.bak"))
    empty.run("backup", "again.bak")
    before, after = contents(laptop.backup), contents(empty.home / "again.bak")
    del before["chronicle_letter"], after["chronicle_letter"]
    assert after == before
    for query in (
        "SELECT last_login FROM chronicle_user",
        "SELECT result, at FROM chronicle_receipt WHERE id = 9000",
        "SELECT count(before), count(born), count(*) FROM chronicle_line",
    ):
        assert empty.sql(query) == laptop.sql(query)


@pytest.mark.needs("postgres")
def test_a_backup_from_the_first_release_is_migrated_on_postgresql(tmp_path):
    with database() as name:
        hosted = Installation(tmp_path, DATABASE_URL=database_url(name))
        hosted.run("restore", first_release_backup(tmp_path / "old"))
        assert hosted.sql("SELECT name, shut_plots FROM chronicle_member") == [("Mo", [])]
        assert hosted.sql("SELECT nextval('chronicle_member_id_seq')") == [(8,)]
        assert hosted.sql("SELECT count(*) FROM pg_trigger WHERE NOT tgisinternal") == [(3,)]


def test_a_backup_is_private_and_holds_neither_the_secret_key_nor_sessions(laptop):
    text = gzip.decompress(laptop.backup.read_bytes()).decode()
    assert laptop.backup.stat().st_mode & 0o777 == 0o600
    assert (laptop.data / "secret-key").read_text() not in text
    assert "django_session" not in text


def test_an_installation_in_use_is_never_overwritten(laptop):
    with closing(laptop.connect()) as connection:
        before = list(connection.iterdump())
        assert "already has accounts" in laptop.failure("restore", str(laptop.backup))
        assert list(connection.iterdump()) == before


def test_on_sqlite_a_write_during_a_backup_is_neither_held_up_nor_seen(demo):
    code = "from tests.hosting.midway import back_up_while_writing as run; run('mid.bak')"
    demo.run("shell", "--no-imports", "--command", code)
    assert demo.sql("SELECT DISTINCT name FROM chronicle_user") == [("Too Late",)]
    assert "Too Late" not in str(contents(demo.home / "mid.bak"))


def test_a_backup_from_the_first_release_is_migrated_and_a_bad_one_changes_nothing(demo, tmp_path):
    # What an installation is like once `serve` has run in it: up to date, and empty.
    for (name,) in demo.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        demo.sql(f"DROP TRIGGER {name}")
    for (name,) in demo.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        if name != "django_migrations":
            demo.sql(f"DELETE FROM {name}")
    state = ("SELECT * FROM sqlite_master", "SELECT * FROM django_migrations")
    before = list(map(demo.sql, state))

    newer = first_release_backup(tmp_path / "newer", migrations=[["sheets", "9999_later"]])
    assert "newer Nightledger" in demo.failure("restore", newer)
    dangling = first_release_backup(tmp_path / "dangling", chronicle_id=99)
    assert "Nothing was changed" in demo.failure("restore", dangling)
    assert list(map(demo.sql, state)) == before

    demo.run("restore", first_release_backup(tmp_path / "old"))

    assert demo.sql("SELECT name, removed_at, shut_plots FROM chronicle_member") == [
        ("Mo", "2026-01-02 03:04:05.000006", "[]")
    ]
    assert len(demo.sql(state[1])) == len(before[1])
    assert len(demo.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'")) == 9


def test_export_needs_no_member_and_writes_to_standard_output_by_default(demo):
    demo.sql("UPDATE chronicle_member SET active = 0, user_id = NULL")
    names = [name for (name,) in demo.sql("SELECT name FROM sheets_character WHERE player_id > 0")]

    document = json.loads(demo.run("export", "penance", "--format", "json"))
    pdf = exports(demo, ("penance", "pdf"))["penance", "pdf"]

    hers = [row["name"] for row in document["tables"]["sheets.character"] if row["name"] in names]
    assert len(hers) >= 3 and all(name in text_of(pdf) for name in hers)
    assert b"CreationDate" not in pdf
