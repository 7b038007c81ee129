"""Claiming tiers and fiefs, and losing them."""

import pytest

from chronicle.refusal import Refusal
from downtime.holdings.reading import tier_at
from downtime.holdings.rules import Tier
from downtime.holdings.services import amend_place, give_up_site, take_fief
from sheets.coteries.services import form_coterie, join_coterie, leave_coterie
from sheets.models import State
from tests.downtime.steps import BOTCH, bank, banked, claim, hold, mark, told, undo
from tests.support.game import fresh, site_plan


@pytest.fixture
def ada(game):
    return game.character(xp=20, traits={"Charisma": 5})


@pytest.fixture
def sites(game):
    return game.town()


@pytest.fixture
def site(sites):
    return sites[0]


@pytest.fixture
def fief(game, ada, sites):
    """Ada's, by three of its four sites. She has 6 XP left."""
    hold(game, ada, *sites[:3])
    take_fief(game.player, ada, sites[0].fief)
    return sites[0].fief


def tier(character, site):
    return tier_at(character, fresh(site))


def amend(game, character, site, to):
    seen = (tier(character, site), banked(character, site))
    amend_place(
        game.storyteller, character, site, tier=to, banked=seen[1], seen=seen, reason="The story"
    )
    return game.last_entry()


def test_a_tier_is_refused_one_success_short(game, ada, site):
    bank(game, ada, site, 5)
    with pytest.raises(Refusal, match="Fixture takes 6 successes here; the bank she worked has 5"):
        claim(game, ada, site, Tier.FIXTURE)


def test_claiming_spends_no_successes_and_only_uncontested_costs_xp(game, ada, site):
    bank(game, ada, site, 9)
    left = []
    for each in (Tier.REGULAR, Tier.FIXTURE, Tier.UNCONTESTED):
        claim(game, ada, site, each)
        left.append((tier(ada, site), banked(ada, site), fresh(ada).xp_unspent))
    assert left == [(1, 9, 20), (2, 9, 20), (3, 9, 17)]


@pytest.mark.parametrize("lower", [Tier.REGULAR, Tier.FIXTURE, Tier.UNCONTESTED])
def test_a_tier_keeps_everything_below_it(game, ada, site, lower):
    hold(game, ada, site)
    with pytest.raises(Refusal, match="already Uncontested"):
        claim(game, ada, site, lower)


def test_a_later_botch_does_not_take_a_claimed_tier_away(game, ada, site):
    bank(game, ada, site, 6)
    claim(game, ada, site, Tier.FIXTURE)
    game.roll(ada, site, BOTCH)
    assert (banked(ada, site), tier(ada, site)) == (3, Tier.FIXTURE)


def test_others_may_be_fixtures_where_she_is_uncontested(game, ada, site):
    hold(game, ada, site)
    bea = game.character("Bea")
    bank(game, bea, site, 6)
    claim(game, bea, site, Tier.FIXTURE)
    assert (tier(ada, site), tier(bea, site)) == (Tier.UNCONTESTED, Tier.FIXTURE)


def test_too_little_xp_is_refused_with_the_price_and_her_balance(game):
    ada = game.character(xp=3)
    [site] = game.town(site_plan("Courthouse", renown=3))
    bank(game, ada, site, 24)
    with pytest.raises(Refusal, match=r"^Uncontested costs 5 XP here; Ada has 3\.$"):
        claim(game, ada, site)
    assert (tier(ada, site), fresh(ada).xp_unspent) == (Tier.NONE, 3)


def test_she_claims_from_the_bank_she_worked_and_not_from_one_she_joined(game, ada, site):
    old, new = (form_coterie(game.storyteller, name) for name in ("Old", "New"))
    bank(game, game.character("Bea", coterie_id=new.pk), site, 9)
    join_coterie(game.storyteller, ada, old)
    bank(game, ada, site, 3)
    leave_coterie(game.storyteller, ada, old)
    join_coterie(game.storyteller, ada, new)

    with pytest.raises(Refusal, match="the bank she worked has 3"):
        claim(game, ada, site, Tier.FIXTURE)
    claim(game, ada, site, Tier.REGULAR)
    assert tier(ada, site) == Tier.REGULAR


def test_a_failed_round_counts_as_working_the_site_and_a_reversed_one_does_not(game, site):
    coterie = form_coterie(game.storyteller, "The Lamplighters")
    ada, bea, cy = (game.character(name, coterie_id=coterie.pk) for name in ("Ada", "Bea", "Cy"))
    bank(game, ada, site, 3)
    undo(game, bank(game, cy, site, 1))
    game.roll(bea, site, [2, 3, 4])

    claim(game, bea, site, Tier.REGULAR)
    with pytest.raises(Refusal, match="worked the site"):
        claim(game, cy, site, Tier.REGULAR)


def test_giving_up_refunds_nothing_and_opens_the_site_to_another(game, ada, site):
    hold(game, ada, site)
    give_up_site(game.player, ada, site)
    bea = game.character("Bea", xp=3)
    hold(game, bea, site)
    assert (tier(ada, site), fresh(ada).xp_unspent) == (Tier.FIXTURE, 17)
    assert fresh(site).holder == bea


def test_she_cannot_give_up_what_another_holds(game, ada, site):
    hold(game, ada, site)
    with pytest.raises(Refusal, match="Bea does not hold"):
        give_up_site(game.player, game.character("Bea"), site)


def test_staff_take_a_site_without_a_refund_and_her_player_is_told(game, ada, site):
    hold(game, ada, site)
    entry = amend(game, ada, site, Tier.FIXTURE)
    assert (fresh(site).holder, fresh(ada).xp_unspent, entry.override) == (None, 17, False)
    assert "The story" in told(game.player)[-1]


def test_a_tier_that_staff_give_is_free_and_marked_as_an_override(game, ada, site):
    entry = amend(game, ada, site, Tier.UNCONTESTED)
    assert (fresh(site).holder, fresh(ada).xp_unspent, entry.override) == (ada, 20, True)


def test_staff_cannot_give_uncontested_to_a_second_name(game, ada, site):
    hold(game, ada, site)
    with pytest.raises(Refusal, match="Ada holds Diner Uncontested"):
        amend(game, game.character("Bea"), site, Tier.UNCONTESTED)


def test_an_amendment_from_a_stale_page_is_refused(game, ada, site):
    bank(game, ada, site, 2)
    with pytest.raises(Refusal, match="her bank 2"):
        amend_place(
            game.storyteller, ada, site, tier=Tier.NONE, banked=7, seen=(0, 0), reason="Late"
        )


@pytest.mark.parametrize("state", [State.RETIRED, State.DESTROYED])
def test_leaving_play_frees_her_sites_and_her_fief(game, ada, sites, fief, state):
    mark(game, ada, state)
    assert [fresh(each).holder for each in (*sites, fief)] == [None] * 5
    assert [tier(ada, each) for each in sites] == [Tier.NONE] * 4
    assert fresh(ada).xp_unspent == 6
    assert game.differences() == []


@pytest.mark.parametrize("state", [State.AWAY, State.TORPOR])
def test_she_keeps_what_she_holds_while_away_or_in_torpor(game, ada, site, fief, state):
    mark(game, ada, state)
    assert fresh(site).holder == fresh(fief).holder == ada


def test_reversing_a_retirement_gives_her_holdings_back(game, ada, site, fief):
    undo(game, mark(game, ada, State.RETIRED))
    assert fresh(site).holder == fresh(fief).holder == ada
    assert game.differences() == []


def test_fixtures_do_not_count_toward_a_fief(game, ada, sites):
    hold(game, ada, *sites[:2])
    bank(game, ada, sites[2], 6)
    claim(game, ada, sites[2], Tier.FIXTURE)
    with pytest.raises(Refusal, match="she holds 2"):
        take_fief(game.player, ada, sites[0].fief)


def test_a_fief_is_refused_without_5_xp(game, sites):
    bea = game.character("Bea", xp=13)
    hold(game, bea, *sites[:3])
    with pytest.raises(Refusal, match="A fief costs 5 XP; Bea has 4"):
        take_fief(game.player, bea, sites[0].fief)


def test_a_fief_is_not_paid_for_twice(game, ada, fief):
    with pytest.raises(Refusal, match="already held"):
        take_fief(game.player, ada, fief)


def test_a_fief_lapses_with_the_majority_and_not_before(game, ada, sites, fief):
    hold(game, ada, sites[3])
    give_up_site(game.player, ada, sites[0])
    assert fresh(fief).holder == ada
    amend(game, ada, sites[1], Tier.FIXTURE)
    assert (fresh(fief).holder, fresh(ada).xp_unspent) == (None, 3)


def test_a_lapsed_fief_does_not_return_with_the_majority(game, ada, site, fief):
    give_up_site(game.player, ada, site)
    claim(game, ada, site)
    assert fresh(fief).holder is None


def test_reversing_a_claim_frees_the_site_and_returns_the_price(game, ada, site):
    undo(game, *hold(game, ada, site))
    assert (tier(ada, site), fresh(ada).xp_unspent, banked(ada, site)) == (Tier.NONE, 20, 36)


def test_a_claim_blocks_the_reversal_of_its_rounds_while_it_stands(game, ada, site):
    rolled = bank(game, ada, site, 9)
    claimed = claim(game, ada, site)
    with pytest.raises(Refusal, match=rf"Entry {claimed.pk} \(Claimed Uncontested at Diner\)"):
        undo(game, rolled)
    undo(game, claimed)
    undo(game, rolled)
    assert banked(ada, site) == 0


def test_a_fief_blocks_the_reversal_of_the_claims_beneath_it(game, ada, sites):
    claims = hold(game, ada, *sites[:3])
    take_fief(game.player, ada, sites[0].fief)
    with pytest.raises(Refusal, match="Took the fief of Old Town"):
        undo(game, claims[0])


def test_a_reversal_cannot_leave_a_fief_without_its_majority(game, ada, sites, fief):
    [fourth] = hold(game, ada, sites[3])
    give_up_site(game.player, ada, sites[0])
    with pytest.raises(Refusal, match="Ada would hold Old Town without most of its sites"):
        undo(game, fourth)


def test_a_reversal_cannot_take_the_fixture_from_under_uncontested(game, ada, site):
    bank(game, ada, site, 9)
    fixture = claim(game, ada, site, Tier.FIXTURE)
    claim(game, ada, site)
    with pytest.raises(Refusal, match="without being a Fixture"):
        undo(game, fixture)


def test_giving_up_cannot_be_reversed_once_another_holds_the_site(game, ada, site):
    hold(game, ada, site)
    give_up_site(game.player, ada, site)
    gave_up = game.last_entry()
    hold(game, game.character("Bea", xp=3), site)
    with pytest.raises(Refusal, match="Uncontested at Diner has changed since: it is Bea"):
        undo(game, gave_up)


def test_a_reversal_cannot_hand_a_holding_to_someone_who_has_left_play(game, ada, site):
    hold(game, ada, site)
    taken = amend(game, ada, site, Tier.NONE)
    mark(game, ada, State.RETIRED)
    with pytest.raises(Refusal, match="Ada has left play"):
        undo(game, taken)
