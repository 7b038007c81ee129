"""Writing a file that is either whole or absent."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from chronicle.refusal import Refusal


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, which takes `path`'s place once it is complete."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is written to, never replaced. A folder fails here.
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        handle, partial = tempfile.mkstemp(prefix=".nightledger-", dir=target.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path} ({error.strerror or error}).") from error
