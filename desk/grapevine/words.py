"""Text on its way in and out: secret markers, and letters that Grapevine cannot hold.

Grapevine keeps `&#321;` as six plain letters. So whatever cannot be written as it is travels in
that form, and becomes itself again here, after the secrets have been found.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

OPENS, CLOSES = "[ST]", "[/ST]"
# These control codes are Windows-1252 punctuation, read by some tool as Latin-1.
PUNCTUATION = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
REPLACEMENTS = PUNCTUATION | dict.fromkeys(
    (*range(9), 11, 12, *range(14, 32), 0x7F, *range(0xD800, 0xE000), 0xFEFF, 0xFFFE, 0xFFFF)
)
CODED = re.compile(r"&#([0-9]{1,7});")
# What would be read as a code, a marker of any name, or the end of CDATA. Pieces are joined
# after this, so a `[` or `]` at either end of a piece has a separator beside it.
MISREAD = re.compile(r"&(?=#[0-9])|\[(?=st\]|/)|(?<=\]\])>", re.IGNORECASE)


def printable(text: str) -> str:
    if UNPRINTABLE.search(text):
        text = text.translate(REPLACEMENTS)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decoded(text: str) -> str:
    if "&#" not in text:
        return text
    return printable(CODED.sub(lambda c: chr(int(c[1])) if int(c[1]) < 0x110000 else c[0], text))


def line(text: str) -> str:
    return " ".join(text.split())


def code(letter: str) -> str:
    return f"&#{ord(letter)};"


def coded(text: str, also: str = "") -> str:
    """Safe in Windows-1252, in CDATA and beside markers. `also` holds further letters to code."""
    text = MISREAD.sub(lambda found: code(found[0]), printable(text))
    text = text.translate({ord(letter): code(letter) for letter in also})
    data = text.encode("cp1252", "xmlcharrefreplace")
    with suppress(UnicodeDecodeError):
        # A file of such text alone would be taken for UTF-8.
        data.decode()
        data = text.encode("ascii", "xmlcharrefreplace")
    return data.decode("cp1252")


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


class Markers:
    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        # The usual pair always hides, since a sheet may have come from a game that used it.
        every = sorted({*pairs, (OPENS, CLOSES)}, key=lambda pair: (-len(pair[0]), pair))
        spans = (rf"{re.escape(a)}(.*?)(?:{re.escape(b)}|\Z)" for a, b in every)
        self.secret = re.compile("|".join(spans), re.IGNORECASE | re.DOTALL)

    def split(self, text: str) -> tuple[str, str]:
        """What anyone may read, and what is for staff. Both are still coded."""
        hidden = [found[found.lastindex or 0].strip() for found in self.secret.finditer(text)]
        return (self.secret.sub("", text) if hidden else text).strip(), paragraphs(*hidden)

    def opened(self, text: str) -> str:
        """All of it in order, for a place that only staff read."""
        return self.secret.sub(lambda found: found[found.lastindex or 0], text).strip()
