from decimal import Decimal

import pytest

from chronicle.journal.writing import open_entry
from chronicle.models import Role
from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from downtime.holdings.services import claim_tier
from sheets.experience.holding import xp_held
from sheets.experience.services import award_xp
from sheets.models import State
from sheets.purchases.models import Stage
from sheets.purchases.requests import decline, withdraw
from sheets.purchases.services import approve, ask
from sheets.states.services import set_state
from sheets.traits.services import set_traits
from tests.sheets.purchases.steps import (
    BRAWL,
    approves,
    asks,
    buys,
    dots,
    house_rule,
    undo,
    unspent,
)
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post

AUSPEX, DRIVE = ("disciplines", "Auspex"), ("skills", "Drive")


@pytest.fixture
def ada(game):
    """Her next dot of Auspex costs 7, of Drive 4 and of Brawl 3."""
    yield game.character(xp=10, clan="Brujah", traits={"Auspex": 1, "Drive": 2})
    assert game.differences() == []


def test_with_10_xp_and_7_held_a_request_for_4_is_refused(game, ada):
    first = asks(game, ada, AUSPEX)
    with pytest.raises(
        Refusal, match="Drive 3 costs 4 XP; Ada has 10, and waiting requests hold 7"
    ):
        asks(game, ada, DRIVE)
    withdraw(game.player, first)
    asks(game, ada, DRIVE)
    assert (unspent(ada), xp_held(ada)) == (10, 4)


def test_held_xp_cannot_claim_a_site(game, ada):
    (site, *_) = game.town()
    game.roll(ada, site, [9] * 9)
    asks(game, ada, AUSPEX)
    asks(game, ada, BRAWL)
    with pytest.raises(Refusal, match="waiting requests hold 10"):
        claim_tier(game.player, ada, site, Tier.UNCONTESTED)


def test_approval_pays_raises_the_trait_and_happens_once(game, ada):
    asked = asks(game, ada, AUSPEX)
    assert dots(ada, AUSPEX) == 1
    approves(game, asked)
    assert (dots(ada, AUSPEX), unspent(ada), xp_held(ada)) == (2, 3, 0)
    assert "Auspex 2 was approved, for 7 XP" in game.player.notices.get().text
    with pytest.raises(Refusal, match="already approved"):
        approves(game, asked)


def test_a_virtue_leaves_humanity_and_willpower_alone(game):
    ada = game.character(xp=9, traits={"Courage": 2, "Humanity": 6})
    buys(game, ada, ("virtues", "Courage"))
    assert (dots(ada, ("willpower", "Willpower")), dots(ada, ("morality", "Humanity"))) == (5, 6)


def test_one_trait_has_one_request_at_a_time(game, ada):
    asks(game, ada, BRAWL)
    with pytest.raises(Refusal, match="already waiting"):
        asks(game, ada, ("talents", "bRAWL"))


def test_declining_needs_a_reason_and_frees_the_xp(game, ada):
    asked = asks(game, ada, AUSPEX)
    with pytest.raises(Refusal, match="Give a reason"):
        decline(game.storyteller, asked, reason=" ")
    decline(game.storyteller, asked, reason="Nobody showed her")
    assert xp_held(ada) == 0
    assert "Nobody showed her" in words(game.client(game.player).get(game.url("xp", ada.pk)))


def test_a_changed_cost_shows_before_approval_and_leaves_past_purchases(game, ada):
    paid = asks(game, ada, BRAWL)
    approves(game, paid)
    asked = asks(game, ada, DRIVE)
    teller = game.client(game.storyteller)
    house_rule(game, "ability.times", 3)
    house_rule(game, "ability.first", 9)

    stale = post(teller, game.url("queue"), {"ticked": f"p{asked.pk}:4"})
    assert "now costs 6 XP, not 4" in words(stale)
    assert "it was 4 XP when asked for, and is now 6" in words(stale)
    assert "it is now 6 XP" in words(game.client(game.player).get(game.url("xp", ada.pk)))
    fill(teller, game.url("queue"))
    assert (unspent(ada), fresh(asked).price, fresh(paid).price) == (1, 6, 3)
    assert "Ability: the first 3" in words(teller.get(game.url("purchase", ada.pk, paid.pk)))


def test_a_rise_in_price_cannot_take_what_another_request_holds(game, ada):
    drive, _ = asks(game, ada, DRIVE), asks(game, ada, BRAWL)
    house_rule(game, "ability.times", 4)
    with pytest.raises(Refusal, match="waiting requests hold 3"):
        approves(game, drive, price=8, override=True, reason="Go on")


def test_a_player_is_not_held_to_a_price_she_did_not_see(game, ada):
    client, url = game.client(game.player), game.url("trait", ada.pk) + "?group=skills&name=Drive"
    form = form_on(client.get(url))
    house_rule(game, "ability.times", 3)
    again = client.post(url, form)
    assert "Drive 3 is now 6 XP" in words(again)
    assert client.post(url, form_on(again)).status_code == 302
    assert xp_held(ada) == 6


def test_a_request_overtaken_by_an_edit_cannot_be_approved(game, ada):
    asked = asks(game, ada, DRIVE)
    with open_entry(game.storyteller, "sheet.edit", "Edited") as entry:
        set_traits(entry, ada, {DRIVE: 3})
    with pytest.raises(Refusal, match="changed since"):
        approves(game, asked, price=6, override=True, reason="Go on")


def test_a_cap_is_checked_again_on_approval_and_can_be_overridden(live_game):
    ada = live_game.character(xp=2, traits={"Tough": 9})
    quick, wiry = (asks(live_game, ada, ("physical", name)) for name in ("Quick", "Wiry"))
    approves(live_game, quick)
    with pytest.raises(Refusal, match="over the limit of 10"):
        approves(live_game, wiry)
    with pytest.raises(Refusal, match="needs a reason"):
        approves(live_game, wiry, override=True)
    assert approves(live_game, wiry, override=True, reason="A gift").override


def test_a_storyteller_approves_her_own_only_when_she_is_alone(game):
    mine = game.character(player=game.storyteller, xp=9)
    assert buys(game, mine, BRAWL).own_character
    other = game.member("second", Role.STORYTELLER)
    asked = asks(game, mine, BRAWL)
    with pytest.raises(Refusal, match="another storyteller"):
        approves(game, asked)
    approve(other, asked, price=2)
    assert not game.last_entry().own_character


def test_a_narrator_neither_asks_nor_approves(game, ada):
    with pytest.raises(Refusal, match="not yours"):
        ask(game.narrator, ada, BRAWL)
    with pytest.raises(Refusal, match="Only a storyteller"):
        approve(game.narrator, asks(game, ada, BRAWL), price=3)


def test_house_rules_approve_only_simple_purchases_at_once(game, ada):
    house_rule(game, "at_once", True)
    assert asks(game, ada, BRAWL).stage == Stage.APPROVED
    bought = game.last_entry()
    assert (dots(ada, BRAWL), unspent(ada)) == (1, 7)
    assert asks(game, ada, AUSPEX).stage == Stage.PENDING
    undo(game, bought)
    assert (dots(ada, BRAWL), unspent(ada), xp_held(ada)) == (0, 10, 7)


def test_a_debt_blocks_purchases_until_awards_pay_it_off(game, ada):
    asked = asks(game, ada, BRAWL)
    with open_entry(game.storyteller, "xp.debt", "Debt") as entry:
        entry.add(entry.load(ada), "xp_unspent", -12)
    for act in (lambda: asks(game, ada, DRIVE), lambda: approves(game, asked)):
        with pytest.raises(Refusal, match="Ada owes 2 XP"):
            act()
    assert "Ada owes 2 XP" in words(game.client(game.player).get(game.url("xp", ada.pk)))
    award_xp(game.storyteller, [ada], Decimal(5), category="Story", reason="March")
    approves(game, asked)
    assert unspent(ada) == 0


def test_reversing_an_approval_refunds_and_closes_the_request(game, ada):
    first, second = buys(game, ada, BRAWL), buys(game, ada, BRAWL)
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, first)
    undo(game, second)
    assert (dots(ada, BRAWL), unspent(ada), xp_held(ada)) == (1, 7, 0)
    assert "is closed. Its approval was reversed." in game.player.notices.latest("pk").text
    assert asks(game, ada, BRAWL).is_pending


def test_a_refusal_cannot_be_reversed_once_she_has_asked_again(game, ada):
    decline(game.storyteller, asks(game, ada, BRAWL), reason="No")
    declined = game.last_entry()
    asks(game, ada, BRAWL)
    with pytest.raises(Refusal, match="asked for Brawl again"):
        undo(game, declined)


def test_a_refusal_cannot_be_reversed_once_its_xp_has_gone_elsewhere(game, ada):
    decline(game.storyteller, asks(game, ada, AUSPEX), reason="No")
    declined = game.last_entry()
    buys(game, ada, DRIVE)
    with pytest.raises(Refusal, match="would hold 7 XP, and she has 6"):
        undo(game, declined)


def test_a_dot_cannot_be_reversed_from_under_its_specialty(game):
    ada = game.character(xp=6, traits={"Brawl": 3})
    fourth = buys(game, ada, BRAWL)
    buys(game, ada, ("specialties", "Brawl: Holds"))
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, fourth)


def test_leaving_play_withdraws_her_requests(game, ada):
    asked = asks(game, ada, BRAWL)
    set_state(game.storyteller, ada, State.RETIRED, seen=ada.state, reason="Moved away")
    assert fresh(asked).stage == Stage.WITHDRAWN


def test_bulk_approval_takes_what_it_can_and_says_what_it_could_not(game, ada):
    brawl, drive = asks(game, ada, BRAWL), asks(game, ada, DRIVE)
    teller = game.client(game.storyteller)
    assert words(teller.get(game.url("queue"))).count("Drive 3") == 1
    withdraw(game.player, brawl)
    ticked = [f"p{brawl.pk}:3", f"p{drive.pk}:4"]
    said = words(post(teller, game.url("queue"), {"ticked": ticked}, follow=True))
    assert "Approved 1 request. 1 could not be. Ada: Brawl 1 was already withdrawn." in said
    assert (dots(ada, DRIVE), unspent(ada)) == (3, 6)


@pytest.mark.parametrize("ticked", [[], ["p1"], ["c" + "9" * 30], ["p999999:1"], ["\0"]])
def test_the_queue_turns_away_what_it_did_not_offer(game, ada, ticked):
    page = post(game.client(game.storyteller), game.url("queue"), {"ticked": ticked})
    assert 'role="alert"' in page.text


def test_every_group_of_either_rulebook_can_be_browsed(either):
    ada, client = (
        either.character(clan="Tremere", traits={"Brawl": 4}),
        either.client(either.player),
    )
    for group in either.chronicle.book.groups:
        for page in ("browse_traits", "trait"):
            asked = {"group": group.key, "name": (*group.names, "Anything")[0]}
            assert client.get(either.url(page, ada.pk), asked).status_code == 200
