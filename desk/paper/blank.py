"""A sheet with nobody on it, to fill in with a pencil."""

from itertools import groupby
from operator import attrgetter

from django.utils.text import capfirst

from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Group, Rulebook
from desk.paper import rules
from desk.paper.rules import Data
from desk.paper.sheet import health_levels
from sheets.characters.rules import blood_max, cap
from sheets.supernatural.rules import PASSION
from sheets.traits.display import groups_of

# A longer list is not printed whole. She writes in the few that she has.
MOST_NAMES = 12
LINES, LINES_OF_BIDS = 3, 8
BLOOD_BOXES, WILLPOWER_BOXES = 20, 10


def blank_sheet(chronicle: Chronicle) -> Data:
    book = chronicle.book
    details = {
        "Name": True,
        "Player": True,
        "Concept": True,
        capfirst(book.words.clan): True,
        "Generation": book.has.generation,
        "Sire": book.has.generation,
        "Nature": book.has.archetypes,
        "Demeanor": book.has.archetypes,
        "Predator type": book.has.predator_type,
        "Known as": not book.has.generation,
        "Pronouns": not book.has.generation,
    }
    accounts = {
        "XP unspent": book.karma.uses_xp,
        "Tokens": book.karma.uses_tokens,
        "Purse": chronicle.has_holdings,
    }
    usual = blood_max(book, vampire=True, generation=None)
    resolve = cap(book, book.group[book.sources.willpower[0]], None) or WILLPOWER_BOXES
    return {
        "kind": "sheet",
        "title": "Character sheet",
        "concept": "",
        "creature": f"{book.title} rules",
        "state": "",
        "code": "",
        "particulars": [(label, "") for label, asked in details.items() if asked],
        "sections": _sections(chronicle),
        "pools": [
            {"title": title, "note": "", "now": 0, "of": boxes}
            for title, boxes in (
                (book.words.blood_pool, max(usual, BLOOD_BOXES)),
                (book.words.willpower, resolve),
            )
        ],
        "health": health_levels(book, [""] * len(book.health)),
        "accounts": [(label, "") for label, kept in accounts.items() if kept],
        "belongings": [],
    }


def _sections(chronicle: Chronicle) -> list[Data]:
    found = []
    for title, groups in groupby(groups_of(chronicle), attrgetter("section")):
        columns: list[list[Data]] = [[] for _ in range(rules.COLUMNS)]
        for group in groups:
            shortest = min(columns, key=lambda lists: sum(len(its["rows"]) + 1 for its in lists))
            shortest.append(_list(chronicle.book, group))
        found.append({"title": title, "columns": columns})
    return found


def _list(book: Rulebook, group: Group) -> Data:
    short = group.style == "dots" and len(group.names) <= MOST_NAMES and not group.qualified
    names = group.names if group.fixed or short else ()
    rows = [
        {
            "name": name,
            "school": "",
            # The one free dot. A higher start is only the editor's suggestion.
            "rating": int(group.fixed and group.start == 1),
            "of": min(cap(book, group, None) or 5, 10),
            "earned": 0,
            "spent": 0,
            "powers": "",
        }
        for name in names or [""] * _lines(book, group)
    ]
    return {"title": group.title, "style": group.style, "total": None, "rows": rows}


def _lines(book: Rulebook, group: Group) -> int:
    if group.cap_is_total:
        return LINES_OF_BIDS
    if group.key == PASSION:
        return 1
    if (lore := book.supernatural) and group.key == lore.groups["Basic"]:
        return max(lore.type_basic + lore.basic_choices, LINES)
    return LINES
