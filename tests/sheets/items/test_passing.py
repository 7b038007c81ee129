import pytest

from chronicle.models import Line
from chronicle.refusal import Refusal
from sheets.items import cards, passing
from sheets.items.joins import waiting_for
from sheets.items.models import Item, Sort
from tests.sheets.items.steps import give, holds, undo
from tests.support.filling import fill, words
from tests.support.game import fresh


@pytest.fixture
def ada(game):
    return game.character("Adeline", known_as="The Widow")


@pytest.fixture
def bea(game):
    return game.character("Beatrix", known_as="Sparrow", player=game.member("other"))


@pytest.fixture
def offered(game, ada, bea):
    return passing.offer(game.player, give(game, ada, secret="Cursed"), bea)


def test_a_card_passes_only_when_both_agree(game, ada, bea, offered):
    assert (holds(ada), holds(bea), len(waiting_for(bea.player))) == (["A key"], [], 1)
    for member in (game.player, game.storyteller, game.narrator):
        with pytest.raises(Refusal, match="not yours"):
            passing.accept(member, offered)
    assert passing.accept(bea.player, offered).secret == "Cursed"
    assert (holds(ada), holds(bea), waiting_for(bea.player)) == ([], ["A key"], [])
    assert game.differences() == []


def test_neither_player_learns_a_true_name_or_the_staff_note(game, ada, bea, offered):
    def read(her):
        urls = (game.url("items", her.pk), game.url("history", her.pk), game.url("inbox"))
        return " ".join(game.client(her.player).get(url).text for url in urls)

    hers, theirs = read(ada), read(bea)
    passing.accept(bea.player, offered)
    hers, theirs = hers + read(ada), theirs + read(bea)
    assert "Sparrow" in hers and "Beatrix" not in hers
    assert "The Widow" in theirs and "Adeline" not in theirs
    assert "Cursed" not in hers + theirs + str(list(Line.objects.values()))


def test_a_player_finds_others_only_by_their_public_names(game, ada, bea):
    game.character("Lodger", player=None, revealed=False)
    client, url = game.client(game.player), game.url("offer_item", give(game, ada).pk)
    assert client.get(game.url("about_town")).json() == {"names": ["Sparrow", "The Widow"]}
    for name in ("Beatrix", "Lodger"):
        assert "Nobody in play is called" in words(fill(client, url, to=name))
    assert "on offer to Sparrow" in words(fill(client, url, to="sparrow"))


def test_storytellers_answer_for_their_own_characters(game, ada):
    prince = game.character("Prince", player=None)
    offered = passing.offer(game.player, give(game, ada), prince)
    assert len(waiting_for(game.storyteller)) == 1
    passing.accept(game.storyteller, offered)
    assert holds(prince) == ["A key"]


@pytest.mark.parametrize("how", ["withdrawn", "declined", "taken", "used"])
def test_an_offer_that_has_ended_cannot_be_accepted(game, bea, offered, how):
    {
        "withdrawn": lambda: passing.withdraw(game.player, offered),
        "declined": lambda: passing.decline(bea.player, offered),
        "taken": lambda: cards.take_away(game.narrator, offered.item, reason="Searched"),
        "used": lambda: cards.use_up(game.player, offered.item),
    }[how]()
    with pytest.raises(Refusal, match="no longer stands"):
        passing.accept(bea.player, offered)
    undo(game)
    passing.accept(bea.player, offered)
    assert game.differences() == []


def test_a_card_is_on_offer_to_one_character_at_a_time(game, bea, offered):
    with pytest.raises(Refusal, match="already on offer"):
        passing.offer(game.player, offered.item, bea)


@pytest.mark.parametrize(
    ("sort", "why"),
    [
        (Sort.WORKSPACE, "does not travel"),
        (Sort.TRUE_NAME, "cannot be transferred"),
        (Sort.CONFIRMATION, "cannot be transferred"),
    ],
)
def test_some_cards_never_pass(game, ada, bea, sort, why):
    with pytest.raises(Refusal, match=why):
        passing.offer(game.player, give(game, ada, sort=sort, work="forgery"), bea)


def test_only_a_storyteller_confirms_a_true_name_in_writing(game, ada):
    with pytest.raises(Refusal, match="Only a storyteller"):
        cards.issue(game.narrator, ada, name="His name", sort=Sort.CONFIRMATION, reason="Heard")


def test_a_card_taken_away_can_be_handed_on_but_a_true_name_cannot(game, ada, bea):
    for card in (give(game, ada), give(game, ada, "His name", sort=Sort.TRUE_NAME)):
        cards.take_away(game.storyteller, card, reason="Searched")
    cards.hand_on(game.storyteller, Item.objects.get(held=True), bea, reason="A reward")
    assert (holds(ada), holds(bea)) == ([], ["A key"])
    assert game.differences() == []


def test_reversal_never_makes_two_of_a_card(game, ada, bea, offered):
    key, passed = passing.accept(bea.player, offered), game.last_entry()
    cards.use_up(bea.player, key)
    with pytest.raises(Refusal, match="Used up an item"):
        undo(game, passed)
    undo(game)
    undo(game, passed)
    assert (holds(ada), holds(bea)) == (["A key"], [])


def test_reversing_a_cards_issue_ends_its_offer(game, ada, bea):
    key, issued = give(game, ada), game.last_entry()
    offered = passing.offer(game.player, key, bea)
    undo(game, issued)
    assert fresh(offered).answer == "lapsed"
    assert game.differences() == []


def test_two_staff_cannot_overwrite_a_cards_note(game, ada):
    key = give(game, ada)
    cards.write_secret(game.narrator, key, "Cursed", seen="")
    with pytest.raises(Refusal, match="the note became"):
        cards.write_secret(game.storyteller, key, "Blessed", seen="")
