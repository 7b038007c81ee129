"""Calling typst. Whatever anyone typed reaches it as JSON, and the layouts set that as text."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

import typst

from desk.paper.rules import Data

# Typst can read nothing outside this folder.
LAYOUTS = Path(__file__).with_name("layouts")
FONTS = Path(__file__).with_name("fonts")
NOT_DISPLAYED = re.compile(r'the text `"(.+?)"` could not be displayed')
ESCAPED = re.compile(r"\\u\{([0-9a-f]+)\}")

REMEMBERED = 11


def find_fonts() -> typst.Fonts:
    """Ours and the system's. Not typst's own, one of which has Devanagari but cannot join it."""
    return typst.Fonts(include_system_fonts=True, include_embedded_fonts=False, font_paths=[FONTS])


class Typesetter:
    """One for each job, so that a font installed since the last is found without a restart."""

    def __init__(self) -> None:
        self.fonts = find_fonts()

    def pdf(self, data: Data, layout: str = "main.typ", *, strict: bool = False) -> bytes:
        made = typst.compile(
            LAYOUTS / layout,
            root=LAYOUTS,
            font_paths=self.fonts,
            sys_inputs={"data": json.dumps(data)},
            package_path=LAYOUTS,
            package_cache_path=LAYOUTS,
            pdf_standards=["a-2b"] if strict else [],
        )
        assert isinstance(made, bytes)
        self._forget()
        return made

    def _forget(self) -> None:
        """Typst keeps its working for some later documents, and has no call to drop it."""
        for _ in range(REMEMBERED):
            typst.compile(b"", font_paths=self.fonts)

    def lacks(self, letters: Iterable[str]) -> set[str]:
        """Those that no font can draw.

        Typst draws a blank for one and says nothing, except in PDF/A, which forbids that. Asking
        it this way uses the very fonts and shaping that the real pages get.
        """
        asked = set(letters)
        try:
            if asked:
                self.pdf({"letters": sorted(asked)}, "proof.typ", strict=True)
        except typst.TypstError as error:
            quoted = "".join(NOT_DISPLAYED.findall(error.diagnostic))
            # PDF/A has other rules too, which do not matter here.
            if "PDF/A" not in error.diagnostic:
                raise
            return asked & set(ESCAPED.sub(lambda code: chr(int(code[1], 16)), quoted))
        return set()
