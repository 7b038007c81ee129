"""Files cut short or scrambled, by fixed seeds."""

import re
from dataclasses import asdict
from datetime import date
from decimal import Decimal
from random import Random

import pytest
from django.db import transaction

from chronicle.models import Entry
from chronicle.refusal import Refusal
from desk.grapevine import extras
from sheets.models import Character
from tests.desk.grapevine import files

OURS = extras.write({"purse": 5, "torpor_since": date(1994, 3, 1)}, {("paths", "Fog"): 2}, {"A": 1})
SAMPLES = {
    "xml": files.HARBOUR.replace(b"<experience/>", f"<notes>{OURS}</notes>".encode()),
    "binary": files.binary(files.binary_vampire(), files.binary_mortal(), game=True),
}
VALUES = [
    *(b"", b"NaN", b"-1", b"1e99", b"99999", b"9" * 5000, b"2/30/2009", b"1/1/9999", b"a b 1"),
    *(b"[ST]", b"{{", b":", b"::", b"Level 99", b"&amp;#0;", b"&amp;#55296;", b"\xc2\xb2", b"\0"),
]


def damaged(data, rng):
    data = bytearray(data)
    if rng.random() < 0.1:
        return bytes(data[: rng.randrange(len(data))])
    for _ in range(rng.randint(1, 4)):
        at, values = rng.randrange(len(data)), list(re.finditer(rb'="([^"]*)"', bytes(data)))
        if values and rng.random() < 0.85:
            data[slice(*rng.choice(values).span(1))] = rng.choice(VALUES)
        elif rng.random() < 0.85:
            data[at] = rng.choice([0, 0x7F, 0xFF, rng.randrange(256)])
        else:
            data[at : at + rng.randrange(9)] = rng.randbytes(rng.randrange(9))
    return bytes(data)


def check(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for each in value:
            check(each)
    elif isinstance(value, str):
        assert not re.search("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", value)
    elif isinstance(value, int | Decimal):
        assert abs(value) < 10**7
    elif isinstance(value, date):
        assert 1900 <= value.year < 2200


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_gives_a_sound_cargo_or_a_message(kind):
    taken = 0
    for seed in range(150):
        try:
            cargo = files.read(damaged(SAMPLES[kind], Random(seed)))
        except Refusal as refusal:
            assert "Grapevine" in str(refusal) or "limit" in str(refusal)
        else:
            check(asdict(cargo))
            taken += 1
    assert 15 < taken < 150


def test_a_binary_file_cut_anywhere_is_refused():
    for end in range(0, len(SAMPLES["binary"]), 7):
        with pytest.raises(Refusal):
            files.read(SAMPLES["binary"][:end])


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_leaves_an_import_that_reconciles_or_nothing(live_game, kind):
    entries, taken = Entry.objects.count(), 0
    for seed in range(6):
        with transaction.atomic():
            try:
                files.bring(live_game.storyteller, damaged(SAMPLES[kind], Random(seed)))
            except Refusal:
                assert Entry.objects.count() == entries and not Character.objects.exists()
            else:
                assert live_game.differences() == []
                taken += 1
            transaction.set_rollback(True)
    assert taken
