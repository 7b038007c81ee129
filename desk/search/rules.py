"""Matching words whatever their case or accents, and cutting a snippet around them.

Each word becomes a pattern that spells out every form of each letter. Python and PostgreSQL read
it alike, so neither database needs an extension or a particular locale.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

SNIPPET, LEAD = 160, 40
# Latin, Greek and Cyrillic, with their extensions, and typographers' quotes and dashes.
LETTERS = (*range(0x20, 0x530), *range(0x1E00, 0x2020))
# Marks that Unicode does not split from their letter, and what phones type for plain ones.
ALIKE = dict(zip("øłđħıς‘’“”–—", "oldhiσ''\"\"--", strict=True))
LOOSE_ACCENTS = "[\u0300-\u036f]*"


def _plain(letter: str) -> str:
    first, *marks = list(unicodedata.normalize("NFD", letter))
    base = (first if all(map(unicodedata.combining, marks)) else letter).lower()
    return ALIKE.get(base, base)


@cache
def _families() -> dict[str, set[str]]:
    families = defaultdict(set)
    for letter in map(chr, LETTERS):
        families[_plain(letter)].add(letter)
    return dict(families)


def _any_form_of(letter: str) -> str:
    cases = {each for each in (letter, letter.lower(), letter.upper()) if len(each) == 1}
    forms = sorted(cases | _families().get(_plain(letter), set()))
    escaped = (f"\\{each}" if each.isascii() and not each.isalnum() else each for each in forms)
    return f"[{''.join(escaped)}]"


@dataclass(frozen=True)
class Query:
    text: str

    @property
    def is_too_short(self) -> bool:
        # One letter finds everything, but one ideograph is a word.
        return len(self.text) < 2 and self.text.isascii()

    @cached_property
    def patterns(self) -> list[str]:
        words = dict.fromkeys(self.text.split())
        return [LOOSE_ACCENTS.join(map(_any_form_of, word)) for word in words]

    @cached_property
    def any_word(self) -> str:
        return "|".join(sorted(self.patterns, key=len, reverse=True))

    def is_in(self, *texts: str) -> bool:
        whole = " ".join(texts)
        return all(re.search(pattern, whole) for pattern in self.patterns)

    def touches(self, text: str) -> bool:
        return bool(re.search(self.any_word, text))

    def runs(self, text: str) -> list[tuple[str, bool]]:
        """The text in pieces, each with whether it is one of the words."""
        pieces = re.split(f"({self.any_word})", text)
        return [(piece, n % 2 == 1) for n, piece in enumerate(pieces) if piece]

    def snippet(self, *texts: str) -> str:
        """From the text that has most of the words, or else the first that says anything."""
        said = [" ".join(text.split()) for text in texts if text and text.strip()]
        if not said:
            return ""
        text = max(said, key=lambda each: sum(bool(re.search(p, each)) for p in self.patterns))
        found = re.search(self.any_word, text)
        at, start = found.start() if found else 0, 0
        if at > LEAD and len(text) > SNIPPET:
            start = text.find(" ", at - LEAD, at) + 1 or at - LEAD
        cut = text[start : start + SNIPPET]
        if start + SNIPPET < len(text):
            whole_words = cut.rpartition(" ")[0]
            cut = f"{whole_words if len(whole_words) > SNIPPET - LEAD else cut}…"
        return f"…{cut}" if start else cut
