"""Numbers, dots and ticks, as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from desk.imports.cargo import Question
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Cell, Value, fold

FULL, HOLLOW = "●•⬤⚫◉■◼▪★◆♦∙·*", "○◦◯⚪□◻▫☆◇"
NOTHING = {"", "-", "--", "–", "—", "n/a", "n.a.", "na", "none", "null", "nil"}
YES = {"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "☑", "ja", "oui", "wahr", "vrai"}
NO = {"no", "n", "false", "f", "0", "off", "☐", "✗", "nein", "non", "falsch", "faux"}
UNITS = re.compile(r"[$€£]|usd|eur|gbp|xp|pts?\.?|points?|dots?|traits?")
EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
SPELT = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d\d)*(,\d{3})+)(\.\d*)?(e[-+]?\d\d?)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[-+]?\d\d?)?"),
}
RATED = re.compile(r"x ?(\d{1,3})|(\d{1,3}) ?(?:(?:/|of) ?\d+|x)")
LARGEST = 10**12


def is_blank(value: Value) -> bool:
    return isinstance(value, str) and value.lower() in NOTHING


def dots(text: str) -> int | None:
    """●●○○○ is 2. Among dots, the letter o is an empty one."""
    marks = re.sub(r"[\s\ufe0e\ufe0f]", "", text)
    if marks and not marks.strip(FULL + HOLLOW + "oO") and marks.strip("oO"):
        return sum(mark in FULL for mark in marks)
    return None


def yes_or_no(cell: Cell) -> bool:
    if (word := cell.text.lower()) in YES | NO | NOTHING:
        return word in YES
    raise cell.refusal("is neither yes nor no. Write one of those.")


def _bare(text: str) -> tuple[int, str]:
    text = UNITS.sub("", unicodedata.normalize("NFKC", text[:60]).lower())
    text = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))", "", text)
    text = re.sub(r"[−–—]", "-", text).strip(" '")
    if minus := re.fullmatch(r"-(.*)|\((.*)\)|(.*)-", text):
        return -1, minus[minus.lastindex or 1].strip()
    return 1, text.removeprefix("+").strip()


def _marks(text: str) -> list[str]:
    """The decimal marks with which this is a number."""
    if not re.match(r"[.,]?\d", text):
        return []
    return [mark for mark, spelt in SPELT.items() if spelt.fullmatch(text)]


def is_number(value: Value) -> bool:
    text = str(value)
    return dots(text) is not None or bool(_marks(_bare(text)[1]))


class Figures:
    """Reads one table's numbers. Its other numbers say what 1.234 means, or else she does."""

    def __init__(self, asking: Asking, key: str, values: Iterable[Value]) -> None:
        self.asking, self.key = asking, key
        texts = {each for each in values if isinstance(each, str) and len(each) < 30}
        found = (_marks(_bare(each)[1]) for each in texts if "." in each or "," in each)
        self.marks = {marks[0] for marks in found if len(marks) == 1}

    def number(self, cell: Cell) -> Decimal:
        found = cell.value if isinstance(cell.value, Decimal) else self._spelt(cell)
        if not found.is_finite() or abs(found) >= LARGEST:
            raise cell.refusal("is too large a number. Correct it.")
        return found

    def hundredths(self, cell: Cell) -> Decimal:
        exact = self.number(cell)
        if (rounded := round(exact, 2)) != exact:
            self.asking.skip(cell.quoted, f"Taken as {rounded}, since two places are kept.")
        return rounded + 0

    def whole(self, cell: Cell, least: int = 0, most: int = LARGEST) -> int:
        found = self.number(cell)
        if found != int(found):
            raise cell.refusal("is not a whole number. Round it.")
        if not least <= found <= most:
            bound = f"at least {least}" if found < least else f"at most {most:,}"
            raise cell.refusal(f"is out of range. It must be {bound}.")
        return int(found)

    def rating(self, cell: Cell) -> int:
        """A tick is one dot, and 3/5 is three."""
        text = cell.text.lower()
        if text in YES | NO | NOTHING:
            return int(text in YES)
        if part := RATED.fullmatch(text):
            return int(part[1] or part[2])
        return self.whole(cell, most=999)

    def generation(self, cell: Cell) -> int:
        if nth := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)(?:gen|generation)?", fold(cell.text)):
            return int(nth[1])
        return self.whole(cell)

    def _spelt(self, cell: Cell) -> Decimal:
        if (count := dots(cell.text)) is not None:
            return Decimal(count)
        sign, text = _bare(cell.text)
        if len(cell.text) > 60 or not (marks := _marks(text)):
            raise cell.refusal("is not a number. Write it in digits, or leave the cell empty.")
        mark = self._mark(cell, text) if EITHER.fullmatch(text) else marks[0]
        return sign * Decimal(text.replace("," if mark == "." else ".", "").replace(",", "."))

    def _mark(self, cell: Cell, text: str) -> str:
        if len(self.marks) == 1:
            return next(iter(self.marks))
        if "$" in cell.text and "," in text:
            return "."
        used, thousands = text[-4], text[:-4] + text[-3:]
        small = f"{text[:-4]} and {int(text[-3:])} thousandths"
        question = Question(
            f"decimal:{self.key}",
            f"{cell.quoted} could be {thousands}, or {small}. Which is it?",
            [
                ("comma" if used == "." else "point", thousands),
                ("point" if used == "." else "comma", small),
            ],
            help=f"Choose, or write it as {thousands} or with at most two decimal places.",
        )
        return "." if self.asking.insist(question) == "point" else ","
