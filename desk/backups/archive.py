"""The backup file: gzipped JSON lines, of which the last is a digest of the rest.

Every version must keep the first line's `format` and `version`, so that any release can tell
whether it is able to read on.
"""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from chronicle.refusal import Refusal
from desk.backups.rows import as_text

FORMAT = "nightledger-backup"
VERSION = 1
LONGEST_HEAD = 2**20
LONGEST_LINE = 2**29
NEWER = "This backup was made by a newer Nightledger. Upgrade before restoring it."
# As `write` spells the last line. A table's line starts with "table", and a row's with a bracket.
END = b'{"sha256":'
GZIP = b"\x1f\x8b"
PIECE = 2**16
ENCODER = json.JSONEncoder(separators=(",", ":"), default=as_text, check_circular=False)


def write(file: IO[bytes], head: dict[str, Any], records: Iterable[Any]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        for piece in in_pieces(
            map(_line, chain([{"format": FORMAT, "version": VERSION, **head}], records))
        ):
            digest.update(piece)
            packed.write(piece)
        packed.write(_line({"sha256": digest.hexdigest()}))


def in_pieces(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Joined into a few large writes, which cost far less than one for each row."""
    piece = bytearray()
    for line in lines:
        piece += line
        if len(piece) >= PIECE:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as packed:
            return _head(packed.readline(LONGEST_HEAD)) is not None
    except (OSError, EOFError, zlib.error):
        return False


def verify(path: Path) -> dict[str, Any]:
    """Read the file to its end, and return its first line."""
    lines = _lines(path)
    head: dict[str, Any] = json.loads(next(lines))
    for _ in lines:
        pass
    return head


def records(path: Path) -> Iterator[Any]:
    """Each table's heading, then its rows. Damage may show only after the last of them."""
    lines = _lines(path)
    next(lines)
    return map(json.loads, lines)


def damaged(why: str) -> Refusal:
    return Refusal(f"This backup is damaged: {why}. Nothing was changed.")


def _line(record: Any) -> bytes:
    return ENCODER.encode(record).encode() + b"\n"


def _head(line: bytes) -> dict[str, Any] | None:
    try:
        head = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return head if isinstance(head, dict) and head.get("format") == FORMAT else None


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            is_packed = file.read(len(GZIP)) == GZIP
            file.seek(0)
            with gzip.open(file) as packed:
                line = packed.readline(LONGEST_HEAD) if is_packed else b""
                if not (head := _head(line)):
                    raise Refusal(f"{path} is not a file that “nightledger backup” made.")
                if head.get("version") != VERSION:
                    raise Refusal(NEWER)
                digest = hashlib.sha256()
                while not line.startswith(END):
                    if not line.endswith(b"\n"):
                        raise EOFError
                    digest.update(line)
                    yield line
                    line = packed.readline(LONGEST_LINE)
                if line != _line({"sha256": digest.hexdigest()}) or packed.read(1):
                    raise damaged("it has been altered since it was made")
    except EOFError:
        raise damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise damaged("it has been altered since it was made") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path} ({error.strerror or error}).") from error
