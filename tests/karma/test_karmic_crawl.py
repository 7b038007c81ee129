"""Follow every link in a karmic chronicle that has every system on."""

import re
from collections import deque

import pytest

from chronicle.models import System
from downtime.theft.services import steal
from karma.chapters.services import begin_chapter
from salon.status.rulings import Ruling, grant
from sheets.models import Creature
from sheets.vitals.services import change_pool, take_wound
from tests.guards.crawl import links_in
from tests.support import evenings, periods
from tests.support.game import Game, site_plan
from tests.support.karma import with_lore

TRAITS = {
    "Edge": 3,
    "Athletics": 2,
    ("resources", "Finance (Cash)"): 2,
    ("resources", "Herd (Night bathers)"): 1,
    ("backgrounds", "The Waterfront"): 2,
}
POWERS = {"Potency": 1, ("basic", "Call the Fog"): 1, ("advanced", "Squall"): 1}
# Downloads and streams, which have tests of their own and cost the most.
NOT_PAGES = re.compile(r"\.(pdf|zip|csv|xlsx|json|ics|gex|gv3)\b|/stream/|/export/.|/paper/.+/")


def furnished():
    game = with_lore(Game("dusk", "karmic", systems=System.values, feeding="nightly"))
    (site,) = game.town(site_plan("Diner", attribute="Manipulation", ability="Subterfuge"))
    wick = game.character("Wick", clan="Drowned", traits=TRAITS | POWERS)
    game.character("Dara", kind=Creature.MORTAL, traits=TRAITS)
    begin_chapter(game.storyteller, "Low water")
    game.roll(wick, site, [8, 8, 8])
    steal(game.player, wick, site, "The till")
    change_pool(game.player, wick, "willpower", -1)
    take_wound(game.player, wick, "lethal")
    game.turn()
    grant(game.storyteller, wick, Ruling("At court"), clan="Drowned")
    periods.opened(game)
    evenings.opened(game, wick)
    return game


def shape(link):
    """Links that differ only in a value of the query lead to the same page."""
    path, _, query = link.partition("?")
    path = re.sub(r"(audit|entries|history)/\d+", r"\1/0", path)
    chapter = re.match(r"at=\w+", query)
    return path, chapter and chapter[0], frozenset(re.findall(r"(\w+)=", query))


def pages_of(game, member):
    """Each page that she can reach, with the page that led her there."""
    client, home = game.client(member), game.url("home")
    waiting, seen = deque([(home, "")]), {shape(home)}
    while waiting:
        url, source = waiting.popleft()
        response = client.get(url, follow=True)
        yield url, source, response
        if response.streaming or "html" not in response["Content-Type"]:
            continue
        for link in links_in(response.text):
            link = response.request["PATH_INFO"] + link if link.startswith("?") else link
            if link.startswith(home) and shape(link) not in seen and not NOT_PAGES.search(link):
                seen.add(shape(link))
                waiting.append((link, url))


@pytest.mark.django_db
@pytest.mark.parametrize("role", ["storyteller", "player"])
def test_every_link_in_a_karmic_chronicle_leads_to_a_page(role):
    game = furnished()
    found = list(pages_of(game, getattr(game, role)))
    assert [(url, source) for url, source, page in found if page.status_code != 200] == []
    reached = " ".join(url for url, _, _ in found)
    assert all(part in reached for part in ("/roll/", "/thefts/", "/hunt/", "/rules/supernatural/"))
