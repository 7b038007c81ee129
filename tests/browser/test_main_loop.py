"""From the map to the audit, on phones."""

import pytest
from playwright.sync_api import expect

from downtime.town.plan import penance
from downtime.town.services import lay_out_town

pytestmark = pytest.mark.needs("chromium")


def a_small_open_door():
    """A site of Penance that nine successes make Uncontested, and its district."""
    return next(
        (district, site)
        for district in penance().districts
        for fief in district.fiefs
        for site in fief.sites
        if (site.renown, site.security) == (1, 0)
        and all(edge.when not in ("trait", "unacknowledged") for edge in site.edges)
    )


def test_a_player_claims_a_site_the_night_pays_her_and_the_auditor_sees_the_price(
    visit, game, faces
):
    lay_out_town(game.storyteller, penance())
    district, site = a_small_open_door()
    game.character(xp=5, traits={site.attribute: 4, site.ability: 3})
    faces += [10, 9, 8, 7, 6, 6, 2, 10, 9, 8, 7, 3, 1]

    player = visit().sign_in(game.player)
    player.go("Downtime")
    player.click(player.page.get_by_label("Districts").get_by_role("link", name=district.name))
    chart = player.page.get_by_role("group", name=f"Map of {district.name}")
    player.click(chart.get_by_role("link", name=site.name))
    player.is_at(site.name)
    player.press("Roll 7 dice at difficulty 6")
    player.sees("6 successes", "The bank: 6")
    player.press("Roll 6 dice at difficulty 7")
    player.sees("3 successes", "The bank: 9")
    player.press("Claim Uncontested for 3 XP")
    expect(player.messages).to_contain_text(f"Ada is Uncontested at {site.name}.")
    player.go("Downtime")
    expect(player.page.get_by_role("link", name=f"{site.name}. Uncontested")).to_be_visible()

    storyteller = visit().sign_in(game.storyteller)
    storyteller.follow("Turn the night")
    storyteller.sees("The cards it would post", f"{site.name}, Uncontested")
    assert game.chronicle.night.day == 1
    storyteller.press("Turn the night")
    storyteller.sees("Settled")

    player.go("Downtime", "Nights")
    player.is_at("2 March 1994")
    card = player.main.get_by_role("article")
    expect(card.get_by_role("row", name=site.name)).to_contain_text(f"+${site.nightly}.00")
    # With no Resources she also has $6.45 of income and $3.87 of upkeep.
    expect(card.get_by_role("row", name="Net")).to_contain_text(f"+${site.nightly + 2}.58")
    expect(card).to_contain_text("Blood 9")

    auditor = visit().sign_in(game.auditor)
    auditor.go("Audit")
    auditor.fill({"Character": "Ada"})
    auditor.field("Kind").select_option("XP")
    auditor.press("Filter")
    spent = auditor.main.get_by_role("article").filter(has_text="Claimed Uncontested")
    for text in (site.name, "Player, as player", "XP unspent", "5 → 2", "−3"):
        expect(spent).to_contain_text(text)
    assert (faces, game.differences()) == ([], [])
