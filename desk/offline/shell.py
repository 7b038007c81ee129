"""The page that reads a copy, and the worker that keeps it. Neither holds anything of hers."""

import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static

from chronicle.web.pinning import digest

STYLES = [
    f"css/{name}.css" for name in ("base", "frame", "forms", "sheet", "ledger", "items", "offline")
]
SCRIPTS = ["js/offline/store.js", "js/offline/reader.js"]
ICON = "favicon.svg"
WORKER = ["js/offline/store.js", "js/offline/worker.js"]


def _folder() -> Path:
    return Path(settings.STATICFILES_DIRS[0])


@cache
def page() -> str:
    context = {
        "styles": [static(name) for name in STYLES],
        "scripts": [static(name) for name in SCRIPTS],
        "favicon": static(ICON),
    }
    return render_to_string("desk/offline/reader.html", context)


@cache
def worker() -> str:
    """Its text changes with anything that it keeps, which is what makes a browser update it."""
    # Not the accented letters, which weigh twice as much. Another serif can stand in for them.
    fonts = sorted((_folder() / "fonts").glob("eb-garamond-latin-[0-9]*.woff2"))
    files = [static(name) for name in (*STYLES, *SCRIPTS, ICON)]
    files += [f"{settings.STATIC_URL}fonts/{font.name}" for font in fonts]
    version = digest(page().encode() + b"".join(font.read_bytes() for font in fonts))
    head = f"const SHELL = {json.dumps({'version': version, 'files': files})};\n"
    return "\n".join([head, *((_folder() / name).read_text("utf-8") for name in WORKER)])
