"""Static files at addresses that change with their content, so that an upgrade shows at once."""

import hashlib
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.template import Origin
from django.template.loaders import filesystem

CODE = (".css", ".js")
LINKED = re.compile(r'(?<=="/static/)[\w/.-]+\.(?:css|js)(?=")')
FOR_GOOD = "max-age=31536000, public, immutable"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


@cache
def pinned(name: str) -> str:
    """The name with its content's digest. That of a missing file is left to give its 404."""
    found = finders.find(name)
    return f"{name}?v={digest(Path(found).read_bytes())}" if found else name


def lifetime(path: str, query: str) -> str:
    """The Cache-Control for a static file that exists, asked for with this query."""
    name = path.removeprefix(settings.STATIC_URL)
    if pinned(name) == f"{name}?{query}":
        return FOR_GOOD
    if name.endswith(CODE):
        # A module that another imports, or a pin from before an upgrade.
        return "no-cache"
    # A font's name says all that is in it. A drawing that is a little behind breaks nothing.
    return "max-age=2592000, public" if name.endswith(".woff2") else "max-age=600, public"


class Loader(filesystem.Loader):
    """Pins the styles and scripts that a template links, once, as it is read."""

    def get_contents(self, origin: Origin) -> str:
        return LINKED.sub(lambda name: pinned(name[0]), super().get_contents(origin))


class Storage(StaticFilesStorage):
    """Pins what `static` names, which is how htmx is linked."""

    def url(self, name: str | None) -> str:
        return f"{settings.STATIC_URL}{pinned(name or '')}"
