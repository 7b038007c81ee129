"""Chronicles that advance by karma alone: tokens buy holdings and Backgrounds, and XP is gone."""

import re
from datetime import date
from decimal import Decimal

import pytest

from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from desk.games.reading import owed_xp
from downtime.effects.forms import offered
from downtime.holdings.rules import Tier
from downtime.holdings.services import amend_place, claim_tier, give_up_site, take_fief
from sheets.experience.claims import approve_claim, claim_xp
from sheets.experience.holding import xp_held
from sheets.experience.services import award_xp
from sheets.purchases.earning import earn
from sheets.purchases.requests import withdraw
from sheets.tokens.reading import tokens_held
from sheets.tokens.services import grant_tokens
from tests.salon.status.steps import grants, kindred
from tests.sheets.purchases.steps import (
    ALLIES,
    BRAWL,
    STATUS,
    approves,
    asks,
    buys,
    dots,
    undo,
    unspent,
)
from tests.support.evenings import opened
from tests.support.filling import form_on, words
from tests.support.game import fresh, site_plan


def rule(game, path, value):
    game.storyteller.chronicle = game.chronicle
    change_rule(game.storyteller, tuple(path.split(".")), value, reason="Agreed")
    game.storyteller.chronicle = game.chronicle


def advance_by(game, way):
    rule(game, "karma.advancement", way)


def give(game, character, count):
    with open_entry(game.storyteller, "karma.grant", "Tokens") as entry:
        grant_tokens(entry, character, count)
    return game.last_entry()


def tokens(member):
    return tokens_held([member.pk]).get(member.pk, 0)


def earned(game, character, key=ALLIES):
    earn(game.storyteller, character, key, reason="A favour")
    return character


def worked(game, character, site):
    terms = {"tier": Tier.NONE, "banked": 24, "reason": "Long service"}
    game.roll(character, site, [8])
    amend_place(game.storyteller, character, site, seen=(0, 1), **terms)
    return site


@pytest.fixture
def ada(game):
    ada = game.character("Ada", xp=20)
    advance_by(game, "karma")
    yield ada
    assert not game.differences()


def test_an_earned_background_holds_then_costs_two_tokens_and_reversal_returns_them(game, ada):
    give(game, ada, 3)
    with pytest.raises(Refusal, match="earned, then paid"):
        asks(game, ada, ALLIES)
    asked = asks(game, earned(game, ada), ALLIES)
    assert (asked.cost, tokens(game.player), xp_held(ada)) == ("2 tokens", 3, 0)
    bought = approves(game, asked)
    assert (dots(ada, ALLIES), tokens(game.player), unspent(ada)) == (1, 1, 20)
    assert not bought.lines.filter(kind="xp").exists()
    advance_by(game, "XP")
    assert "paid 2 tokens" in words(game.client(game.player).get(game.url("xp", ada.pk)))
    undo(game, bought)
    assert (dots(ada, ALLIES), tokens(game.player), unspent(ada)) == (0, 3, 20)


def test_tokens_held_for_one_character_buy_nothing_for_the_players_other(game, ada):
    bea, site = earned(game, game.character("Bea")), game.town()[0]
    give(game, ada, 2)
    asked = asks(game, earned(game, ada), ALLIES)
    with pytest.raises(Refusal, match="has 2 tokens, and waiting requests hold 2"):
        asks(game, bea, ALLIES)
    with pytest.raises(Refusal, match=r"costs 1 token here.*waiting requests hold 2"):
        claim_tier(game.player, bea, worked(game, bea, site), Tier.UNCONTESTED)
    withdraw(game.player, asked)
    claim_tier(game.player, bea, site, Tier.UNCONTESTED)
    assert tokens(game.player) == 1


def test_reversing_the_grant_closes_the_request_that_held_it(game, ada):
    granted = give(game, ada, 2)
    asked = asks(game, earned(game, ada), ALLIES)
    undo(game, granted)
    assert fresh(asked).answer == "The tokens that it held were taken back."


def test_a_character_with_no_player_pays_nothing(game, ada):
    prince, site = game.character("Prince", player=None), game.town()[0]
    buys(game, earned(game, prince), ALLIES)
    claim_tier(game.storyteller, prince, worked(game, prince, site), Tier.UNCONTESTED)
    assert (dots(prince, ALLIES), fresh(site).holder) == (1, prince)


def test_a_request_is_never_paid_in_the_other_coin(game):
    ada = earned(game, game.character("Ada", xp=20))
    asked = asks(game, ada, ALLIES)
    terms = {"category": "Story", "earned_on": date(2020, 1, 1), "note": "A letter"}
    claimed = claim_xp(game.player, ada, amount=Decimal(1), **terms)
    advance_by(game, "karma")
    give(game, ada, 9)
    with pytest.raises(Refusal, match="asked for in XP"):
        approves(game, asked, price=2, override=True, reason="Anyway")
    with pytest.raises(Refusal, match="has no XP"):
        approve_claim(game.storyteller, claimed)
    assert "asked for in XP" in words(game.client(game.storyteller).get(game.url("queue")))
    advance_by(game, "XP and karma")
    approves(game, asked)
    assert (unspent(ada), tokens(game.player)) == (15, 9)


def test_all_else_is_refused_with_the_way_forward(game, ada):
    with pytest.raises(Refusal, match="a card won in the auction"):
        asks(game, ada, BRAWL)
    with pytest.raises(Refusal, match=r"no XP.*auction"):
        award_xp(game.storyteller, [ada], Decimal(1), category="Story", reason="Well played")
    assert game.client(game.storyteller).get(game.url("award")).status_code == 404
    assert "xp" not in offered(game.chronicle)
    statement = game.client(game.player).get(game.url("xp_statement", ada.pk))
    assert "Unspent 20" in words(statement)


def test_a_renowned_site_and_a_fief_cost_two_and_a_refund_is_of_what_was_paid(game, ada):
    (site,) = game.town(site_plan("Opera", renown=3))
    give(game, ada, 4)
    claim_tier(game.player, ada, worked(game, ada, site), Tier.UNCONTESTED)
    with pytest.raises(Refusal, match="it is now 2 tokens"):
        take_fief(game.player, ada, site.fief, seen="5 XP")
    take_fief(game.player, ada, site.fief, seen="2 tokens")
    assert tokens(game.player) == 0
    rule(game, "rounds.refund_percent", 75)
    rule(game, "rates.uncontested", 50)
    advance_by(game, "XP")
    assert "comes back: 1 token" in words(game.client(game.player).get(game.url("site", site.pk)))
    give_up_site(game.player, ada, site)
    assert (tokens(game.player), unspent(ada)) == (1, 20)


def test_sessions_end_awards_nothing_and_leaves_nobody_owed_if_xp_comes_back(game, ada):
    evening, client = opened(game, ada), game.client(game.storyteller)
    url = game.url("session_end", evening.pk)
    assert "XP" not in words(client.get(game.url("game_door", evening.pk)))
    page = client.get(url)
    for step in ("preview", "apply"):
        assert "XP" not in words(page)
        page = client.post(url, form_on(page) | {"step": step}, follow=True)
    assert "The session has ended." in words(page) and "XP" not in words(page)
    advance_by(game, "XP")
    assert (unspent(ada), owed_xp(ada.chronicle_id).count()) == (20, 0)


def test_status_counts_once_granted_unless_the_house_gives_it_a_price(game, ada):
    bea = kindred(game, "Bea")
    grants(game, bea, name="")
    assert dots(bea, STATUS) == 1
    with pytest.raises(Refusal, match="an act of the court"):
        asks(game, bea, STATUS)
    rule(game, "rates.status.flat", 1)
    give(game, bea, 1)
    grants(game, bea, name="", override=True)
    assert dots(bea, STATUS) == 1
    buys(game, bea, STATUS)
    assert (dots(bea, STATUS), tokens(bea.player)) == (2, 0)


def test_the_auditor_filters_by_karma(game, ada):
    give(game, ada, 2)
    buys(game, earned(game, ada), ALLIES)
    page = words(game.client(game.auditor).get(game.url("audit") + "?kind=karma"))
    assert "Bought: Allies 1" in page and "Earned Allies" not in page


def test_a_karmic_chronicles_pages_never_speak_of_xp(karmic_game):
    game = karmic_game
    her, site = game.character("Ada", kind="mortal"), game.town()[0]
    give(game, her, 5)
    asked = asks(game, earned(game, her, ("backgrounds", "Pilot")), ("backgrounds", "Pilot"))
    hers = f"?as={her.pk}"
    urls = [
        *(game.url(name) for name in ("home", "more", "queue", "roster", "checked", "inbox")),
        *(game.url(name, her.pk) for name in ("sheet", "xp", "history", "xp_statement")),
        game.url("browse_traits", her.pk) + "?group=backgrounds",
        game.url("trait", her.pk) + "?group=physical&name=Agility",
        game.url("purchase", her.pk, asked.pk),
        game.url("site", site.pk) + hers,
        game.url("fief", site.fief_id) + hers,
    ]
    client = game.client(game.storyteller)
    pages = {url: client.get(url) for url in urls}
    pages |= {who.role: game.client(who).get(urls[0]) for who in (game.auditor, game.player)}
    assert {page.status_code for page in pages.values()} == {200}
    found = {url: re.findall(r".{,30}\bXP\b.{,30}", words(page)) for url, page in pages.items()}
    assert not {url: said for url, said in found.items() if said}
