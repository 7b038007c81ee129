"""Finding the pages: one address for each route that a reader's links lead to."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.urls import Resolver404, resolve

LINK = re.compile(r'\b(?:href|hx-get)="([^"#]+)')
# Files, streams and the links that only redirect. Exports are timed with the commands.
NOT_A_PAGE = re.compile(
    r"\.(csv|ics|js|json)$|/(pdf|stream|live|picture)/$|/export/.|/inbox/\d|^/(static|api)/"
)
# A route's later addresses can link to pages that its first does not, as a closed period does.
VISITS = 4


def crawl(fetch: Callable[[str], str | None], starts: Iterable[str], within: str) -> dict[str, str]:
    """By route, the first address that `fetch` returned a page for."""
    found: dict[str, str] = {}
    visits: Counter[str] = Counter()
    waiting = deque(starts)
    seen = set(waiting)
    while waiting:
        address = waiting.popleft()
        route = route_of(address)
        if not route or visits[route] >= VISITS:
            continue
        visits[route] += 1
        if (html := fetch(address)) is None:
            continue
        found.setdefault(route, address)
        for link in LINK.findall(html):
            link = urljoin(address, unescape(link))
            if link not in seen and _leads_on(link, within, found):
                seen.add(link)
                waiting.append(link)
    return found


def route_of(address: str) -> str | None:
    try:
        return resolve(urlsplit(address).path).url_name
    except Resolver404:
        return None


def _leads_on(link: str, within: str, found: dict[str, str]) -> bool:
    parts = urlsplit(link)
    if parts.scheme or parts.netloc or NOT_A_PAGE.search(parts.path):
        return False
    if parts.path.startswith("/c/") and not parts.path.startswith(within):
        return False
    return not (parts.query and route_of(link) in found)
