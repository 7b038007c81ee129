"""From a file's bytes to a cargo that is within our limits. No database is touched."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from chronicle.figures import listed
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from desk.imports.cargo import Cargo

MOST_BYTES = 20 * 1024 * 1024
MOST_CHARACTERS = 2_000
MOST_PLAYERS = 2_000
# Traits, lines of XP history and remarks, over all sheets.
MOST_LINES = 200_000
# Boons, items, plots, rumours and so on.
MOST_RECORDS = 20_000


def check_size(size: int) -> None:
    if not size:
        raise Refusal("That file is empty.")
    if size > MOST_BYTES:
        raise Refusal(f"That file is over {MOST_BYTES // 1024**2} MB, the most for one import.")


def read(data: bytes, book: Rulebook, answers: Mapping[str, str]) -> Cargo:
    # Imported here, so that a process which never imports does not load openpyxl.
    from desk.grapevine import reading as grapevine
    from desk.spreadsheets import reading as spreadsheets

    check_size(len(data))
    if grapevine.recognises(data):
        return grapevine.read(data, book, answers)
    if spreadsheets.recognises(data):
        return spreadsheets.read(data, book, answers)
    raise Refusal(
        "That is not a kind of file that can be imported. Send a Grapevine exchange or game "
        "file (.gex, .gv2, .gv3), or a spreadsheet saved as CSV or .xlsx."
    )


def checked(cargo: Cargo, book: Rulebook) -> Cargo:
    sheets = cargo.sheets
    lines = sum(len(each.traits) + len(each.xp_history) + len(each.remarks) for each in sheets)
    records = [cargo.debts, cargo.ties, cargo.things, cargo.carried, cargo.evenings]
    records += [cargo.threads, cargo.hearsay, cargo.doings]
    for count, most, what in (
        (len(sheets), MOST_CHARACTERS, "characters"),
        (len(cargo.players), MOST_PLAYERS, "players"),
        (lines, MOST_LINES, "traits, remarks and lines of XP history"),
        (sum(map(len, records)), MOST_RECORDS, "boons, items, plots and other records"),
    ):
        if count > most:
            raise Refusal(f"That file has {count:,} {what}. One import takes {most:,}: split it.")
    groups = [group for each in sheets for group, _ in each.traits]
    foreign = [group for group in groups if group not in book.group]
    if len(foreign) * 2 > len(groups):
        raise Refusal(
            "These sheets are for another rulebook: this chronicle's has no place for their "
            f"{listed(sorted(set(foreign)))}. Make a chronicle with their rulebook, and import "
            "the file there."
        )
    clean: Cargo = scrubbed(cargo)
    return clean


def scrubbed(value: Any) -> Any:
    """Without the NULs and lone surrogates that a database would refuse."""
    if isinstance(value, str):
        if value.isascii() and "\0" not in value:
            return value
        return value.replace("\0", "").encode(errors="replace").decode()
    if type(value) in (list, tuple):
        return type(value)(map(scrubbed, value))
    if isinstance(value, dict):
        return {scrubbed(key): scrubbed(each) for key, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        own = (each.name for each in fields(value) if each.init)
        return replace(value, **{name: scrubbed(getattr(value, name)) for name in own})
    return value
