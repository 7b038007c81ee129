import pytest

from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post


def tap(game, member, character, dollars):
    url = game.url("purse_tap", character.pk)
    return words(post(game.client(member), url, {"dollars": dollars}, follow=True))


def test_a_player_spends_to_nothing_and_no_further(either):
    ada = either.character(purse=20_00)
    assert "That is $100.00; Ada has $20.00." in tap(either, either.player, ada, -100)
    tap(either, either.player, ada, -20)
    assert fresh(ada).purse == 0
    assert not either.differences()


def test_a_storyteller_overdraws_her_only_as_an_override_with_a_reason(game):
    ada = game.character(player=game.storyteller)
    assert "with a reason" in tap(game, game.storyteller, ada, -5)
    assert fresh(ada).purse == 0
    payment = {"amount": "5", "reason": "A fine", "way": "out"}
    post(game.client(game.storyteller), game.url("purse", ada.pk), payment)
    assert fresh(ada).purse == -5_00
    assert (game.last_entry().override, game.last_entry().own_character) == (True, True)


@pytest.mark.parametrize("dollars", [0, 1001, -1001])
def test_a_tap_of_nothing_or_of_a_fortune_moves_no_money(game, dollars):
    ada = game.character(purse=5000_00)
    tap(game, game.storyteller, ada, dollars)
    assert fresh(ada).purse == 5000_00


@pytest.mark.parametrize(("dollars", "flagged"), [(5, True), (-5, False)])
def test_her_own_purse_is_flagged_when_she_does_what_no_player_could(game, dollars, flagged):
    ada = game.character(player=game.storyteller, purse=20_00)
    tap(game, game.storyteller, ada, dollars)
    assert fresh(ada).purse == (20 + dollars) * 100
    assert game.last_entry().own_character == flagged


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("19.99", 19_99), ("$1,200", 1200_00), (".5", 50), ("12,50", 0), ("1.005", 0), ("0", 0)],
)
def test_a_payment_is_read_to_the_cent_or_not_at_all(game, typed, cents):
    ada = game.character(purse=2000_00)
    url = game.url("purse", ada.pk)
    fill(game.client(game.player), url, amount=typed, reason="A coat", way="out")
    assert fresh(ada).purse == 2000_00 - cents


def test_upkeep_is_added_changed_and_ended(game):
    ada, client = game.character(traits={"Resources": 2}), game.client(game.storyteller)
    page = fill(client, game.url("new_upkeep", ada.pk), name="Haven", monthly="180", reason="Rent")
    # $1,200 of income, less a lifestyle of $720.
    assert "$300.00" in words(page)
    url = game.url("upkeep", ada.pk, ada.upkeep.get(name="Haven").pk)
    assert "$280.00" in words(fill(client, url, monthly="200", reason="A rise"))
    assert "Haven" not in words(fill(client, url, monthly="0", reason="Evicted"))
    assert not game.differences()


def test_a_stale_change_of_upkeep_is_refused(game):
    ada, client = game.character(), game.client(game.storyteller)
    url = game.url("upkeep", ada.pk, ada.upkeep.get().pk)
    old = form_on(client.get(url)) | {"monthly": "50", "reason": "Thrift"}
    fill(client, url, monthly="300", reason="Excess")
    assert "was changed to $300.00 while you were editing" in words(client.post(url, old))
    assert ada.upkeep.get().monthly == 300_00


def test_a_line_of_upkeep_is_found_only_under_its_own_character(game):
    ada, bea = game.character(), game.character("Bea")
    url = game.url("upkeep", bea.pk, ada.upkeep.get().pk)
    assert game.client(game.storyteller).get(url).status_code == 404
