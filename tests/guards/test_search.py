"""Search shows no more than the pages do, and leads only to pages that open."""

import pytest

from chronicle.models import System
from desk.search.reference import PAGES
from desk.search.results import KINDS, search
from desk.search.rules import Query
from tests.guards.house import TAG, mark
from tests.guards.test_secrets import KNOWS, SECRETS
from tests.support.game import fresh

READERS = ("storyteller", "narrator", "auditor", "owner", "coterie_mate")


@pytest.mark.parametrize("who", READERS[1:])
def test_a_secret_that_she_may_not_read_finds_nothing(house, who):
    me = getattr(house, who)
    assert search(me, Query(mark("coterie")))
    assert not [name for name in SECRETS - KNOWS[who] if search(me, Query(mark(name)))]


@pytest.mark.parametrize("who", READERS)
def test_every_kind_shows_only_what_she_may_read_and_links_to_a_page_that_opens(house, who):
    me, client, opened = getattr(house, who), house.browser(who), set()
    for words in ("zq", TAG):
        for group in (found for kind in KINDS for found in search(me, Query(words), kind)):
            shown = repr(group.rows).replace("<mark>", "").replace("</mark>", "")
            assert TAG not in shown
            assert not [name for name in SECRETS - KNOWS[who] if mark(name) in shown], group.kind
            if group.kind not in opened:
                assert client.get(group.rows[0].url, follow=True).status_code == 200, group.rows[0]
                opened.add(group.kind)
    assert len(opened) >= (12 if me.is_staff else 4), opened


@pytest.mark.parametrize("listed", PAGES, ids=lambda each: each.path or "home")
def test_a_page_is_found_by_name_by_the_least_of_those_who_can_open_it(house, listed):
    def finds(me):
        groups = search(me, Query(listed.title), "pages")
        return any(row.url == address for group in groups for row in group.rows)

    address = house.url("home") + listed.path
    who = next(
        each
        for each in ("owner", "auditor", "narrator", "storyteller")
        if finds(getattr(house, each))
    )
    assert house.browser(who).get(address).status_code in (200, 302)
    without = fresh(house.storyteller)
    without.chronicle.systems = [each for each in System.values if each not in listed.systems]
    assert finds(without) == (not listed.systems)
