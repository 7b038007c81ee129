"""Each page against the floor, and against itself at ten times the size."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from urllib.parse import quote

from django.db.models import Count
from django.urls import reverse

from benchmarks.browser import Browser
from benchmarks.databases import Database
from benchmarks.history import BEGAN, SLUG
from benchmarks.timing import Trial, medians
from downtime.models import Site
from sheets.models import Character

# The first player goes out every night, so hers is the fullest sheet and the longest history.
PLAYER, STORYTELLER = "player1", "storyteller"
MOST_GROWTH = 1.5


@dataclass(frozen=True)
class Page:
    name: str
    reader: str
    # Under the chronicle's address, with blanks that `_blanks` fills.
    address: str
    most_floors: int = 8
    most_queries: int | None = None


PAGES = (
    Page("Sheet, player", PLAYER, "characters/{character}/", 5, 10),
    Page("Sheet, storyteller", STORYTELLER, "characters/{character}/", 5, 10),
    Page("Roster, staff", STORYTELLER, "characters/"),
    Page("Roster, player", PLAYER, "characters/"),
    Page("Home, player", PLAYER, ""),
    Page("Home, storyteller", STORYTELLER, ""),
    Page("The Rounds", PLAYER, "rounds/"),
    Page("A site", PLAYER, "rounds/sites/{site}/"),
    Page("Nights, player", PLAYER, "nights/"),
    Page("Nights, storyteller", STORYTELLER, "nights/"),
    Page("A sheet's history", PLAYER, "characters/{character}/history/"),
    Page("Audit", STORYTELLER, "audit/"),
    Page("Audit by character", STORYTELLER, "audit/?character={name}"),
    Page("Audit by kind", STORYTELLER, "audit/?kind=xp"),
    Page("Audit by actor", STORYTELLER, "audit/?actor=narrator"),
    Page("Audit of reversals", STORYTELLER, "audit/?marked=reversals"),
    Page("Audit of overrides", STORYTELLER, "audit/?marked=overrides"),
    Page("Audit of an early week", STORYTELLER, "audit/?since={since}&until={until}"),
)


@dataclass(frozen=True)
class PageTimes:
    page: Page
    queries: int
    floor: float
    usual: float
    large: float


def measure(usual: Database, large: Database, repeats: int) -> Iterator[PageTimes]:
    floor = reverse("floor", args=[SLUG])
    for page in PAGES:
        trials: list[Trial] = []
        queries = []
        for database in (usual, large):
            browser = Browser(database, page.reader)
            address = reverse("home", args=[SLUG]) + page.address.format_map(_blanks())
            queries.append(browser.queries(address))
            # The large floor is not reported, but both pages must follow the same work.
            trials += [partial(browser.time, floor), partial(browser.time, address)]
        usual_floor, usual_page, _, large_page = medians(trials, repeats)
        yield PageTimes(page, max(queries), usual_floor, usual_page, large_page)


def _blanks() -> dict[str, object]:
    character = Character.objects.get(player__user__username=PLAYER)
    busiest = Site.objects.annotate(worked=Count("banks")).latest("worked", "pk")
    return {
        "character": character.pk,
        "name": quote(character.name),
        "site": busiest.pk,
        "since": BEGAN.date() + timedelta(days=1),
        "until": BEGAN.date() + timedelta(days=7),
    }
