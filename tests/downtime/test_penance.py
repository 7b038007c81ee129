"""The town that ships."""

from typing import get_args, get_type_hints

import pytest
from pydantic import ValidationError

from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import NAMES, rulebook
from downtime.models import Site
from downtime.rounds.rules import Edge
from downtime.town.plan import SitePlan, penance
from downtime.town.services import lay_out_town
from tests.support.game import site_plan

TOWN = penance()
FIEFS = [fief for district in TOWN.districts for fief in district.fiefs]
SITES = [site for fief in FIEFS for site in fief.sites]
EDGES = [edge for site in SITES for edge in site.edges]


def test_penance_is_ten_districts_of_two_or_three_fiefs_of_three_to_five_sites():
    assert len(TOWN.districts) == 10
    assert {len(district.fiefs) for district in TOWN.districts} <= {2, 3}
    assert {len(fief.sites) for fief in FIEFS} <= {3, 4, 5}
    assert 90 <= len(SITES) <= 110


@pytest.mark.parametrize("places", [TOWN.districts, FIEFS, SITES], ids=len)
def test_no_two_places_share_a_name(places):
    assert len({place.name for place in places}) == len(places)


def test_every_card_is_written_in_full():
    prose = ("keeper", "line", "regular", "fixture", "uncontested", "note")
    assert [(s.name, part) for s in SITES for part in prose if not getattr(s, part).strip()] == []
    assert all(site.nightly for site in SITES)
    assert all(fief.benefit and fief.nightly for fief in FIEFS)


def test_security_3_is_only_for_renown_1():
    assert {site.renown for site in SITES} == {1, 2, 3, 4}
    assert all(site.security <= 2 or site.renown == 1 for site in SITES)
    with pytest.raises(ValidationError, match="only for Renown 1"):
        SitePlan.model_validate(site_plan("Vault", renown=2, security=3))


def inside(point, outline):
    x, y = point
    sides = zip(outline, [*outline[1:], outline[0]], strict=True)
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in sides
    )
    return crossings % 2 == 1


def test_every_site_is_pinned_inside_its_fief():
    assert [s.name for fief in FIEFS for s in fief.sites if not inside(s.at, fief.outline)] == []


def rated_names(book):
    return {*book.ratings, *(name for group in book.groups if group.rated for name in group.names)}


@pytest.mark.parametrize("name", NAMES)
def test_every_pool_is_known_to_the_rulebook(name):
    rolled = {each for site in SITES for each in (site.attribute, site.ability)}
    assert rolled - rated_names(rulebook(name)) == set()


def test_every_pool_is_an_attribute_and_an_ability():
    section = {
        name: group.section for group in rulebook("table").groups[:6] for name in group.names
    }
    pools = {(section[site.attribute], section[site.ability]) for site in SITES}
    assert pools == {("Attributes", "Abilities")}


# Penance is written for vampires. In the karmic rulebook, such edges apply to nobody.
@pytest.mark.parametrize("name", ["table", "live"])
def test_every_edge_is_known_to_the_rulebook(name):
    book = rulebook(name)
    known = {
        "clan": book.clans,
        "trait": rated_names(book),
        "discipline": book.group["disciplines"].names,
        # Status is a Background that the sheet keeps in a group of its own.
        "background": [*book.group["backgrounds"].names, "Status"],
        "influence": book.group["influence"].names,
        "merit": book.group["merits"].names,
        "flaw": book.group["flaws"].names,
        "acknowledged": [""],
        "unacknowledged": [""],
    }
    assert [edge for edge in EDGES if edge.name not in known[edge.when]] == []


def test_every_kind_of_edge_is_used_and_each_changes_the_roll():
    assert {edge.when for edge in EDGES} == set(get_args(get_type_hints(Edge)["when"]))
    assert all(edge.why and (edge.dice or edge.difficulty) for edge in EDGES)


def test_a_chronicle_starts_from_penance_once(game):
    lay_out_town(game.storyteller, TOWN)
    with pytest.raises(Refusal, match="already has a town"):
        lay_out_town(game.storyteller, TOWN)
    stored = Site.rows_of(game.chronicle.pk).values_list("name", "nightly")
    assert dict(stored) == {site.name: site.nightly * 100 for site in SITES}
    assert game.differences() == []
