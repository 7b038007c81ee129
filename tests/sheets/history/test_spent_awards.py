"""Taking back an award that has been spent."""

import pytest

from chronicle.journal.reversal import reverse, trial
from chronicle.journal.writing import open_entry
from chronicle.models import Entry, Notice
from chronicle.refusal import Refusal
from desk.audit.spent import leave_debt, reverse_chain, ways_round
from sheets.characters.reading import traits_of
from sheets.experience.holding import xp_held
from sheets.purchases.models import Purchase, Stage
from tests.sheets.history.steps import award, buy, xp
from tests.sheets.purchases.steps import BRAWL, asks, buys, dots
from tests.support.filling import fill, form_on, words


@pytest.fixture
def ada(game):
    return game.character()


def ways(game, entry):
    return ways_round(game.storyteller, entry, trial(game.storyteller, entry))


def chain(game, entry):
    return reverse_chain(game.storyteller, entry, seen=ways(game, entry).chain_seen, reason="Slip")


def debt(game, entry):
    return leave_debt(game.storyteller, entry, seen=ways(game, entry).debts_seen, reason="Slip")


def test_an_unspent_award_needs_neither_way(game, ada):
    assert ways(game, award(game, 5, ada)) is None


def test_a_plain_reversal_never_leaves_a_debt(game, ada):
    slip = award(game, 5, ada)
    buy(game, ada, 3, "Auspex")
    with pytest.raises(Refusal, match="would leave it at −3"):
        reverse(game.storyteller, slip, reason="Slip")


def test_the_chain_takes_the_newest_spends_and_only_as_many_as_needed(either):
    ada = either.character(xp=4)
    slip = award(either, 6, ada)
    _, second, third = (buy(either, ada, 3, name) for name in ("Auspex", "Celerity", "Potence"))
    assert ways(either, slip).chain == [third, second]
    assert ways(either, slip).balances == [("Ada", 1)]
    assert [each.reverses for each in chain(either, slip)] == [third, second, slip]
    assert xp(ada) == (4, 1)
    assert [name for group, name in traits_of(ada) if group == "disciplines"] == ["Auspex"]
    assert either.differences() == []


def test_a_preview_leaves_nothing_behind(game, ada):
    slip = award(game, 5, ada)
    buy(game, ada, 5, "Auspex")
    before = Entry.objects.count(), Notice.objects.count()
    ways(game, slip)
    assert (Entry.objects.count(), Notice.objects.count(), xp(ada)) == (*before, (5, 0))


def test_the_chain_takes_whatever_relies_on_a_spend(game, ada):
    slip = award(game, 5, ada)
    spend = buy(game, ada, 5, "Auspex")
    gift = buy(game, ada, 0, "Auspex", 2)
    with open_entry(game.storyteller, "test", "Leant on it") as entry:
        entry.set(entry.load(ada), "concept", "A seer")
        entry.rely_on([spend.pk])
    assert [each.reverses for each in chain(game, slip)] == [entry.record, gift, spend, slip]
    assert game.differences() == []


def test_an_award_to_many_unwinds_only_those_who_are_short(game, ada):
    bea, cy = game.character("Bea"), game.character("Cy", xp=9)
    slip = award(game, 5, ada, bea, cy)
    first, second, _ = (buy(game, each, 4, "Auspex") for each in (ada, bea, cy))
    assert ways(game, slip).chain == [second, first]
    chain(game, slip)
    assert [xp(each) for each in (ada, bea, cy)] == [(0, 0), (0, 0), (9, 5)]


def test_a_chain_with_a_link_that_cannot_go_reverses_nothing(game, ada):
    slip = award(game, 6, ada)
    stuck = buy(game, ada, 3, "Auspex", name="Adeline")
    buy(game, ada, 3, "Celerity")
    game.character("Ada")
    assert ways(game, slip).chain_obstacle.blocker == stuck
    with pytest.raises(Refusal, match="already called Ada"):
        chain(game, slip)
    assert xp(ada) == (6, 0)


@pytest.mark.parametrize("way", ["chain", "debt"])
def test_a_way_that_has_changed_since_its_preview_is_refused_and_shown_afresh(game, ada, way):
    slip = award(game, 6, ada)
    buy(game, ada, 3, "Auspex")
    client, url = game.client(game.storyteller), game.url("reverse", slip.pk)
    stale = form_on(client.get(url)) | {"way": way, "reason": "Slip"}
    buy(game, ada, 2, "Celerity")
    refused = client.post(url, stale)
    assert "has changed since you saw it" in words(refused)
    assert xp(ada) == (6, 1)
    client.post(url, form_on(refused) | {"way": way})
    assert xp(ada) == (0, 0 if way == "chain" else -5)


def test_a_debt_is_an_override_that_keeps_her_purchase_and_is_shown_to_her(either):
    ada = either.character()
    slip = award(either, 5, ada)
    buy(either, ada, 3, "Auspex")
    assert debt(either, slip).override
    assert (xp(ada), traits_of(ada)["disciplines", "Auspex"]) == ((0, -3), 1)
    assert "owes 3 XP" in Notice.objects.filter(member=either.player).latest("pk").text
    for page in ("history", "xp_statement"):
        assert "Ada owes 3 XP" in words(either.client(either.player).get(either.url(page, ada.pk)))
    assert either.differences() == []


def test_in_debt_a_refund_lessens_it_and_only_a_choice_deepens_it(game, ada):
    first, second = award(game, 5, ada), award(game, 5, ada)
    buy(game, ada, 8, "Auspex")
    small = buy(game, ada, 2, "Celerity")
    debt(game, second)
    assert not reverse(game.storyteller, small, reason="Refund").override
    assert xp(ada) == (5, -3)
    with pytest.raises(Refusal, match="would leave it at −8"):
        reverse(game.storyteller, first, reason="Slip")
    debt(game, first)
    assert (xp(ada), game.differences()) == ((0, -8), [])


def test_an_award_that_paid_off_a_debt_has_no_chain(game, ada):
    slip = award(game, 5, ada)
    buy(game, ada, 5, "Auspex")
    debt(game, slip)
    found = ways(game, award(game, 5, ada))
    assert "does not cover it" in str(found.chain_obstacle)
    assert [each.left for each in found.debts] == [-5]


def test_only_xp_can_be_left_in_debt(game, ada):
    with open_entry(game.storyteller, "test", "Mixed") as mixed:
        for field in ("xp_earned", "xp_unspent", "lethal"):
            mixed.add(mixed.load(ada), field, 1)
    with open_entry(game.storyteller, "test", "Used") as used:
        for field in ("xp_unspent", "lethal"):
            used.add(used.load(ada), field, -1)
    with pytest.raises(Refusal, match="Lethal damage"):
        debt(game, mixed.record)


def test_a_refusal_links_to_the_entry_in_the_way(game, ada):
    first, later = buy(game, ada, 0, "Auspex"), buy(game, ada, 0, "Auspex", 2)
    client, url = game.client(game.storyteller), game.url("reverse", first.pk)
    for page in (client.get(url), fill(client, url, reason="Slip")):
        assert f'href="{game.url("entry", later.pk)}"' in page.text


def test_approved_requests_go_with_the_chain_and_stay_on_the_statement(game):
    ada = game.character(traits={"Brawl": 1})
    slip = award(game, 6, ada)
    first, second = buys(game, ada, BRAWL), buys(game, ada, BRAWL)
    assert [each.reverses for each in chain(game, slip)] == [second, first, slip]
    assert (xp(ada), dots(ada, BRAWL), game.differences()) == ((0, 0), 1, [])
    statement = words(game.client(game.player).get(game.url("xp_statement", ada.pk)))
    assert "Brawl (Talents) 2 → 3" in statement and "Brawl (Talents) 3 → 2" in statement


def test_a_debt_blocks_purchases_until_awards_pay_it_off(game):
    ada = game.character(traits={"Brawl": 1})
    slip = award(game, 2, ada)
    buys(game, ada, BRAWL)
    debt(game, slip)
    with pytest.raises(Refusal):
        asks(game, ada, BRAWL)
    award(game, 6, ada)
    buys(game, ada, BRAWL)
    assert xp(ada) == (6, 0)


def test_a_chain_leaves_nothing_in_the_queue_to_be_bought_again(game):
    ada = game.character(clan="Brujah", traits={"Potence": 1, "Brawl": 1})
    slip = award(game, 20, ada)
    for key in (("disciplines", "Potence"), ("disciplines", "Potence"), BRAWL):
        buys(game, ada, key)
    chain(game, slip)
    assert (xp(ada), xp_held(ada), game.differences()) == ((0, 0), 0, [])
    assert "Nothing needs an answer" in words(game.client(game.storyteller).get(game.url("queue")))
    assert game.player.notices.filter(text__endswith="She can ask again.").count() == 3
    award(game, 2, ada)
    assert asks(game, ada, BRAWL).is_pending


def test_taking_back_held_xp_closes_the_newest_requests_until_the_rest_fit(game):
    ada = game.character(xp=4)
    slip = award(game, 5, ada)
    for name in ("Brawl", "Alertness", "Athletics"):
        asks(game, ada, ("talents", name))
    reverse(game.storyteller, slip, reason="Slip")
    assert [each.name for each in Purchase.objects.filter(stage=Stage.PENDING)] == ["Brawl"]
    assert "was taken back" in words(game.client(game.player).get(game.url("xp", ada.pk)))
    assert game.differences() == []
