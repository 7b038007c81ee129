"""Which pages are timed: those with a target of their own, and every other that has a link."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from pkgutil import resolve_name
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.urls import get_resolver, reverse

from benchmarks.browser import Browser
from benchmarks.crawl import NOT_A_PAGE, crawl, route_of
from benchmarks.databases import Database
from benchmarks.history import SLUG, Size
from chronicle.models import Chronicle
from downtime.filed.models import Filing, FilingStage
from sheets.models import Character

# The first player goes out every night, so hers is the fullest sheet and the longest history.
PLAYER, STORYTELLER = "player1", "storyteller"


@dataclass(frozen=True)
class Page:
    name: str
    reader: str
    address: str
    most_floors: int = 8
    most_queries: int | None = None
    # For a stranger who is partway through something, such as signing in.
    session: str = ""


AUDITS = {
    "by character": "character={name}",
    "by kind": "kind=xp",
    "by a rare kind": "kind=status",
    "by actor": "actor=narrator",
    "by the busiest actor": "actor=storyteller",
    "of reversals": "marked=reversals",
    "of overrides": "marked=overrides",
    "of staff's own characters": "marked=own",
    "of queried entries": "marked=queried",
    "of what is new": "new=1",
    "of an early week": "since={since}&until={until}",
    "of an early week in the game": "calendar=game&since=1994-03-02&until=1994-03-08",
    "by kind, actor and week": "kind=xp&actor=storyteller&since={since}&until={until}",
}
# What a search box asks for, which no link leads to.
TYPED = {
    "Suggested characters": (STORYTELLER, "suggest"),
    "Suggested faces": (PLAYER, "about_town"),
    "Suggested members": (STORYTELLER, "suggest_member"),
    "Suggested sires": (STORYTELLER, "lineage_suggest"),
    "Roster, searched": (STORYTELLER, "roster"),
    "Award XP, searched": (STORYTELLER, "award"),
}
# The routes that answer a GET and cannot be timed as pages.
UNTIMED = {
    "first_account": "exists only until the first real account does",
    "notice": "only redirects, to what the notice is about",
    "own_sheet": "only redirects, to her sheet or the roster",
}


def named(database: Database, size: Size) -> Iterator[Page]:
    database.use()
    for slug, book in Chronicle.objects.order_by("-pk").values_list("slug", "rulebook"):
        sheet = reverse("sheet", args=[slug, _hers(slug).pk])
        yield Page(f"Sheet ({book}), player", PLAYER, sheet, 5, 10)
        yield Page(f"Sheet ({book}), storyteller", STORYTELLER, sheet, 5, 10)
    home = reverse("home", args=[SLUG])
    yield Page("Roster, staff", STORYTELLER, f"{home}characters/")
    yield Page("Roster, player", PLAYER, f"{home}characters/")
    yield Page("Home, player", PLAYER, home)
    for role in (STORYTELLER, "narrator", "auditor"):
        yield Page(f"Home, {role}", role, home)
    newest = reverse("look_newest", args=[SLUG])
    yield Page("Home, auditor: the part that it fetches once loaded", "auditor", newest)
    blanks = {
        "name": quote(_hers(SLUG).name),
        "since": size.began.date() + timedelta(days=1),
        "until": size.began.date() + timedelta(days=7),
    }
    yield Page("Audit", STORYTELLER, f"{home}audit/")
    for name, query in AUDITS.items():
        yield Page(f"Audit {name}", STORYTELLER, f"{home}audit/?{query.format_map(blanks)}")
    week = "actor=storyteller&since={since}&until={until}".format_map(blanks)
    yield Page(
        "Worth a look, by actor and week", STORYTELLER, f"{reverse('look', args=[SLUG])}?{week}"
    )
    for reader in (PLAYER, STORYTELLER):
        yield Page(f"Search for “the”, {reader}", reader, f"{home}search/?q=the")
        # A search stops once it has enough, so this is the one that reads every row.
        yield Page(f"Search that finds nothing, {reader}", reader, f"{home}search/?q=zebra")
    for name, (reader, route) in TYPED.items():
        yield Page(name, reader, f"{reverse(route, args=[SLUG])}?q=a")
    # The crawl keeps one address of a route, and of this one it finds the lightest first.
    action = Filing.objects.filter(chronicle__slug=SLUG, stage=FilingStage.FILED).latest("pk")
    rumour = reverse("attach_effect", args=[SLUG, action.pk, "rumour"])
    yield Page("Attaching a rumour to an answer", STORYTELLER, rumour)


def unreached(reached: Iterable[Page]) -> list[str]:
    """The routes that the guards' table says give a page, and that none of these is at."""
    routes = {row.name for row in resolve_name("tests.guards.routes:PAGES")}
    routes -= {route_of(page.address) for page in reached} | set(UNTIMED)
    patterns: Any = get_resolver().reverse_dict
    return sorted(name for name in routes if not NOT_A_PAGE.search(f"/{patterns[name][0][0][0]}"))


def linked(database: Database) -> list[Page]:
    """Kept beside the database until a route is added, since the crawl is slow."""
    routes = sorted(name for name in get_resolver().reverse_dict if isinstance(name, str))
    key = sha256(" ".join(routes).encode()).hexdigest()[:10]
    kept = settings.DATA_FOLDER / f"{database.name}.{database.connection.vendor}.{key}.json"
    if not kept.exists():
        kept.write_text(json.dumps(_crawl(database)))
    return [Page(*each) for each in json.loads(kept.read_text())]


def _crawl(database: Database) -> list[tuple[str, str, str]]:
    pages: list[tuple[str, str, str]] = []
    for reader in (PLAYER, STORYTELLER):
        browser = Browser(database, reader)
        found: dict[str, str] = {}
        # The long history comes first, so the others add only the pages that it lacks.
        for slug in Chronicle.objects.order_by("-pk").values_list("slug", flat=True):
            home = reverse("home", args=[slug])
            starts = [home, reverse("sheet", args=[slug, _hers(slug).pk])]
            found = crawl(browser.html, starts, within=home) | found
        pages += [(f"`{route}`, {reader}", reader, found[route]) for route in sorted(found)]
    return pages


def _hers(slug: str) -> Character:
    hers = Character.objects.filter(chronicle__slug=slug, player__user__username=PLAYER)
    return hers.earliest("pk")
