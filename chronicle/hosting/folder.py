"""The data folder: where the SQLite database and the secret key live."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def data_folder(chosen: str, *, demo: bool) -> Path:
    default = user_data_path("nightledger-demo" if demo else "nightledger", appauthor=False)
    folder = Path(chosen).expanduser().resolve() if chosen else default
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder ({error.strerror}). "
            "Set NIGHTLEDGER_DATA to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """This installation's own key, made on first use."""
    path = folder / "secret-key"
    try:
        # A server and a worker that start together must end up with the same key.
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.read_text().strip():
                with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                    file.write(secrets.token_urlsafe(64))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep the secret key in {path} ({error.strerror})."
        ) from error
