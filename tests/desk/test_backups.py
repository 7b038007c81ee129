"""The file and its refusals. tests/hosting/test_backups.py drives the commands."""

import gzip
import threading
from contextlib import nullcontext
from decimal import Decimal

import pytest
from django.db import connection

from chronicle.hosting.files import replacing
from chronicle.models import User
from chronicle.refusal import Refusal
from desk.backups import archive, saving
from desk.backups.restoring import restore


@pytest.fixture
def backup(tmp_path):
    with (path := tmp_path / "backup").open("wb") as file:
        archive.write(file, {"migrations": []}, [{"table": "t"}, [1, "Ada"], [2, "Bea"]])
    return path


def test_a_backup_cut_short_anywhere_is_refused(backup):
    whole = backup.read_bytes()
    assert list(archive.records(backup)) == [{"table": "t"}, [1, "Ada"], [2, "Bea"]]
    for length in range(len(whole)):
        backup.write_bytes(whole[:length])
        with pytest.raises(Refusal, match=r"cut short|not a file that"):
            restore(backup)


def test_a_changed_byte_anywhere_in_its_contents_is_refused(backup):
    whole = backup.read_bytes()
    # The first ten are gzip's own heading.
    for at in range(10, len(whole)):
        backup.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        with pytest.raises(Refusal):
            restore(backup)


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (lambda text: text.replace(b"Ada", b"Eve"), "altered"),
        (lambda text: text.replace(b'[2,"Bea"]\n', b""), "altered"),
        (lambda text: text + b'[3,"Cy"]\n', "altered"),
        (lambda text: text[: text.index(b'{"sha256')], "cut short"),
        (lambda text: text.replace(b'"version":1', b'"version":2'), "newer Nightledger"),
        (lambda text: b"name,clan\n", "not a file that"),
    ],
)
def test_one_that_was_unpacked_and_edited_is_refused(backup, edit, says):
    backup.write_bytes(gzip.compress(edit(gzip.decompress(backup.read_bytes()))))
    with pytest.raises(Refusal, match=says):
        restore(backup)


def test_a_write_that_fails_leaves_the_earlier_file_and_no_other(backup):
    before = backup.read_bytes()
    with pytest.raises(Refusal, match="No space left"), replacing(backup) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [each.read_bytes() for each in backup.parent.iterdir()] == [before]


def test_a_file_that_is_not_a_backup_is_never_replaced(tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(Refusal, match="left alone"):
        saving.back_up(notes)
    assert notes.read_text() == "mine"


def test_an_empty_installation_never_replaces_a_backup(db, backup):
    before = backup.read_bytes()
    with pytest.raises(Refusal, match="installation is empty"):
        saving.back_up(backup)
    assert backup.read_bytes() == before
    User.objects.create(username="founder")
    saving.back_up(backup)
    assert "founder" in str(list(archive.records(backup)))


@pytest.mark.needs("postgres")
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("guarded", [True, False])
def test_a_write_during_a_backup_is_neither_held_up_nor_seen(tmp_path, monkeypatch, guarded):
    def sign_up():
        User.objects.create(username="latecomer")
        connection.close()

    def interrupted(records=saving._records):
        (writer := threading.Thread(target=sign_up)).start()
        writer.join()
        yield from records()

    monkeypatch.setattr(saving, "_records", interrupted)
    if not guarded:
        monkeypatch.setattr(saving, "snapshot", nullcontext)
    saving.back_up(tmp_path / "backup")
    assert ("latecomer" in str(list(archive.records(tmp_path / "backup")))) != guarded


def test_rows_that_span_many_writes_all_come_back(backup):
    rows = [[n, "x" * (archive.PIECE // 3), Decimal("1.50"), b"\0"] for n in range(10)]
    with backup.open("wb") as file:
        archive.write(file, {}, rows)
    assert list(archive.records(backup)) == [[*row[:2], "1.50", "AA=="] for row in rows]
