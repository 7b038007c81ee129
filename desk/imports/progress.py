"""How far an import has come. It is one transaction, so this is kept beside the database."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings


def _path(import_id: int) -> Path:
    return Path(settings.DATA_FOLDER) / f"import-{import_id}.progress"


def write(import_id: int, done: int, steps: int) -> None:
    with suppress(OSError):
        draft = _path(import_id).with_suffix(".draft")
        draft.write_text(str(100 * done // steps))
        draft.replace(_path(import_id))


def percent(import_id: int) -> int | None:
    """None while the file is being read, or where the worker does not share the data folder."""
    try:
        return int(_path(import_id).read_text())
    except (OSError, ValueError):
        return None


def clear(import_id: int) -> None:
    with suppress(OSError):
        _path(import_id).unlink()
