"""Making text fit to print, and saying which of it no font can draw."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from desk.paper.rules import Data
from desk.paper.typesetting import Typesetter

STAND_IN = "□"
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH")
QUOTED = 80


class Gap(NamedTuple):
    """A name or a passage that could not be printed whole."""

    text: str
    # Whose paper it is on.
    where: str
    letters: str
    # The Debian packages that are likeliest to have them.
    packages: list[str]


def package_for(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if name.startswith(EAST_ASIAN) or "\u3000" <= letter <= "\u30ff":
        return "fonts-noto-cjk"
    if "\U0001f000" <= letter <= "\U0001faff" or "\u2600" <= letter <= "\u27bf":
        return "fonts-noto-color-emoji"
    return "fonts-noto-core" if name else ""


def proofread(typesetter: Typesetter, pieces: list[Data]) -> tuple[list[Data], list[Gap]]:
    """The pieces with a box for each letter that cannot be drawn, and where those are."""
    pieces = _mapped(pieces, _tidy)
    letters = {letter for text in _texts(pieces) if not text.isascii() for letter in text}
    # A font may have a drawing for a private letter, but hardly the one that was meant.
    private = {each for each in letters if unicodedata.category(each) == "Co"}
    lacking = private | typesetter.lacks(each for each in letters - private if not each.isascii())
    if not lacking:
        return pieces, []
    gaps = []
    for piece in pieces:
        for text in dict.fromkeys(_texts(piece)):
            if missing := [letter for letter in dict.fromkeys(text) if letter in lacking]:
                packages = sorted({package_for(letter) for letter in missing} - {""})
                quoted = _around(text, missing[0])
                gaps.append(Gap(quoted, piece["title"], "".join(missing[:12]), packages))
    boxes = dict.fromkeys(map(ord, lacking), STAND_IN)
    return _mapped(pieces, lambda text: text.translate(boxes)), gaps


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", CONTROLS.sub("", text).replace("\t", " "))


def _around(text: str, letter: str) -> str:
    if len(text) <= QUOTED:
        return text
    start = max(text.index(letter) - QUOTED // 4, 0)
    return f"{'…' if start else ''}{text[start : start + QUOTED]}…"


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict):
        return {key: _mapped(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_mapped(each, change) for each in value]
    return value
