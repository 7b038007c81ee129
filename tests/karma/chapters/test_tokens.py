import pytest

from chronicle.refusal import Refusal
from desk.tasks import settle_due
from karma.chapters.services import begin_chapter
from karma.tokens.services import adjust_tokens, nominate, take_tokens
from sheets.models import State
from sheets.states.services import set_state
from tests.karma.chapters.steps import Troupe, house_rule
from tests.support.filling import fill, words


def test_one_banked_a_new_chapter_and_one_nomination_make_four(troupe):
    troupe.spend(troupe.ada, 1)
    troupe.next_chapter()
    nominate(troupe.bea.player, troupe.ada, "Held the door")

    assert (troupe.tokens(troupe.ada), troupe.tokens(troupe.bea)) == (4, 4)
    working = [(part.label, part.amount) for part in troupe.tally(troupe.ada).parts]
    assert working == [("Banked", 1), ("This chapter's", 2), ("Nominations", 1)]
    page = words(troupe.game.client(troupe.ada.player).get(troupe.game.url("karma")))
    assert "Banked 1 This chapter's +2 Nominations +1 To bid with 4" in page
    assert "Held the door From Bea to Ada" in page
    assert not troupe.game.differences()


def test_her_working_shows_what_was_adjusted_and_spent(troupe):
    adjust_tokens(troupe.storyteller, troupe.ada, 5, reason="A slip")
    troupe.reverse()
    adjust_tokens(troupe.storyteller, troupe.ada, 3, reason="Brought the cake")
    troupe.spend(troupe.ada, 4)
    assert [part.amount for part in troupe.tally(troupe.ada).parts] == [0, 2, 0, 3, -4]


def test_she_cannot_nominate_herself_or_her_other_character(troupe):
    for hers in (troupe.ada, troupe.game.character("Understudy")):
        with pytest.raises(Refusal, match="only go to another player"):
            nominate(troupe.ada.player, hers, "Splendid")
    assert (troupe.tokens(troupe.ada), troupe.tally(troupe.ada).to_give) == (2, 1)


def test_she_nominates_once_a_chapter_unless_it_is_reversed(troupe):
    nominate(troupe.ada.player, troupe.bea, "Splendid")
    with pytest.raises(Refusal, match="no token left to give"):
        nominate(troupe.ada.player, troupe.bea, "Again")
    troupe.reverse()
    assert troupe.tokens(troupe.bea) == 2
    nominate(troupe.ada.player, troupe.bea, "Again")
    given = troupe.game.last_entry()
    troupe.spend(troupe.bea, 3)
    with pytest.raises(Refusal, match="Reverse what used it first"):
        troupe.reverse(given)


def test_a_nomination_needs_a_player_at_each_end_and_a_few_words(troupe):
    nobodys = troupe.game.character("Cy", player=None)
    for giver, to, why, said in (
        (troupe.ada.player, nobodys, "Splendid", "would reach no player"),
        (troupe.game.narrator, troupe.bea, "Splendid", "Only a player with a character"),
        (troupe.ada.player, troupe.bea, " ", "in a few words"),
    ):
        with pytest.raises(Refusal, match=said):
            nominate(giver, to, why)


def test_a_third_player_reads_nothing_of_a_nomination(troupe):
    cy = troupe.game.character("Cy", player=troupe.game.member("third"))
    nominate(troupe.ada.player, troupe.bea, "Found the body")
    assert "Found the body" not in troupe.game.client(cy.player).get(troupe.game.url("karma")).text


def test_a_token_not_given_lapses(troupe):
    troupe.next_chapter()
    assert (troupe.tokens(troupe.ada), troupe.tally(troupe.ada).to_give) == (4, 1)


def test_by_a_house_rule_it_waits_to_be_given(troupe):
    house_rule(troupe.game, ungiven="waits")
    nominate(troupe.bea.player, troupe.ada, "Splendid")
    troupe.next_chapter()
    assert [troupe.tally(each).to_give for each in (troupe.ada, troupe.bea)] == [2, 1]


def test_a_latecomer_gets_the_chapters_tokens_once(troupe):
    cy, di = (troupe.game.character(n, player=troupe.game.member(n)) for n in ("Cy", "Di"))
    page = troupe.game.client(cy.player).get(troupe.game.url("karma"))
    assert "Take this chapter's tokens" in words(page)
    assert take_tokens(cy.player) and not take_tokens(cy.player)
    assert (troupe.tokens(cy), troupe.tokens(di)) == (2, 0)
    settle_due()
    assert troupe.tokens(di) == 2
    troupe.end()
    assert [troupe.tokens(each) for each in (troupe.ada, cy, di)] == [2, 2, 2]


def test_a_new_character_brings_her_player_no_more(troupe):
    set_state(troupe.storyteller, troupe.ada, State.DESTROYED, seen="in_play", reason="The sun")
    heir = troupe.game.character("Heir")
    settle_due()
    assert troupe.tokens(heir) == 2


def test_tokens_that_were_reversed_are_not_dealt_again(troupe):
    cy = troupe.game.character("Cy", player=troupe.game.member("third"))
    settle_due()
    troupe.reverse()
    settle_due()
    assert troupe.tokens(cy) == 0


def test_a_storyteller_adjusts_tokens_but_not_below_nothing(troupe):
    client, url = troupe.game.client(troupe.storyteller), troupe.game.url
    page = fill(client, url("adjust_tokens", troupe.ada.pk), way="take", count=3, reason="Late")
    assert "That takes 3 karma tokens; Ada's player has 2 tokens." in words(page)
    fill(client, url("adjust_tokens", troupe.ada.pk), way="take", count=2, reason="Late")
    assert troupe.tokens(troupe.ada) == 0
    history = troupe.game.client(troupe.ada.player).get(url("history", troupe.ada.pk))
    assert "Adjusted karma tokens" in words(history)
    with pytest.raises(Refusal, match="Only a storyteller"):
        adjust_tokens(troupe.game.narrator, troupe.ada, 1, reason="Why not")


def test_a_chronicle_of_xp_has_chapters_and_says_how_to_have_tokens(game):
    troupe = Troupe(game)
    assert troupe.tokens(troupe.ada) == 0
    assert "Characters advance by" in words(game.client(game.storyteller).get(game.url("karma")))
    with pytest.raises(Refusal, match="XP alone"):
        nominate(troupe.ada.player, troupe.bea, "Splendid")
    house_rule(game, advancement="XP and karma")
    settle_due()
    assert troupe.tokens(troupe.ada) == 2


def test_reversing_a_beginning_takes_its_tokens_back(troupe):
    troupe.reverse()
    assert troupe.tokens(troupe.ada) == 0
    assert begin_chapter(troupe.storyteller).number == 1
    assert troupe.tokens(troupe.ada) == 2
    assert not troupe.game.differences()
