import pytest

from chronicle.journal.reversal import reverse
from chronicle.models import Notice
from chronicle.refusal import Refusal
from karma.auction import services
from karma.auction.dealing import deal_table
from karma.auction.joins import waiting_for
from karma.auction.models import Move
from karma.auction.reading import unfinished
from karma.auction.rules.bidding import End, Pass, Stale
from karma.auction.rules.deals import COVERAGE, Deal
from karma.cards.rules.deck import DECK
from karma.cards.services import refund_card
from karma.chapters.services import close_chapter
from karma.tokens.services import nominate
from sheets.models import State
from sheets.states.services import set_state
from tests.support.auctions import CARDS, Room
from tests.support.game import Game, fresh


@pytest.fixture
def room(karmic_game):
    yield Room(karmic_game).deal()
    assert not karmic_game.differences()


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.mark.parametrize("book", ["karmic", "table", "live"])
def test_a_sale_is_journalled_as_the_winners_act_in_every_rulebook(db, book):
    room = Room(Game(book=book)).deal()
    room.change_tokens(room.ada, 1)
    room.opens(room.ada, 1)
    room.raises(room.bea, 2)
    room.passes(room.ada)

    assert room.tokens == [3, 0, 2]
    assert [(each.character, each.card, each.price) for each in room.prizes] == [
        (room.bea, "the-sun", 2)
    ]
    assert room.game.last_entry().actor == room.bea.player
    assert room.table.turn == 2 and not room.game.differences()


def test_the_undealt_deck_is_stored_nowhere(room):
    room.end()
    auction = deal_table(room.teller, room.chapter, room.all, Deal(COVERAGE, 4))

    stored = str([auction.state, *Move.objects.filter(auction=auction).values()])
    assert sum(f"'{key}'" in stored for key in DECK) == 4


def test_a_player_sits_at_one_unfinished_table_and_has_one_seat(room):
    with pytest.raises(Refusal, match="is at table 1"):
        room.deal(seats=[room.bea])
    room.end()
    with pytest.raises(Refusal, match="has one seat"):
        room.deal(seats=[room.ada, room.game.character("Ada's ghoul")])


def test_nothing_is_dealt_by_a_narrator_or_in_a_closed_chapter_or_without_the_house_rule(game):
    room = Room(game)
    with pytest.raises(Refusal, match="Only a storyteller"):
        deal_table(game.narrator, room.chapter, room.all, Deal(COVERAGE, 4))
    close_chapter(room.teller, room.chapter)
    with pytest.raises(Refusal, match="before it is closed"):
        room.deal()
    room.rule("karma", "advancement", "XP")
    with pytest.raises(Refusal, match="XP alone"):
        room.deal()


def test_only_she_or_staff_take_her_turn_and_a_narrator_only_passes(room):
    with pytest.raises(Refusal, match="not your turn"):
        room.passes(room.bea)
    with pytest.raises(Refusal, match="Only a storyteller"):
        room.opens(room.game.narrator, 1)
    with pytest.raises(Refusal, match="Only a storyteller"):
        room.do(room.ada, End)
    room.opens(room.teller, 1)
    room.passes(room.game.narrator, room.teller)

    assert (room.prizes[0].character, room.game.last_entry().actor) == (room.ada, room.teller)
    assert Notice.objects.filter(member=room.ada.player, text__startswith="Staff bid").exists()


def test_where_staff_may_not_pass_a_storyteller_needs_a_reason(room):
    room.rule("auction", "staff_pass", False)
    for staff, reason in ((room.teller, ""), (room.game.narrator, "Late")):
        with pytest.raises(services.HouseRuled):
            room.passes(staff, overrule=reason)
    room.passes(room.teller, overrule="She said so aloud")

    assert room.table.turn == 1


def test_undo_takes_back_a_sale_and_leaves_old_taps_stale(room):
    room.opens(room.ada, 1)
    room.passes(room.bea)
    old = Pass(stamp=room.table.stamp)
    room.passes(room.cy)
    room.undo()

    assert (room.tokens, room.prizes) == ([2, 2, 2], [])
    assert (room.table.lot, room.table.turn) == (CARDS[0], 2)
    with pytest.raises(Stale):
        services.act(room.cy.player, room.auction, old)


def test_undo_goes_back_as_far_as_the_deal_and_reopens_an_ended_table(room):
    room.end()
    assert not unfinished(room.chapter)
    room.undo()
    assert unfinished(room.chapter)
    with pytest.raises(Refusal, match="deal cannot be undone"):
        room.undo()


def test_a_sale_is_not_undone_once_its_card_has_been_dealt_with(room):
    room.sell()
    refund_card(room.teller, room.prizes[0], reason="No use to her")

    with pytest.raises(Refusal, match="Nothing was undone"):
        room.undo()
    assert len(room.table.sales) == 1


def test_a_sale_reversed_from_the_audit_puts_the_card_back_on_the_table(room, committed):
    sale = room.sell()
    with committed():
        reverse(room.teller, sale, reason="A slip")

    assert (room.table.unsold, room.table.seats[0].tokens) == (list(CARDS), 2)
    room.undo()
    assert (room.tokens, room.table.turn) == ([2, 2, 2], 2)


def test_a_finished_table_stops_showing_a_reversed_sale(room, committed):
    sale = room.sell()
    room.end()
    with committed():
        reverse(room.teller, sale, reason="A slip")

    assert room.table.over and not room.table.sales


def test_a_chapter_cannot_go_back_into_play_under_an_auction(karmic_game):
    room = Room(karmic_game)
    ended = karmic_game.last_entry()
    room.deal()
    with pytest.raises(Refusal, match="auction is under way"):
        reverse(room.teller, ended, reason="Too soon")


def test_a_table_that_is_carried_over_plays_on(room):
    close_chapter(room.teller, room.chapter, override=True, reason="Midnight")
    room.sell()

    assert room.tokens == [1, 2, 2]


def test_nothing_is_sold_for_tokens_that_she_has_spent_since_bidding(room):
    room.change_tokens(room.cy, 1)
    room.opens(room.ada, 2)
    room.change_tokens(room.ada, -1)

    with pytest.raises(Stale):
        room.passes(room.cy)
    services.follow(room.auction)
    assert (room.prizes, room.table.lot, room.tokens) == ([], "", [1, 2, 3])


def test_when_the_last_rival_leaves_play_the_card_is_sold_in_an_entry_of_its_own(room, committed):
    room.opens(room.ada, 1)
    room.passes(room.bea)
    with committed():
        set_state(room.teller, room.cy, State.RETIRED, seen=State.IN_PLAY, reason="Moved away")

    assert room.game.last_entry().action == "auction.sell"
    assert room.tokens == [1, 2, 2] and room.table.seats[2].out


def test_a_late_nomination_reaches_the_table_at_once(room, committed):
    with committed():
        nominate(room.bea.player, room.ada, "Held the door")

    assert room.table.legal_bids == range(1, 4)


def test_she_hears_of_the_deal_and_once_of_her_turn(room):
    room.opens(room.ada, 1)
    assert [each.what for each in waiting_for(fresh(room.bea.player))] == ["Your turn at table 1"]
    room.passes(room.game.narrator, room.cy)

    told = Notice.objects.filter(member=room.bea.player, url__contains="tables").order_by("pk")
    assert room.table.turn == 1
    assert [each.text for each in told] == [
        "Table 1 is dealt 3 cards. Take your seat.",
        "It is your turn at table 1.",
    ]
    room.end()
    assert not waiting_for(room.bea.player)
