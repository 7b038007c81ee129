"""A page makes as many queries for a crowd as for a few."""

import re
from datetime import date
from decimal import Decimal

import pytest
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from chronicle.calendar.services import open_hold
from chronicle.chronicles.services import found_chronicle, usual_settings
from chronicle.members.services import invite
from chronicle.models import Role
from desk.audit import spreadsheet
from downtime.models import Site
from sheets.coteries.services import form_coterie
from sheets.experience.services import award_xp
from sheets.models import Character
from sheets.notes.services import add_note
from sheets.purse.services import add_upkeep
from sheets.traits.models import Trait
from tests.guards.house import body, undone
from tests.guards.routes import PAGES, SUBJECTS
from tests.guards.routes.row import MEMBERS
from tests.support.game import fresh
from tests.support.plans import reading_every_line

CROWD = 30
BY_IDS = re.compile(r'(.*\."id" IN )\([\d, ]+\)')


@pytest.fixture(scope="module", autouse=True)
def every_subject_is_asked():
    """A page skips those that have nothing waiting. Count the most that it can ask."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sheets.waiting.worth_asking", lambda sources, member: sources)
        patch.setattr("desk.home.views.MOST_WAITING", 10**6)
        yield


def queries(house, who, url):
    client = house.browser(who)
    # Django's log holds 9,000 queries, and once it is full every page seems to make none.
    reset_queries()
    with undone(), CaptureQueriesContext(connection) as made:
        response = client.get(url)
        body(response)
    assert response.status_code in (200, 302, 410), (who, url)
    return [query["sql"] for query in made]


def tally(made):
    """A page of the journal looks up names in each table that its lines happen to point at.

    Which tables those are depends on the latest lines and not on their number, so each such
    look-up is free once. A repeat is counted, as a query for each row would be.
    """
    return len(made) - len({found[1] for sql in made if (found := BY_IDS.fullmatch(sql))})


def crowd(house):
    """Add thirty of everything that a page lists. Returns the crowded night and award."""
    staff, people = house.storyteller, []
    for n in range(CROWD):
        coterie = form_coterie(staff, f"Coterie {n}") if n % 2 else house.coterie
        form_coterie(staff, f"Empty coterie {n}")
        player = house.member(f"extra{n}")
        people.append(house.character(f"Extra {n}", player=player, coterie_id=coterie.pk))
        house.roll(people[-1], house.open_site, [1])
        invite(staff, Role.PLAYER, days=7)
        open_hold(house.narrator, f"Scene {n}")
        add_note(player, house.ada, f"Note {n}")
        add_upkeep(staff, house.ada, f"Retainer {n}", 100, reason="Wages")
        Trait.objects.create(
            chronicle=staff.chronicle, character=house.ada, group="merits", name=str(n), rating=1
        )
        site = fresh(house.sites[2])
        site.pk, site.name = None, f"Annex {n}"
        Site.objects.bulk_create([site])
        house.hand_over(site, house.ada)
        terms = {"slug": f"more-{n}", "book": "table", "start": date(1994, 3, 1)}
        found_chronicle(house.other_player.user, settings=usual_settings("More", "table"), **terms)
    for _ in range(CROWD):
        Character.objects.update(blood=1)
        house.roll(fresh(house.ada), house.open_site, [9])
        night, _ = house.turn()
    for subject in SUBJECTS:
        subject.crowd(house)
    award_xp(staff, [house.ada, *people], Decimal(1), category="Story", reason="All of you")
    return {"night": night, "award": house.last_entry()}


@pytest.fixture(scope="module")
def counts(furnished):
    def count(swap=None):
        return {
            str(page): {
                who: queries(furnished, who, page.url(furnished, swap))
                for who in page.get
                if who in MEMBERS
            }
            for page in PAGES
        }

    with undone(), pytest.MonkeyPatch.context() as patch:
        # The spreadsheet is read in batches on purpose; within one, it must not grow.
        patch.setattr(spreadsheet, "LINES_AT_A_TIME", 10**6)
        return count(), count(crowd(furnished))


@pytest.mark.parametrize("row", PAGES, ids=str)
def test_a_page_makes_as_many_queries_for_thirty_as_for_one(counts, db, row):
    few, many = ({who: tally(made) for who, made in each[str(row)].items()} for each in counts)
    assert many == few


@pytest.mark.sqlite_only
def test_only_the_export_of_everything_reads_the_whole_journal(counts, db):
    _, many = counts
    asked = {page: [sql for made in each.values() for sql in made] for page, each in many.items()}
    assert [page for page in asked if reading_every_line(asked[page])] == ["export_whole"]


def test_the_sheet_makes_at_most_ten_queries(counts, db):
    assert max(len(made) for each in counts for made in each["sheet"].values()) <= 10


@pytest.mark.parametrize("name", ["home", "roster", "rounds", "nights", "coteries", "suggest"])
def test_a_players_pages_make_as_many_queries_for_thirty_characters_of_her_own(house, name):
    one = len(queries(house, "owner", house.url(name)))
    for n in range(CROWD - 1):
        house.character(f"Understudy {n}")
    assert len(queries(house, "owner", house.url(name))) == one
