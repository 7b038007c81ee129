"""Everything that one reader can get from the chronicle."""

import re
from html import unescape

from django.http import HttpResponse

from tests.guards.house import body, undone
from tests.guards.routes import PAGES
from tests.guards.tables import as_furnished

LINK = re.compile(r'href="([^"#]*)')


def addresses(house):
    """Every page in the table, and every site and the fief through the reader's own eyes."""
    pages = [
        route.url(house)
        for route in PAGES
        if not (route.prepare or "invitation_token" in route.args)
    ]
    pages += [house.url("site", site.pk) for site in house.sites[:4]]
    pages += [house.url("fief", house.fief.pk)]
    pages += [house.url("history", each.pk) for each in (house.bea, house.cy, house.unrevealed)]
    return list(dict.fromkeys(pages))


def crawl(house, who):
    """Each address with the response's status and headers and its body, refusals included."""
    return dict(as_furnished((house.slug, who), lambda: _crawl(house, who), undone=True))


def _crawl(house, who):
    client, found = house.browser(who), {}
    with undone():
        for url in addresses(house):
            response = client.get(url, follow=True)
            # The response itself would keep its request and every template's context alive.
            head = HttpResponse(status=response.status_code, headers=response.headers)
            found[url] = head, body(response)
    return found


def links_in(html):
    return [unescape(link) for link in LINK.findall(html)]
