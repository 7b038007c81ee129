"""A group's traits in one cell, such as "Brawny x2, Quick" or "Auspex ●●●"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from desk.spreadsheets.figures import FULL, HOLLOW, dots, is_blank

ITEM = re.compile(
    r'\s*(?:"((?:[^"]|"")+)"(?=\s*(?:x\d+\s*)?(?:[,;]|$)))?((?:\([^()]*\)|[^,;|\n])*)'
)
MARKS = f"[{re.escape(FULL + HOLLOW)}]"
AFTER = re.compile(
    rf"(.*?)(?:(?:\s+[x×*]|×|\s*[:=]|\s+[-–—])\s*(\d+)|\s+(\d+)(?:/\d+|x| ?pts?\.?| dots?)?"
    rf"|\s*[(\[]\s*[x×]?(\d+)(?: ?pts?\.?| points?)?\s*[)\]]|(?<=[^\W\d]{{3}})(\d\d?)"
    rf"|[\s:]*\(?({MARKS}(?:{MARKS}|[ oO\ufe0f])*)\)?)(\s+\(.*\))?",
    re.IGNORECASE,
)
BEFORE = re.compile(r"(\d+) ?[x×] +(.+)", re.IGNORECASE)
AFTER_DOTS = re.compile(rf"(?<={MARKS}) +(?=[^\W\d]{{2}})")
LONGEST = 200


class Item(NamedTuple):
    name: str
    rating: int | None
    # In quotation marks, a name is taken to the letter.
    exact: bool = False


def items(text: str) -> Iterator[Item]:
    for found in ITEM.finditer(text):
        if found[1]:
            count = found[2].strip()[1:7]
            yield Item(found[1].replace('""', '"'), int(count) if count.isdecimal() else None, True)
            continue
        for each in AFTER_DOTS.split(found[2].strip().lstrip(FULL + "- ")):
            if not is_blank(each := " ".join(each.split())):
                yield _item(each)


def _item(text: str) -> Item:
    if len(text) <= LONGEST:
        if (after := AFTER.fullmatch(text)) and after[1]:
            count = next(filter(None, after.groups()[1:6]))
            return Item(
                after[1] + (after[7] or ""), int(count) if count.isdecimal() else dots(count)
            )
        if before := BEFORE.fullmatch(text):
            return Item(before[2], int(before[1]))
    return Item(text, None)


def written(name: str, rating: int, *, plain: bool, counted: bool) -> str:
    """One item, in quotation marks if it would not otherwise read back the same."""
    count = f" x{rating}" if counted else ""
    same = [Item(name, rating if counted else None)]
    balanced = '"' not in name and name.count("(") == name.count(")")
    if plain and balanced and any(map(str.isalpha, name)) and list(items(name + count)) == same:
        return name + count
    return '"' + name.replace('"', '""') + f'"{count}'
