"""Records as XML that Grapevine's own small parser can read. Their text is already coded."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

from desk.grapevine.from_xml import TEXTS
from desk.grapevine.records import Record

# Grapevine counts letters in 16 bits.
LONGEST = 32_766
CUT = "…"


def fit(text: str, room: int) -> str:
    """`room` counts a line's end as two letters, as the file will."""
    if len(text) + text.count("\n") <= room:
        return text
    kept = text.replace("\n", "\r\n")[: max(room - len(CUT), 0)].replace("\r", "")
    return re.sub(r"&#?[0-9]{0,7}$", "", kept) + CUT


def _lines(record: Record, depth: int) -> Iterator[str]:
    indent = "  " * depth
    said = {name: text for name, text in record.fields.items() if text}
    texts = {name: said.pop(name) for name in list(said) if name in TEXTS}
    quoted = {'"': "&quot;", "\n": "&amp;#10;", "\t": " "}
    attributes = "".join(f' {name}="{escape(text, quoted)}"' for name, text in said.items())
    if not (record.parts or texts or depth == 0):
        yield f"{indent}<{record.kind}{attributes}/>"
        return
    yield f"{indent}<{record.kind}{attributes}>"
    for part in record.parts:
        yield from _lines(part, depth + 1)
    for name, text in texts.items():
        yield f"{indent}  <{name}>"
        yield f"{indent}    <![CDATA[{fit(text, LONGEST)}]]>"
        yield f"{indent}  </{name}>"
    yield f"{indent}</{record.kind}>"


def written(root: Record) -> bytes:
    text = "\n".join(['<?xml version="1.0"?>', *_lines(root, 0), ""])
    return text.replace("\n", "\r\n").encode("cp1252")
