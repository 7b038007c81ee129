"""A damaged file gives a cargo or a message."""

import io
import zipfile
from random import Random

import pytest

from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from desk.spreadsheets.reading import read
from tests.desk.spreadsheets.files import SAMPLES, rows_of, tab, xlsx

TRIES = 60
ODD = [
    *('"', ",", ";", "\n", "\0", "'", "(", "●", "²", "-", ":", "=A1", "=SUM(A1:ZZ99)", "#REF!"),
    *("9" * 5000, "1e99", "1.234", "٣", "01/02/03", "Total", "Name", "Status", "x" * 300, ""),
    *("Auspex " + "9" * 5000, '"a" x', "outline", "edges", "scenery", "torpor since", "type"),
]
TABS = {**{name: rows_of(text) for name, text in SAMPLES.items()}, "A": tab("Ada")}


def damaged(data, rng):
    if rng.random() < 0.25:
        return data[: rng.randrange(len(data))]
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        new = rng.choice([rng.randbytes(1), rng.choice(ODD).encode()])
        data = data[:at] + new + data[at + rng.randrange(4) :]
    return data


def as_text(rng):
    return damaged(
        SAMPLES[rng.choice(sorted(SAMPLES))].encode(rng.choice(["utf-8", "utf-16"])), rng
    )


def in_its_cells(rng):
    rows = [list(row) for row in TABS[rng.choice(sorted(TABS))]]
    for row in rng.choices([row for row in rows if row], k=2):
        row[rng.randrange(len(row))] = rng.choice([*ODD[5:], 1e300, -1, True])
    return xlsx(Tab=rows)


def in_its_parts(rng, whole=xlsx(A=TABS["A"], Log=TABS["xp_log"])):  # noqa: B008
    if rng.random() < 0.3:
        return damaged(whole, rng)
    saved = zipfile.ZipFile(io.BytesIO(whole))
    victim = rng.choice(saved.namelist())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as out:
        for name in saved.namelist():
            out.writestr(
                name, damaged(saved.read(name), rng) if name == victim else saved.read(name)
            )
    return file.getvalue()


@pytest.mark.parametrize("damage", [as_text, in_its_cells, in_its_parts])
def test_damage_gives_a_cargo_or_a_message(damage):
    cargoes, messages = [], []
    for seed in range(TRIES):
        try:
            cargoes.append(read(damage(Random(seed)), rulebook(("live", "table")[seed % 2]), {}))
        except Refusal as refusal:
            messages.append(str(refusal))
    assert cargoes and all(cargo.what for cargo in cargoes)
    assert messages and all(10 < len(message) < 800 for message in messages)
