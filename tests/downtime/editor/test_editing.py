"""A storyteller changes the town, through its pages."""

import pytest

from chronicle.journal.reading import lines_for
from chronicle.models import Line
from chronicle.refusal import Refusal
from downtime.editor import rules, services
from downtime.editor.reading import edge_key
from downtime.ground.models import Claim, Folio, Stage, Terms
from downtime.holdings.reading import held_by, open_claims
from downtime.holdings.rules import Tier
from downtime.holdings.services import take_fief
from downtime.models import District, Fief, Site, Town
from downtime.rounds.rules import Edge
from downtime.town.plan import penance
from downtime.town.tracing import encloses
from sheets.people.models import Person
from tests.downtime.steps import bank, banked, claim, configure, hold, next_roll, told, undo
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post

CARD = {"keeper": "Mo", "attribute": "Wits", "ability": "Stealth"}


@pytest.fixture
def staff(game):
    return game.client(game.storyteller)


@pytest.fixture
def sites(game):
    return game.town()


@pytest.fixture
def ada(game, sites):
    """She holds three of Old Town's four sites, and the fief."""
    ada = game.character(xp=20, traits={"Charisma": 5, "Empathy": 5})
    hold(game, ada, *sites[:3])
    take_fief(game.player, ada, sites[0].fief)
    return ada


def again(client, page):
    """Send the form as the last reply drew it."""
    return client.post(page.request["PATH_INFO"], form_on(page), follow=True)


def retire(game, client, row):
    page = fill(client, game.url(f"retire_{row.subject}", row.pk), reason="Fire")
    assert f"{row} is retired." in words(page)
    return game.last_entry()


def new_fief(game, client):
    fill(client, game.url("add_fief"), name="Docks")
    return Fief.objects.get(name="Docks")


def test_she_builds_a_town_from_nothing_and_each_part_has_ground_on_the_map(game, staff):
    fill(staff, game.url("found_town"), name="Leeds", height=700)
    assert "no sites here yet" in words(staff.get(game.url("rounds")))
    fill(staff, game.url("add_district"), name="Holbeck")
    district = District.objects.get()
    assert encloses(district.outline, (district.x, district.y))
    fief = new_fief(game, staff)
    assert encloses(fief.outline, (fief.x, fief.y))
    for name in ("Mill", "Lock"):
        fill(staff, game.url("add_site"), name=name, nightly="12.50", **CARD)
    mill, lock = Site.objects.order_by("pk")
    assert (mill.x, mill.y) != (lock.x, lock.y) and mill.nightly == 12_50
    assert all(encloses(fresh(fief).outline, (each.x, each.y)) for each in (mill, lock))
    assert not game.differences()


def test_with_only_hunting_on_there_is_still_an_editor_and_with_neither_there_is_none(game, staff):
    configure(game, systems=["hunting"])
    assert game.url("town_editor") in staff.get(game.url("settings")).text
    assert "Penance is laid out" in words(post(staff, game.url("found_penance"), follow=True))
    assert "/rounds/" not in staff.get(game.url("edit_site", Site.objects.first().pk)).text
    configure(game, systems=[])
    assert staff.get(game.url("town_editor")).status_code == 404
    assert game.url("town_editor") not in staff.get(game.url("settings")).text


def test_with_hunting_off_a_card_keeps_its_hunting_figures(game, staff, sites):
    fill(staff, game.url("edit_site", sites[0].pk), hunting=-1)
    configure(game, systems=["holdings"])
    fill(staff, game.url("edit_site", sites[0].pk), name="Cafe")
    assert (fresh(sites[0]).name, fresh(sites[0]).hunting) == ("Cafe", -1)
    assert new_fief(game, staff).crowds


@pytest.mark.django_db
@pytest.mark.parametrize("which", ["game", "live_game"])
def test_every_attribute_that_penance_rolls_is_offered_in_each_rulebook(request, which):
    book = request.getfixturevalue(which).chronicle.book
    cards = [site for d in penance().districts for fief in d.fiefs for site in fief.sites]
    assert {site.attribute for site in cards} <= set(rules.attributes(book))
    assert {"Larceny", "Etiquette"} <= set(rules.abilities(book))


def test_an_untouched_card_writes_nothing(game, staff, sites):
    url = game.url("edit_site", sites[0].pk)
    fill(staff, url, line="Two\r\nlines")
    before = game.last_entry()
    fill(staff, url, line="Two\r\nlines")
    assert game.last_entry() == before


def test_two_storytellers_edits_merge_and_a_clash_is_shown_before_it_overwrites(game, staff, sites):
    url = game.url("edit_site", sites[0].pk)
    old = form_on(staff.get(url))
    fill(staff, url, keeper="Theirs", line="Their line")
    refused = staff.post(url, old | {"keeper": "Mine", "regular": "My nod"})
    assert "Keeper is now “Theirs”" in words(refused) and fresh(sites[0]).regular == "A nod."
    again(staff, refused)
    site = fresh(sites[0])
    assert (site.keeper, site.line, site.regular) == ("Mine", "Their line", "My nod")


def test_two_sites_cannot_share_a_name(game, staff, sites):
    page = fill(staff, game.url("edit_site", sites[0].pk), name="chapel")
    assert "already has a site called chapel" in words(page)


def test_security_3_is_for_renown_1_unless_she_overrides(game, staff, sites):
    url = game.url("edit_site", sites[0].pk)
    fill(staff, url, security=3)
    assert fresh(sites[0]).security == 3 and not game.last_entry().override
    assert "Security is at most 2 at Renown 2" in words(fill(staff, url, renown=2))
    fill(staff, url, renown=2, reason="A vault")
    assert fresh(sites[0]).renown == 2 and game.last_entry().override


def test_a_changed_note_is_not_in_an_auditors_journal(game, staff, sites):
    fill(staff, game.url("edit_site", sites[0].pk), note="A body")
    assert lines_for(game.storyteller).filter(field="note").exists()
    assert not lines_for(game.auditor).filter(field="note").exists()


def test_a_card_laid_out_before_its_text_was_journaled_still_balances(game, staff, sites):
    old = Site(chronicle=game.chronicle, fief=sites[0].fief, name="Old", x=5, y=5, **CARD)
    old.renown, old.security, old.nightly = 1, 0, 0
    old.snapshot = lambda: {f: v for f, v in Site.snapshot(old).items() if f not in Site.adopted}
    services.add(game.storyteller, old)
    assert "keeper" not in Line.objects.latest("pk").born
    fill(staff, game.url("edit_site", old.pk), keeper="New")
    assert not game.differences()
    Site.objects.filter(pk=old.pk).update(keeper="Forged")
    assert game.differences()


def test_she_is_shown_what_a_card_does_to_pay_and_banks_before_it_is_saved(game, staff, sites, ada):
    page = fill(staff, game.url("edit_site", sites[0].pk), nightly="25", renown=4, hunting=-1)
    assert "Ada gets $25.00 a night from Diner, not $10.00." in words(page)
    assert "hunting difficulty by -1, not +0" in words(page)
    assert "will reach" not in words(page) and fresh(sites[0]).nightly == 10_00
    again(staff, page)
    assert fresh(sites[0]).nightly == 25_00 and "gets $25.00" in told(game.player)[-1]
    bank(game, game.character("Bea"), sites[3], 6)
    page = fill(staff, game.url("edit_site", sites[3].pk), renown=2)
    assert "The 6 banked by Bea will reach Regular instead of Fixture" in words(page)


def test_a_fief_lapses_when_new_sites_cost_its_holder_the_majority(game, staff, sites, ada):
    fill(staff, game.url("add_site"), name="Fifth", **CARD)
    page = fill(staff, game.url("add_site"), name="Sixth", **CARD)
    assert "she is left with 3 of its 6 sites, and it takes 4" in words(page)
    assert fresh(sites[0].fief).holder == ada and Site.objects.count() == 5
    again(staff, page)
    assert fresh(sites[0].fief).holder is None and not game.differences()


def test_moving_a_held_site_away_can_lapse_the_fief_and_reversal_mends_it(game, staff, sites, ada):
    docks, old_town = new_fief(game, staff), sites[0].fief
    fill(staff, game.url("edit_site", sites[0].pk), fief_id=docks.pk)
    assert (fresh(sites[0]).fief, fresh(old_town).holder) == (docks, ada)
    again(staff, fill(staff, game.url("edit_site", sites[1].pk), fief_id=docks.pk))
    assert fresh(old_town).holder is None and fresh(sites[1]).holder == ada
    undo(game, game.last_entry())
    assert (fresh(old_town).holder, fresh(sites[1]).fief) == (ada, old_town)


def test_retiring_names_the_holders_first_and_then_the_ground_is_gone(game, staff, sites, ada):
    district = sites[0].fief.district
    page = words(staff.get(game.url("retire_district", district.pk)))
    assert "Ada loses the fief of Old Town." in page
    assert "Ada is no longer Uncontested at Diner." in page
    retire(game, staff, district)
    book = game.chronicle.book
    assert not Site.standing(game.chronicle.pk) and not Fief.standing(game.chronicle.pk)
    assert not held_by(book, ada) and not open_claims(book, [ada.pk])
    player = game.client(game.player)
    assert "Diner" not in player.get(game.url("rounds")).text
    assert "no longer part of the town" in words(player.get(game.url("site", sites[0].pk)))
    with pytest.raises(Refusal, match="no longer part of the town"):
        bank(game, ada, sites[3], 1)
    landless = game.character("Bea")
    game.turn()
    assert fresh(ada).purse == fresh(landless).purse and not game.differences()


def test_retiring_a_fief_names_those_with_domain_or_rights_there(game, staff, sites):
    bea, here = game.character("Bea"), {"chronicle": game.chronicle, "fief": sites[0].fief}
    Folio.objects.create(**here, holder=bea)
    named = Person.objects.create(chronicle=game.chronicle, character=bea, background="Domain")
    Claim.objects.create(**here, character=bea, dots=2, person=named)
    agreed = {"stage": Stage.AGREED, "since": game.chronicle.night}
    Terms.objects.create(**here, **agreed, holder=bea, tenant=game.character("Cy"))
    page = words(staff.get(game.url("retire_fief", sites[0].fief_id)))
    assert "Bea's Old Town leaves the register." in page
    assert "Bea's Domain in Old Town stops counting." in page
    assert "Cy's rights and rent in Old Town stop." in page


def test_a_claim_made_while_she_read_stops_the_retirement(game, staff, sites):
    url, bea = game.url("retire_site", sites[0].pk), game.character("Bea")
    form = form_on(staff.get(url)) | {"reason": "Fire"}
    bank(game, bea, sites[0], 3)
    claim(game, bea, sites[0], Tier.REGULAR)
    assert "Bea is no longer Regular at Diner" in words(staff.post(url, form))
    assert not fresh(sites[0]).retired


def test_a_fief_is_kept_while_she_has_most_of_the_sites_that_remain(game, staff, sites, ada):
    retire(game, staff, sites[0])
    assert fresh(sites[0].fief).holder == ada
    retire(game, staff, sites[1])
    assert fresh(sites[0].fief).holder is None


def test_restoring_brings_back_what_went_together_with_banks_but_no_holders(
    game, staff, sites, ada
):
    retire(game, staff, sites[3])
    retire(game, staff, sites[0].fief)
    assert "Restore that first" in words(fill(staff, game.url("restore_site", sites[0].pk)))
    fill(staff, game.url("restore_fief", sites[0].fief_id))
    assert set(Site.standing(game.chronicle.pk)) == set(sites[:3])
    assert (banked(ada, sites[0]), fresh(sites[0]).holder) == (36, None)


def test_reversing_a_retirement_gives_everything_back(game, staff, sites, ada):
    before = held_by(game.chronicle.book, ada)
    undo(game, retire(game, staff, sites[0].fief.district))
    assert held_by(game.chronicle.book, ada) == before and not game.differences()


def test_no_reversal_leaves_retired_ground_held_or_standing_ground_within_it(game, staff, sites):
    bea, first = game.character("Bea"), retire(game, staff, sites[1])
    retire(game, staff, sites[0])
    fill(staff, game.url("restore_site", sites[0].pk))
    restored = game.last_entry()
    bank(game, bea, sites[0], 3)
    claim(game, bea, sites[0], Tier.REGULAR)
    with pytest.raises(Refusal, match="both retired and held"):
        undo(game, restored)
    retire(game, staff, sites[0].fief)
    with pytest.raises(Refusal, match="Chapel would lie in Old Town"):
        undo(game, first)


@pytest.mark.parametrize(
    ("when", "condition"),
    [
        ("clan", {"name": "Brujah"}),
        ("trait", {"name": "Charisma", "rating": 3}),
        ("discipline", {"name": "Auspex", "rating": 2}),
        ("background", {"name": "Contacts", "rating": 1}),
        ("influence", {"name": "Police", "rating": 1}),
        ("unacknowledged", {}),
    ],
)
def test_an_edge_from_the_form_changes_her_roll(game, staff, sites, when, condition):
    traits = {"Auspex": 2, "Contacts": 1, ("influence", "Police"): 1}
    ada = game.character(clan="Brujah", traits=traits)
    dice, difficulty = next_roll(game, ada, sites[0])
    url = game.url("edit_edge", sites[0].pk, when)
    fill(staff, url, dice=2, difficulty=-1, why="Kin", **condition)
    assert next_roll(game, ada, fresh(sites[0])) == (dice + 2, difficulty - 1)


def test_every_kind_of_edge_that_names_something_has_names_to_offer(game, live_game):
    for book in (game.chronicle.book, live_game.chronicle.book):
        assert all(rules.edge_names(book, when) for when, (_, of) in rules.KINDS.items() if of)


def test_an_edge_is_changed_and_removed_but_never_from_a_stale_page(game, staff, sites):
    edge, site = Edge("clan", "Kin", "Brujah", dice=1), sites[0]
    services.set_edge(game.storyteller, site, edge)
    url = f"{game.url('edit_edge', site.pk, 'clan')}?edge={edge_key(edge)}"
    old = form_on(staff.get(url))
    assert "Choose a change" in words(fill(staff, url, dice=0))
    fill(staff, url, dice=2)
    assert "changed or removed since" in words(staff.post(url, old | {"dice": 3}))
    (now,) = (Edge(**each) for each in fresh(site).edges)
    assert now.dice == 2
    post(staff, game.url("remove_edge", site.pk), {"edge": edge_key(now)})
    assert fresh(site).edges == [] and not game.differences()


def test_a_pin_that_someone_else_moved_is_not_overwritten_unawares(game, staff, sites):
    url, key = game.url("town_editor"), f"site-{sites[0].pk}"
    fill(staff, url, moves=f"{key}:100,100:200,200")
    refused = fill(staff, url, moves=f"{key}:100,100:300,300")
    assert "someone else has moved Diner" in words(refused) and fresh(sites[0]).x == 200
    again(staff, refused)
    assert fresh(sites[0]).x == 300
    assert "off the map" in words(fill(staff, url, moves=f"{key}:300,300:401,9"))


def test_penances_borders_can_follow_the_pins_and_come_back(game, staff):
    post(staff, game.url("found_penance"))
    site = Site.objects.order_by("pk").first()
    drawn, scenery = site.fief.outline, Town.objects.get().scenery
    page = fill(staff, game.url("town_editor"), moves=f"site-{site.pk}:{site.x},{site.y}:620,30")
    assert f"hand-drawn border: {site}" in words(page)
    fill(staff, game.url("edit_town"), traced="on")
    assert encloses(fresh(site.fief).outline, (620, 30))
    fill(staff, game.url("edit_town"), traced="")
    assert (fresh(site.fief).outline, Town.objects.get().scenery) == (drawn, scenery)
