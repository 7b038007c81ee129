"""The files that are made in one piece, and their writers."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.module_loading import import_string

from chronicle.models import Member
from desk.downloads import CSV
from desk.exports.undating import undated
from sheets.models import Character

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class File:
    title: str
    about: str
    # How its name ends.
    ending: str
    media_type: str
    # A dotted path, so that a process which never exports does not load openpyxl.
    writer: str

    def write(self, reader: Member, characters: QuerySet[Character]) -> bytes:
        writer: Callable[[Member, QuerySet[Character]], bytes] = import_string(self.writer)
        made = writer(reader, characters)
        return undated(made) if self.media_type == XLSX else made


FILES = {
    "xlsx": File(
        "Workbook",
        "Sheets and XP, for Excel, LibreOffice or Google Sheets.",
        ".xlsx",
        XLSX,
        "desk.spreadsheets.writing.workbook",
    ),
    "csv": File(
        "Roster",
        "One row for each character, with her traits.",
        "-roster.csv",
        CSV,
        "desk.spreadsheets.writing.roster_csv",
    ),
    "xp": File(
        "XP log",
        "One row for each award and purchase.",
        "-xp.csv",
        CSV,
        "desk.spreadsheets.writing.xp_log_csv",
    ),
    "gex": File(
        "Grapevine file",
        "For taking a character to another game.",
        ".gex",
        "application/xml",
        "desk.grapevine.writing.exchange_file",
    ),
}
