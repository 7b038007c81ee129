"""What any Kindred can do with her Status: lend, spend, cede, raise, strip and pool."""

import pytest

from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from salon.status import petitions, pooling, powers, reading, rules, rulings
from salon.status.models import Pledge, Stage
from salon.status.powers import CEDE, PLEDGE, RAISE, STRIP
from salon.status.rulings import Ruling
from sheets.models import State
from sheets.states.services import set_state
from tests.salon.status.steps import (
    agrees,
    grants,
    held,
    house_rule,
    kindred,
    notices,
    permanent,
    seat,
    strips,
    temporary,
    undo,
    uses,
)
from tests.support.filling import fill, words
from tests.support.game import fresh, post


def pair(game, mine, theirs, **details):
    return kindred(game, "Ada", mine), kindred(
        game, "Bea", theirs, player=game.member("bo"), **details
    )


def use_url(game, character, verb, whom):
    return f"{game.url('use_status', character.pk, verb)}?whom={whom}"


def ends(game, character):
    set_state(game.storyteller, character, State.DESTROYED, seen="in_play", reason="The sun")


def test_temporary_status_is_spent_and_staff_refresh_it(live_game):
    game, ada = live_game, kindred(live_game, "Ada", 3)
    post(game.client(game.player), game.url("spend_status", ada.pk), {"count": 2})
    assert (permanent(ada), temporary(ada)) == (3, 1)
    with pytest.raises(Refusal, match="takes 2 temporary Status, and Ada has 1"):
        powers.spend(game.player, ada, 2)
    staff = game.client(game.storyteller)
    fill(staff, game.url("rule_status", ada.pk, "temporary"), count=4, reason="A triumph")
    assert temporary(ada) == 5
    fill(staff, game.url("rule_status", ada.pk, "refresh"), reason="A new night")
    assert temporary(ada) == 3
    powers.spend(game.player, ada, 3)
    rulings.begin(game.storyteller, new_story=False, refresh=True)
    assert temporary(ada) == 3
    undo(game)
    assert temporary(ada) == 0 and agrees(game)


def test_a_table_sheet_has_no_temporary_status_without_a_house_rule(game):
    ada = kindred(game, "Ada", 3)
    with pytest.raises(Refusal, match="keeps no temporary Status"):
        powers.spend(game.player, ada, 1)
    house_rule(game, temporary=True)
    powers.spend(game.player, ada, 1)
    assert temporary(ada) == 2


def test_she_lends_one_to_a_person_and_recalls_it(either):
    ada, bea = pair(either, 2, 0)
    client = either.client(either.player)
    assert "is lent to Bea" in words(
        fill(client, use_url(either, ada, "lend", "Bea"), reason="Trust")
    )
    assert (temporary(ada), temporary(bea), permanent(bea)) == (1, 1, 0)
    with pytest.raises(Refusal, match="may lend 1 to one person"):
        powers.lend(either.player, ada, bea)
    with pytest.raises(Refusal, match="no Status of her own left"):
        powers.lend(bea.player, bea, ada)
    house_rule(either, loans_each=2)
    loan = powers.lend(either.player, ada, bea)
    with pytest.raises(Refusal, match="not yours"):
        powers.recall(bea.player, loan)
    post(client, either.url("recall_status", loan.pk))
    assert (temporary(ada), temporary(bea)) == (1, 1) and agrees(either)


def test_a_loan_that_is_spent_cannot_be_recalled_and_returns_at_the_refresh(live_game):
    ada, bea = pair(live_game, 2, 1)
    loan = powers.lend(ada.player, ada, bea)
    powers.spend(bea.player, bea, 2)
    with pytest.raises(Refusal, match="it was spent"):
        powers.recall(ada.player, loan)
    assert (temporary(ada), temporary(bea)) == (1, 0)
    rulings.begin(live_game.storyteller, new_story=False, refresh=True)
    assert (temporary(ada), temporary(bea)) == (2, 1)


def test_a_loan_ends_when_she_no_longer_has_it_to_lend(either):
    ada, bea = pair(either, 1, 0)
    powers.lend(ada.player, ada, bea)
    strips(either, ada)
    assert temporary(bea) == 0
    undo(either)
    assert temporary(bea) == 1 and agrees(either)


def test_a_grant_is_not_reversed_while_it_is_out_on_loan(live_game):
    ada, bea = pair(live_game, 0, 0)
    grants(live_game, ada)
    granted = live_game.last_entry()
    powers.lend(ada.player, ada, bea)
    with pytest.raises(Refusal, match="Recall a loan first"):
        undo(live_game, granted)


def test_a_lenders_unannounced_end_shows_nothing_until_the_next_session(either):
    ada, bea = pair(either, 2, 0)
    powers.lend(ada.player, ada, bea)
    heard = notices(bea.player)
    ends(either, ada)
    assert (temporary(bea), notices(bea.player)) == (1, heard)
    rulings.begin(either.storyteller, new_story=False)
    assert temporary(bea) == 0


def test_ceded_status_leaves_her_for_good(either):
    ada, bea = pair(either, 2, 0)
    fill(either.client(either.player), use_url(either, ada, "cede", "Bea"), reason="A debt")
    assert (held(ada), held(bea)) == (1, 1)
    assert permanent(bea) == (1 if rules.is_named(either.chronicle.book) else 0)
    with pytest.raises(Refusal, match="in this story"):
        uses(either, ada, CEDE, bea)
    assert held(ada) == 1 and agrees(either)


def test_stripping_a_lesser_costs_one_permanent_and_shows_its_price_first(either):
    ada, bea = pair(either, 3, 2)
    client, url = either.client(either.player), use_url(either, ada, "strip", "Bea")
    assert "Permanent Status 3 The price −1 Afterwards 2" in words(client.get(url))
    assert permanent(bea) == 2
    fill(client, url, reason="She spoke first")
    assert (permanent(ada), permanent(bea)) == (2, 1)
    assert "by Ada (greater standing)" in notices(bea.player)[-1]
    undo(either)
    assert (permanent(ada), permanent(bea)) == (3, 2) and agrees(either)


def test_her_history_does_not_say_who_plays_the_one_who_stripped_her(either):
    ada, bea = pair(either, 1, 3)
    uses(either, bea, STRIP, ada)
    history = words(either.client(either.player).get(either.url("history", ada.pk)))
    assert "stripped by Bea" in history and "Bo" not in history.split()


def test_an_equal_is_not_stripped_and_the_price_is_a_house_rule(either):
    ada, bea = pair(either, 3, 3)
    page = either.client(either.player).get(use_url(either, ada, "strip", "Bea"))
    assert "only from a lesser: Bea has 3, against her 3" in words(page)
    strips(either, bea)
    house_rule(either, strip_cost=2)
    uses(either, ada, STRIP, bea)
    assert (permanent(ada), permanent(bea)) == (1, 1)


def test_an_offices_traits_are_neither_stripped_nor_spent(live_game):
    ada, bea = pair(live_game, 0, 1)
    seat(live_game, ada, "Prince")
    with pytest.raises(Refusal, match="has 0 to pay with"):
        uses(live_game, ada, STRIP, bea)
    with pytest.raises(Refusal, match="comes with her office"):
        uses(live_game, kindred(live_game, "Cy", 5), STRIP, ada)
    assert (permanent(ada), permanent(bea)) == (3, 1)


@pytest.mark.parametrize(("mine", "theirs", "may"), [(4, 1, True), (4, 2, False), (5, 2, True)])
def test_a_clanmate_is_raised_only_from_below_half(mine, theirs, may):
    assert (not rules.why_not_below_half(mine, theirs, "Bea")) == may


def test_raising_a_clanmate_costs_one_temporary(live_game):
    ada, bea = pair(live_game, 5, 1)
    url = use_url(live_game, ada, "raise", "Bea")
    fill(live_game.client(live_game.player), url, name="Cherished", reason="Her song")
    assert (permanent(ada), temporary(ada), permanent(bea)) == (5, 4, 2)
    rulings.begin(live_game.storyteller, new_story=True)
    house_rule(live_game, clanmate_cost=3)
    uses(live_game, ada, RAISE, bea, name="Famous")
    assert temporary(ada) == 1 and agrees(live_game)


@pytest.mark.parametrize("true_clan", ["Toreador", "Tremere"])
def test_a_clanmate_is_one_who_claims_the_clan_so_no_refusal_betrays_her(either, true_clan):
    ada, bea = pair(either, 4, 0, clan=true_clan, claimed_clan="Brujah")
    cy = kindred(either, "Cy", player=None, clan=true_clan, claimed_clan="Toreador")
    with pytest.raises(Refusal, match="do not claim the same clan"):
        uses(either, ada, RAISE, bea, name="Just")
    with pytest.raises(Refusal, match="neither claims her clan"):
        uses(either, ada, RAISE, bea, name="Just", in_clan=True)
    uses(either, ada, RAISE, cy, name="Just")
    assert held(cy) == 1


def test_within_a_clan_its_own_status_is_weighed_and_paid(live_game):
    ada, bea = pair(live_game, 0, 5)
    for her in (ada, ada, bea):
        grants(live_game, her, clan="Toreador", right="Primogen")
    url = use_url(live_game, ada, "strip", "Bea") + "&scope=clan"
    fill(live_game.client(live_game.player), url, reason="Bad art")
    assert [permanent(ada, "Toreador"), permanent(bea, "Toreador"), permanent(bea)] == [1, 0, 5]


def test_a_clan_strips_its_elder_when_the_pledges_equal_her_status(either):
    ada, bea = pair(either, 3, 3)
    elder = kindred(either, "Elder", 4, player=either.member("old"))
    fill(either.client(ada.player), use_url(either, ada, "pledge", "Elder"), amount=3, reason="zq")
    assert (permanent(ada), permanent(elder)) == (3, 4)
    assert "3 of 4 pledged" in words(either.client(bea.player).get(either.url("standing", bea.pk)))
    for whose in (ada, elder):
        assert "pledge" not in words(
            either.client(elder.player).get(either.url("standing", whose.pk))
        )
    assert notices(elder.player) == []
    uses(either, bea, PLEDGE, elder, amount=2)
    assert [permanent(each) for each in (ada, bea, elder)] == [0, 2, 3]
    assert "the Toreador together" in notices(elder.player)[-1]
    undo(either)
    assert [permanent(each) for each in (ada, bea, elder)] == [3, 3, 4]
    assert not Pledge.objects.filter(stage=Stage.WAITING) and agrees(either)


def test_the_primogen_pool_against_the_prince_and_nobody_else_does(either):
    ada, bea = pair(either, 4, 4, clan="Brujah")
    prince = kindred(either, "Augusta", 2, player=None, clan="Ventrue")
    seat(either, prince, "Prince")
    with pytest.raises(Refusal, match="Augusta is none of these to Ada"):
        uses(either, ada, PLEDGE, prince, amount=1)
    for her in (ada, bea):
        seat(either, her, "Primogen", her.clan)
    before = permanent(prince)
    uses(either, ada, PLEDGE, prince, amount=1)
    uses(either, bea, PLEDGE, prince, amount=before - 1)
    assert permanent(prince) == before - 1 and agrees(either)


def test_a_pledge_is_worth_only_what_she_still_has(either):
    ada, bea = pair(either, 2, 2)
    elder = kindred(either, "Elder", 4, player=None)
    with pytest.raises(Refusal, match="has 2 permanent Status free"):
        uses(either, ada, PLEDGE, elder, amount=3)
    with pytest.raises(Refusal, match="none of these"):
        uses(either, ada, PLEDGE, bea, amount=1)
    uses(either, ada, PLEDGE, elder, amount=2)
    strips(either, ada)
    uses(either, bea, PLEDGE, elder, amount=2)
    assert permanent(elder) == 4
    pooling.withdraw(bea.player, Pledge.objects.get(character=bea))
    ends(either, ada)
    assert not Pledge.objects.filter(stage=Stage.WAITING)


def test_a_request_waits_in_the_queue_and_is_paid_for_when_confirmed(either):
    house_rule(either, confirm_first="stripping")
    ada, bea = pair(either, 4, 2)
    asked = uses(either, ada, STRIP, bea)
    assert (permanent(ada), permanent(bea), notices(bea.player)) == (4, 2, [])
    with pytest.raises(Refusal, match="already asked"):
        uses(either, ada, STRIP, bea)
    url, staff = either.url("petition", asked.pk), either.client(either.storyteller)
    assert url in [each.url for each in waiting_for(either.storyteller)]
    assert "stripped −1" in words(staff.get(url))
    fill(staff, url, act="confirm")
    assert (permanent(ada), permanent(bea)) == (3, 1)
    undo(either)
    assert (fresh(asked).stage, permanent(bea)) == (Stage.WITHDRAWN, 2)
    assert uses(either, ada, CEDE, bea) is None
    house_rule(either, confirm_first="always")
    assert uses(either, bea, CEDE, ada) and agrees(either)


def test_a_request_is_checked_when_made_and_again_when_confirmed(either):
    house_rule(either, confirm_first="always")
    ada, bea = pair(either, 3, 2)
    with pytest.raises(Refusal, match="only from a lesser"):
        uses(either, bea, STRIP, ada)
    asked = uses(either, ada, STRIP, bea)
    strips(either, ada)
    with pytest.raises(Refusal, match="only from a lesser"):
        petitions.confirm(either.storyteller, asked)
    with pytest.raises(Refusal, match="Only a storyteller"):
        petitions.confirm(either.narrator, asked)
    with pytest.raises(Refusal, match="Give a reason"):
        petitions.decline(either.storyteller, asked, reason=" ")
    petitions.decline(either.storyteller, asked, reason="Too late")
    assert "Too late" in notices(ada.player)[-1]
    with pytest.raises(Refusal, match="already declined"):
        petitions.withdraw(ada.player, asked)


def test_a_storytellers_own_request_waits_for_her_colleague(either):
    house_rule(either, confirm_first="always")
    second = either.member("second", "storyteller")
    hers, bea = kindred(either, "Mine", 3, player=either.storyteller), kindred(either, "Bea", 1)
    asked = uses(either, hers, STRIP, bea)
    with pytest.raises(Refusal, match="your own character"):
        petitions.confirm(either.storyteller, asked)
    petitions.confirm(second, asked)
    assert permanent(bea) == 0


def test_her_requests_are_withdrawn_by_her_or_by_her_end(either):
    house_rule(either, confirm_first="always")
    ada, bea = pair(either, 3, 1)
    first, second = uses(either, ada, STRIP, bea), uses(either, ada, CEDE, bea)
    fill(either.client(ada.player), either.url("petition", first.pk))
    ends(either, ada)
    assert {fresh(first).stage, fresh(second).stage} == {Stage.WITHDRAWN}


def test_a_sleeper_uses_no_power(either):
    ada, bea = pair(either, 3, 1)
    set_state(either.storyteller, ada, State.TORPOR, seen="in_play", reason="Staked")
    with pytest.raises(Refusal, match="in torpor"):
        uses(either, ada, STRIP, bea)


def test_temporary_status_never_goes_below_nothing(live_game):
    ada = kindred(live_game, "Ada", 2)
    rulings.adjust_temporary(live_game.storyteller, ada, -2, Ruling("A snub"))
    strips(live_game, ada)
    pool = reading.temporary_of(ada)
    assert pool.total == sum(part.amount for part in pool.parts) == 0
