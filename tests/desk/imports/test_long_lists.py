"""A large club's report and links come a page at a time, and can be searched."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client

from chronicle import clock
from chronicle.journal.writing import Machine, open_entry
from desk.imports import claim_views, claims, jobs
from desk.imports.models import Claimant, ImportStage
from tests.desk.imports.flow import bring, her, sheet
from tests.support.game import fresh, post


@pytest.fixture
def three_links(game, monkeypatch):
    monkeypatch.setattr(claim_views, "LINKS_TO_A_PAGE", 2)
    players = {"Mara": "Ann", "Ivo": "Kim", "Rex": "Zoe", "Una": "ZOE"}
    bring(game, *(sheet(name, player=player) for name, player in players.items()))
    return {link.name: link for link in Claimant.objects.all()}


def listed(game, links, **query):
    text = game.client(game.storyteller).get(game.url("claim_links"), query).text
    return sorted(name for name, link in links.items() if link.token in text)


def report_of(game, outcome, count):
    findings = [[outcome, "Characters", f"Kindred {n:03}", "", f"key{n}"] for n in range(count)]
    source = jobs.start(game.storyteller, "a.csv", stage=ImportStage.PREVIEWED, findings=findings)
    return game.url("import", source.pk)


def named(response):
    return [int(each) for each in re.findall(r"Kindred (\d+)", response.text)]


def test_links_are_paged_and_found_by_player_or_by_character(game, three_links):
    assert listed(game, three_links) == ["Ann", "Kim"]
    assert listed(game, three_links, page=2) == ["Zoe"]
    assert listed(game, three_links, q="kim") == ["Kim"]
    assert listed(game, three_links, q="una") == ["Zoe"]
    assert listed(game, three_links, q="nobody") == []


def test_a_link_names_her_characters_however_the_file_spelt_her(game, three_links):
    assert "Rex, Una" in Client().get(game.url("claim_link", three_links["Zoe"].token)).text
    assert (
        "Rex, Una" in game.client(game.storyteller).get(game.url("claim_links"), {"page": 2}).text
    )


def test_changing_a_link_leads_back_to_its_page(game, three_links):
    address, link = game.url("claim_links") + "?page=2", three_links["Zoe"]
    response = post(game.client(game.storyteller), address, {"which": link.pk, "do": "revoke"})
    assert response["Location"] == address and fresh(link).revoked


@pytest.mark.parametrize("do", ["revoke", "renew"])
def test_changing_a_link_says_whose_it_was(game, three_links, do):
    client, form = game.client(game.storyteller), {"which": three_links["Zoe"].pk, "do": do}
    assert "link for Zoe" in post(client, game.url("claim_links"), form, follow=True).text


def test_a_storyteller_neither_finds_nor_changes_the_link_of_one_she_is_shut_out_of(
    game, three_links
):
    with open_entry(Machine(game.chronicle.pk), "member.shut", "Shut out") as entry:
        entry.set(game.storyteller, "shut_characters", [her("Una").pk])
    for query in ({"page": 2}, {"q": "zoe"}, {"q": "rex"}, {"q": "una"}):
        assert listed(game, three_links, **query) == []
    link = three_links["Zoe"]
    post(game.client(game.storyteller), game.url("claim_links"), {"which": link.pk, "do": "revoke"})
    assert not fresh(link).revoked


def test_expired_links_on_every_page_are_renewed_but_not_one_that_was_withdrawn(game, three_links):
    claims.reissue(three_links["Ann"], revoke=True)
    assert not claims.lapsed_for(game.storyteller)
    with clock.stopped_at(clock.now() + claims.LASTS + timedelta(days=1)):
        assert [each.name for each in claims.lapsed_for(game.storyteller)] == ["Kim", "Zoe"]
        claims.renew_lapsed(game.storyteller)
        assert [fresh(each).lapse for each in three_links.values()] == ["was withdrawn", "", ""]


def test_a_long_list_in_a_report_leads_on_to_all_of_it(game):
    client, address = game.client(game.storyteller), report_of(game, "added", 130)
    report = client.get(address)
    assert named(report) == list(range(25))
    whole = address + unescape(re.search(r'href="(\?list=[^"]+)', report.text)[1])
    assert named(client.get(whole)) + named(client.get(f"{whole}&page=2")) == list(range(130))
    assert named(client.get(f"{whole}&q=DRED+12")) == list(range(120, 130))


def test_every_choice_is_on_the_preview_however_many_there_are(game):
    preview = game.client(game.storyteller).get(report_of(game, "conflict", 130))
    assert named(preview) == list(range(130))
