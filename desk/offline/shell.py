"""The page that reads a copy, and the worker that keeps it. Neither holds anything of hers."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string

STYLES = [
    f"css/{name}.css" for name in ("base", "frame", "forms", "sheet", "ledger", "items", "offline")
]
SCRIPTS = ["js/offline/store.js", "js/offline/reader.js"]
ICON = "favicon.svg"
WORKER = ["js/offline/store.js", "js/offline/worker.js"]


def _static() -> Path:
    return Path(settings.STATICFILES_DIRS[0])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _pinned(name: str) -> str:
    """An address that changes with the file, so that the worker's copy of it is never stale."""
    return f"{settings.STATIC_URL}{name}?kept={_digest((_static() / name).read_bytes())}"


@cache
def page() -> str:
    context = {
        "styles": [_pinned(name) for name in STYLES],
        "scripts": [_pinned(name) for name in SCRIPTS],
        "favicon": _pinned(ICON),
    }
    return render_to_string("desk/offline/reader.html", context)


@cache
def worker() -> str:
    """Its text changes with anything that it keeps, which is what makes a browser update it."""
    fonts = sorted((_static() / "fonts").glob("eb-garamond-*.woff2"))
    files = [_pinned(name) for name in (*STYLES, *SCRIPTS, ICON)]
    files += [f"{settings.STATIC_URL}fonts/{font.name}" for font in fonts]
    version = _digest(page().encode() + b"".join(font.read_bytes() for font in fonts))
    head = f"const SHELL = {json.dumps({'version': version, 'files': files})};\n"
    return "\n".join([head, *((_static() / name).read_text("utf-8") for name in WORKER)])
