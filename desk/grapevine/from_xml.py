"""Grapevine's XML, which is not always well formed, as records."""

import codecs
import re
from contextlib import suppress
from typing import Any
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from chronicle.refusal import Refusal
from desk.grapevine import records
from desk.grapevine.records import File, Record
from desk.grapevine.words import printable

TEXTS = frozenset(
    (
        *("usualplace", "description", "address", "notes", "biography", "other", "powers"),
        *("appearance", "where", "security", "umbra", "grades", "place", "act", "results"),
        *("outline", "event", "body"),
    )
)
DECLARATION = re.compile(r"\s*<\?xml[^<>]*>", re.IGNORECASE)
ENCODING = re.compile(rb"""\s*<\?xml[^<>]{0,80}encoding\s*=\s*["']([\w-]{1,30})""")
# CDATA and comments are matched only so that they are passed over.
FAULTS = re.compile(
    r"(?P<kept><!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))"
    r"""|(?P<tag><vampire\s(?:[^<>"']++|"[^<"]*+"|'[^<']*+'){0,400}+>)"""
    r"|&",
    re.DOTALL,
)
BARE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")
ATTRIBUTE = re.compile(r"""(?<=\s)(\w++)\s*+=\s*+("[^"]*+"|'[^']*+')""")


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data[:2] in (b"<\0", b"\0<"):
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode()
    if declared := ENCODING.match(data):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(declared[1].decode()).name
            if name.startswith(("cp", "iso8859", "mac", "koi8", "shift", "gb", "euc", "big5")):
                return data.decode(name)
    # `printable` makes Windows-1252 of this, without failing on its five unused bytes.
    return data.decode("latin-1")


def _mend(found: re.Match[str]) -> str:
    if found["kept"]:
        return found[0]
    if not found["tag"]:
        return "&amp;" if BARE.match(found.string, found.start()) else "&"
    # Grapevine writes the aura's bonus as a second `aura`.
    auras = [each for each in ATTRIBUTE.finditer(found[0]) if each[1] == "aura"]
    tag = found[0]
    if len(auras) == 2:
        tag = f"{tag[: auras[1].end(1)]}bonus{tag[auras[1].end(1) :]}"
    return BARE.sub("&amp;", tag)


class _Builder:
    """Counts as it goes, so that a file past a limit is not read to its end."""

    def __init__(self) -> None:
        self.open = [Record("")]
        self.text: list[str] = []
        self.count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.count += 1
        if self.count > records.MOST_RECORDS:
            raise records.too_many(records.MOST_RECORDS, "records")
        if len(self.open) > records.DEEPEST:
            raise Refusal(f"This file nests more than {records.DEEPEST} deep, which is the limit.")
        fields = {name.lower(): value for name, value in attributes.items()}
        self.open.append(Record(tag.rpartition("}")[2].lower(), fields))
        self.text = []

    def data(self, text: str) -> None:
        self.text.append(text)

    def end(self, tag: str) -> None:
        record = self.open.pop()
        parent = self.open[-1]
        if record.kind in TEXTS and not record.parts and parent.kind:
            said = (parent[record.kind], "".join(self.text).strip())
            parent.fields[record.kind] = "\n".join(filter(None, said))
            if len(parent[record.kind]) > records.LONGEST_TEXT:
                records.check_size(parent)
        else:
            parent.parts.append(record)
        self.text = []

    def close(self) -> Record:
        return self.open[0].parts[0]


def parse(data: bytes) -> File:
    text = printable(decode(data))
    if declared := DECLARATION.match(text):
        # Its lines stay, so that an error names the right one.
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    if sum(map(text.count, "<&=")) > 6 * records.MOST_RECORDS:
        raise records.too_many(records.MOST_RECORDS, "records")
    builder: Any = _Builder()
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    try:
        parser.feed(FAULTS.sub(_mend, text))
        parser.close()
    except DefusedXmlException:
        raise Refusal(
            f"This file has a DOCTYPE, which Grapevine never writes. {records.SAVE_AGAIN}"
        ) from None
    except ParseError as error:
        raise Refusal(
            f"This Grapevine file is damaged or cut short at line {error.position[0]}: "
            f"{ErrorString(error.code)}. {records.SAVE_AGAIN}"
        ) from None
    root: Record = builder.close()
    if root.kind == "grapevinemenus" or (root.kind == "grapevine" and root.each("menu")):
        raise records.menu_file()
    if root.kind != "grapevine":
        raise Refusal("This is XML, but not a Grapevine game file or exchange file.")
    with suppress(ValueError):
        records.check_version(float(root["version"].replace(",", ".")))
    return File(root, game="size" in root.fields or "usualplace" in root.fields, binary=False)
