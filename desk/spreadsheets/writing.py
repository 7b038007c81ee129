"""The roster, the XP log and the town, as CSV or as one workbook. Each imports again."""

import io
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from chronicle.journal.display import Stored
from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.models import Line, Member
from chronicle.rulebooks.schema import Group
from desk.audit.stories import Story, Told, columns, tell
from desk.imports.reading import player_names, remarks_of
from desk.spreadsheets.cells import UNSEEN, fold
from desk.spreadsheets.headings import TOTALLED, Headings
from desk.spreadsheets.inert import as_csv, heading, inert
from desk.spreadsheets.lists import written
from desk.spreadsheets.sheet import COUNTS, FLAGS, TEXTS
from downtime.models import District, Fief, Site, Town
from sheets.characters.reading import characters_for
from sheets.models import Character, Trait

Rows = list[Sequence[object]]
XP = ("xp_earned", "xp_unspent")
ROSTER = (
    *("name", "kind", "player", "clan", "generation", *TOTALLED, *XP),
    *("state", "coterie", *TEXTS, *FLAGS, "torpor_since", *COUNTS, "purse"),
)
XP_LOG = ("date", "character", "earned_change", "unspent_change", "reason")
SITE = (
    *("keeper", "renown", "security", "attribute", "ability", "regular", "fixture"),
    *("uncontested", "hunting", "hunting_tier", "x", "y"),
)
TOWN = (
    *("town", "district", "fief", "site", "description", "nightly", *SITE, "edges", "note"),
    *("hunting_difficulty", "crowds", "benefit", "width", "height", "scenery", "outline"),
)
LONGEST_IN_EXCEL = 32_767
LINES_AT_A_TIME = 2000


def roster_csv(reader: Member, characters: QuerySet[Character]) -> bytes:
    return _csv(_roster(reader, characters))


def xp_log_csv(reader: Member, characters: QuerySet[Character]) -> bytes:
    return _csv(_xp_log(reader, characters))


def town_csv(reader: Member) -> bytes:
    return _csv(_town(reader))


def workbook(reader: Member, characters: QuerySet[Character]) -> bytes:
    book, bold = Workbook(write_only=True), Font(bold=True)
    tabs = {"Roster": _roster(reader, characters), "XP log": _xp_log(reader, characters)}
    if len(town := _town(reader)) > 1:
        tabs["Town"] = town
    for title, (header, *rows) in tabs.items():
        tab = book.create_sheet(title)
        tab.freeze_panes = "B2"
        cells = [WriteOnlyCell(tab, _for_excel(name)) for name in header]
        for column, cell in enumerate(cells):
            cell.font = bold
            widest = max(len(str(row[column])) for row in (header, *rows[:200]))
            tab.column_dimensions[get_column_letter(column + 1)].width = min(widest + 2, 40)
        tab.append(cells)
        for row in rows:
            tab.append([_for_excel(value) for value in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _csv(rows: Rows) -> bytes:
    header, *body = ([_plain(value) for value in row] for row in rows)
    return (heading(map(str, header)) + as_csv(body)).encode()


def _plain(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return UNSEEN.sub("", value) if isinstance(value, str) else value


def _for_excel(value: object) -> Any:
    if isinstance(value, str | bool):
        # With its apostrophe, text stays inert even if the tab is then saved as CSV.
        return inert(_plain(value))[:LONGEST_IN_EXCEL] or None
    return value


def _readable(reader: Member, characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters_for(reader).filter(pk__in=characters.values("pk"))


def _roster(reader: Member, characters: QuerySet[Character]) -> Rows:
    book, readable = reader.chronicle.book, _readable(reader, characters)
    cast = list(readable.select_related("coterie").order_by("name", "pk"))
    headings, players = Headings(book), player_names(reader.chronicle_id)
    remarks = remarks_of(each.pk for each in cast)
    titles = sorted({title for each in remarks.values() for title in each})
    held: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    traits = Trait.objects.filter(character__in=readable, rating__gt=0).order_by("name")
    for pk, key, name, rating in traits.values_list("character", "group", "name", "rating"):
        held[pk, key][name] = rating
    lists = [f"{each.key}_traits" if each.key in TOTALLED else each.key for each in book.groups]
    rows: Rows = [(*ROSTER, *lists, *(f"text: {title}" for title in titles))]
    for her in cast:
        special = {
            "player": players.get(her.pk, ""),
            "coterie": her.coterie.name if her.coterie else "",
            "purse": Decimal(her.purse) / 100,
            "willpower_points": her.willpower,
            **{key: sum(held[her.pk, key].values()) for key in TOTALLED},
        }
        rows.append(
            (
                *(special[field] if field in special else getattr(her, field) for field in ROSTER),
                *(", ".join(_list(headings, each, held[her.pk, each.key])) for each in book.groups),
                *(remarks[her.pk].get(title, "") for title in titles),
            )
        )
    return rows


def _list(headings: Headings, group: Group, held: dict[str, int]) -> Iterator[str]:
    # Left out, a Nosferatu's Appearance of 0 could be taken for the dot that everyone starts with.
    ratings = {**dict.fromkeys(group.names if group.start else (), 0), **held}
    for name, rating in ratings.items():
        plain = headings.trait(group.key, name)[1] == name and fold(name) != "acknowledged"
        plain = plain and not headings.discipline(group.key, name)
        counted = rating != 1 or group.style != "named" or name in group.points
        yield written(name, rating, plain=plain, counted=counted)


def _xp_log(reader: Member, characters: QuerySet[Character]) -> Rows:
    ids = list(_readable(reader, characters).values_list("pk", flat=True))
    lines = lines_for(reader, ids).filter(
        kind=Kind.XP, subject=Character.subject, subject_id__in=ids, field__in=XP
    )
    rows: Rows = [XP_LOG]
    for story in _stories(reader, lines):
        entry = story.entry
        # An import writes a whole history in one entry, and numbers its rows.
        changes: dict[object, list[Told]] = defaultdict(list)
        for told in story.lines:
            changes[told.line.character_id, _said(told).get("imported")].append(told)
        for change in changes.values():
            said = {key: value for told in change for key, value in _said(told).items()}
            amounts = dict.fromkeys(XP, Decimal(0))
            for line in (told.line for told in change):
                amounts[line.field] += Decimal(str(line.after)) - Decimal(str(line.before or 0))
            day: date | None = entry.at.astimezone(reader.chronicle.zone).date()
            opening = said.get("category") or entry.title
            reason = ": ".join(dict.fromkeys(filter(None, (opening, entry.reason))))
            if "imported" in said:
                day, reason = None, max((told.remark for told in change), key=len)
                # The remark opens with its date, which has a column here.
                reason = reason.partition(": ")[2] if said.get("day") else reason
            if stated := said.get("day") or said.get("earned_on"):
                day = date.fromisoformat(stated)
            if any(amounts.values()) or ("imported" in said and reason):
                rows.append((day, change[0].character, *amounts.values(), reason))
    return rows


def _stories(reader: Member, lines: QuerySet[Line]) -> Iterator[Story]:
    """Told a few entries at a time, since a line in words is far larger than its row."""
    found = map(Stored._make, columns(lines.order_by("pk")).iterator(LINES_AT_A_TIME))
    batch: list[Stored] = []
    for _, of_one_entry in groupby(found, attrgetter("entry_id")):
        batch += of_one_entry
        if len(batch) >= LINES_AT_A_TIME:
            yield from tell(reader, batch)
            batch = []
    yield from tell(reader, batch)


def _said(told: Told) -> dict[str, Any]:
    return told.line.detail if isinstance(told.line.detail, dict) else {}


def _town(reader: Member) -> Rows:
    header = [name for name in TOWN if name != "note" or reader.runs_scenes]
    return [header, *([row.get(name, "") for name in header] for row in _places(reader))]


def _places(reader: Member) -> Iterator[dict[str, object]]:
    chronicle = reader.chronicle_id
    town = Town.rows_of(chronicle).first()
    if not town or not (reader.is_staff or reader.chronicle.has_holdings):
        return
    fiefs, sites = defaultdict(list), defaultdict(list)
    for fief in Fief.standing(chronicle).order_by("pk"):
        fiefs[fief.district_id].append(fief)
    for site in Site.standing(chronicle).order_by("pk"):
        sites[site.fief_id].append(site)
    yield {"town": town.name, "description": town.blurb, "width": town.width, "height": town.height}
    for district in District.standing(chronicle).order_by("pk"):
        yield {
            "district": district.name,
            "description": district.blurb,
            "x": district.x,
            "y": district.y,
            "outline": _points(district.outline),
        }
        for fief in fiefs[district.pk]:
            within = {"district": district.name, "fief": fief.name}
            yield {
                **within,
                **{key: getattr(fief, key) for key in ("hunting_difficulty", "crowds", "benefit")},
                "nightly": Decimal(fief.nightly) / 100,
                "outline": _points(fief.outline),
            }
            for site in sites[fief.pk]:
                yield {
                    **within,
                    **{key: getattr(site, key) for key in (*SITE, "note")},
                    "site": site.name,
                    "description": site.line,
                    "nightly": Decimal(site.nightly) / 100,
                    "edges": json.dumps(site.edges, ensure_ascii=False, sort_keys=True)
                    if site.edges
                    else "",
                }
    for each in town.scenery:
        yield {"scenery": each["kind"], "outline": each["path"]}


def _points(outline: Sequence[Sequence[int]]) -> str:
    return "; ".join(f"{x} {y}" for x, y in outline)
