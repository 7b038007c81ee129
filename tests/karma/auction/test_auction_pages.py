import re

import pytest

from chronicle.models import Member
from karma.auction import boards
from karma.auction.boards import ONLOOKER, SCREEN, Board
from karma.auction.models import Auction
from karma.auction.reading import table_of
from karma.cards.rules.deck import DECK
from karma.cards.services import apply_card
from karma.chapters.services import begin_chapter
from tests.support.auctions import Room
from tests.support.filling import fill, words
from tests.support.game import fresh, post


def pushed(room):
    return Board(fresh(room.auction)).everyone().parts


def readers(room, text):
    return {audience for audience, html in pushed(room).items() if text in html}


def staff(game, *roles):
    return {f"staff{getattr(game, role).pk}" for role in roles}


@pytest.mark.parametrize(
    ("details", "alias"),
    [({"revealed": False}, "Seat 1"), ({"known_as": "The Widow"}, "The Widow")],
)
def test_her_true_name_reaches_only_her_and_staff_who_oversee_her(karmic_game, details, alias):
    room = Room(karmic_game, **details).deal()
    Member.objects.filter(pk=karmic_game.narrator.pk).update(shut_characters=[room.ada.pk])
    room.sell()

    hers = f"player{room.ada.player_id}"
    assert readers(room, "Ada") == {hers} | staff(karmic_game, "storyteller", "auditor")
    assert readers(room, f"{alias} wins The Sun") >= {SCREEN, ONLOOKER}
    listing = karmic_game.client(room.bea.player).get(karmic_game.url("auctions", room.chapter.pk))
    assert f"{alias}, Bea, Cy" in words(listing) and "Ada" not in listing.text


def test_a_flag_is_for_her_and_for_a_storyteller_who_may_bid_for_her(karmic_game, monkeypatch):
    room = Room(karmic_game).deal()
    monkeypatch.setattr(boards, "useless", lambda *_: {room.ada.pk: {"the-sun": "Too bright."}})
    hers = {f"player{room.ada.player_id}"}

    assert readers(room, "Too bright.") == hers | staff(karmic_game, "storyteller")
    room.passes(room.ada)
    assert readers(room, "Too bright.") == hers


def test_only_legal_bids_are_offered_and_only_to_her(karmic_game):
    room = Room(karmic_game).deal()
    room.change_tokens(room.bea, 2)
    room.opens(room.ada, 2)

    offered = {who: re.findall(r'"amount" value="(\d+)"', h) for who, h in pushed(room).items()}
    may_bid = {f"player{room.bea.player_id}"} | staff(karmic_game, "storyteller")
    assert {who: bids for who, bids in offered.items() if bids} == {w: ["3", "4"] for w in may_bid}


def test_a_refused_tap_still_leaves_the_table_up_to_date(karmic_game):
    room = Room(karmic_game).deal()
    room.change_tokens(room.ada, -2)
    client, url = karmic_game.client(room.ada.player), karmic_game.url("auction", room.auction.pk)
    reply = post(client, url, {"do": "Pass", "stamp": 0}, headers={"X-Live": "1"}).json()

    assert "moved on" in reply["refusal"] and "has no tokens and is skipped" in reply["html"]
    assert room.table.turn == 1


def test_a_won_card_leads_back_to_her_table_until_the_bidding_is_over(karmic_game):
    room = Room(karmic_game).deal(["the-star", "the-sun"])
    room.sell("the-star")
    client, url = karmic_game.client(room.ada.player), karmic_game.url("prize", room.prizes[0].pk)
    back = f'href="{karmic_game.url("auction", room.auction.pk)}">Back to table 1'

    choosing = client.get(url)
    assert back in choosing.text and "Logic Mental" in words(choosing)
    apply_card(room.ada.player, room.prizes[0], ["Logic"])
    assert back in client.get(url).text
    room.end()
    assert back not in client.get(url).text


def test_a_large_game_is_offered_an_even_split_in_the_order_that_staff_set(karmic_game):
    di = karmic_game.character("Di", player=karmic_game.member("zed"))
    room = Room(karmic_game)
    room.rule("auction", "seats", 3)
    client, url = karmic_game.client(room.teller), karmic_game.url("auctions", room.chapter.pk)
    assert "2 tables of 2" in words(client.get(url))
    fill(client, url, way="majors", **{f"seat-{room.ada.player_id}": 9})

    tables = [table_of(each) for each in Auction.objects.order_by("number")]
    assert [[seat.character for seat in each.seats] for each in tables] == [
        [room.bea.pk, room.ada.pk],
        [room.cy.pk, di.pk],
    ]
    assert [[DECK[key].is_major for key in each.cards] for each in tables] == [[True, True]] * 2


def test_if_one_table_cannot_be_dealt_none_is(karmic_game):
    room = Room(karmic_game)
    room.rule("auction", "seats", 2)
    room.change_tokens(room.cy, -2)
    page = fill(karmic_game.client(room.teller), karmic_game.url("auctions", room.chapter.pk))

    assert "Nobody at table 2 has a token" in words(page) and not Auction.objects.exists()


def test_without_tokens_the_page_points_to_the_house_rule(game):
    chapter = begin_chapter(game.storyteller)
    page = game.client(game.storyteller).get(game.url("auctions", chapter.pk))

    assert game.url("rules_chapter", "karma") in page.text and "Shuffle" not in page.text


def test_the_karma_page_ticks_off_the_bidding_once_it_is_over(karmic_game):
    room, ticked = Room(karmic_game).deal(), 'class="done"><div><b>Bid for cards'
    client, hub = karmic_game.client(room.teller), karmic_game.url("karma")
    assert ticked not in client.get(hub).text
    room.end()
    assert ticked in client.get(hub).text


def test_a_card_that_lacks_only_her_word_is_not_called_useless(karmic_game):
    room = Room(karmic_game).deal(["eight-of-swords"])
    hers = f"player{room.ada.player_id}"
    assert hers in readers(room, "It needs only her word")
    assert not readers(room, "No legal choice now") | readers(room, "no-use")
    room.opens(room.ada, 1, "eight-of-swords")
    assert not readers(room, "No legal choice now") | readers(room, "no-use")


def test_a_card_that_she_cannot_use_is_marked(karmic_game):
    room = Room(karmic_game).deal(["the-sun"])
    assert f"player{room.ada.player_id}" in readers(room, "No legal choice now")
    assert f"player{room.ada.player_id}" in readers(room, "no-use-mark")
