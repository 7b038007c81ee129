"""Spreadsheets to read."""

import csv
import io
from pathlib import Path

from openpyxl import Workbook

from chronicle.rulebooks.shelf import rulebook
from desk.spreadsheets import reading

SAMPLES = {
    path.stem: path.read_text("utf-8") for path in (Path(__file__).parent / "samples").iterdir()
}


def read(data, book="live", **answers):
    data = data.encode() if isinstance(data, str) else data
    assert reading.recognises(data)
    return reading.read(data, rulebook(book), answers)


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def xlsx(change=None, **tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    if change:
        change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def tab(name, clan="Brujah"):
    return [
        ["Our chronicle"],
        ["Name:", name, "Player", "Bo"],
        ["Clan", clan, "Generation", "12th"],
        ["Concept: Night nurse"],
        ["Willpower", "●", "●", "○"],
        [],
        ["Physical", None, "Disciplines"],
        ["Brawny", 2, "Auspex", "●●○○○"],
        ["Quick", None, "Flight", 1],
    ]


def left_out(cargo):
    return " ".join(f"{each.what} {each.why}" for each in cargo.skipped)
