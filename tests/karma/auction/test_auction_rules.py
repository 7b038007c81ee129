import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronicle.figures import Part
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from karma.auction.rules.bidding import End, Open, Pass, Raise, Recount, Stale, begin, step
from karma.auction.rules.deals import (
    AWARDS,
    COMMENSURATE,
    COVERAGE,
    Deal,
    dealt,
    even_split,
    likely_worth,
    tables_needed,
    usual_deal,
    worth,
)
from karma.auction.rules.state import Seat, Table
from karma.auction.rules.telling import step_told
from karma.cards.rules.deck import DECK, MAJORS, MINORS

A, B, C = range(3)
SUN, MOON = "the-sun", "the-moon"
RUN = [MINORS[0], MAJORS[0], MINORS[1], MINORS[2], MAJORS[1], MINORS[3], MAJORS[2]]


class Play:
    def __init__(self, *tokens, cards=(SUN, MOON), **rules):
        seats = [Seat(player=n, character=n, tokens=held) for n, held in enumerate(tokens)]
        self.table, self.events = begin(Table(seats=seats, cards=list(cards), **rules))

    def __call__(self, kind, **fields):
        self.table, self.events = step(self.table, kind(stamp=self.table.stamp, **fields))
        return self

    def recount(self, place, **now):
        seats = list(self.table.seats)
        seats[place] = seats[place].model_copy(update=now)
        self.table, self.events = step(self.table, Recount(seats=seats))

    @property
    def tokens(self):
        return [seat.tokens for seat in self.table.seats]

    @property
    def said(self):
        return step_told(self.events, "ABCDEFGH")


def test_minimum_awards_of_two_stops_at_the_second_major():
    assert dealt(Deal(AWARDS, 2), RUN) == RUN[:5]


def test_commensurate_achievement_deals_from_one_half_of_the_deck():
    assert dealt(Deal(COMMENSURATE, 2, major=True), RUN) == [MAJORS[0], MAJORS[1]]
    assert dealt(Deal(COMMENSURATE, 3), RUN) == list(MINORS[:3])


def test_minimum_coverage_is_usually_one_more_card_than_there_are_players():
    assert dealt(usual_deal(rulebook("karmic").auction, COVERAGE, 3), RUN) == RUN[:4]


@pytest.mark.parametrize(
    "deal",
    [Deal(AWARDS, 23), Deal(COMMENSURATE, 23, True), Deal(COMMENSURATE, 57), Deal(COVERAGE, 0)],
)
def test_a_deal_that_the_deck_cannot_give_is_refused(deal):
    with pytest.raises(Refusal, match="is from 1 to"):
        dealt(deal, list(DECK.values()))


def test_a_major_is_worth_four_minors():
    assert worth(RUN[:5], 4) == [Part("2 Majors at 4", 8), Part("3 Minors at 1", 3)]
    assert likely_worth(Deal(COVERAGE, 78), 4) == 56 + 22 * 4


def test_a_large_game_splits_evenly():
    assert even_split(14, tables_needed(14, 6)) == [5, 5, 4]


def test_the_high_bidder_pays_and_the_player_on_her_left_opens_next():
    play = Play(4, 4, 4)(Open, card=SUN, amount=1)(Raise, amount=2)(Pass)(Pass)

    assert play.tokens == [4, 2, 4]
    assert (play.table.turn, play.table.lot, play.table.unsold) == (C, "", [MOON])
    assert play.said == ["A passes.", "B wins The Sun for 2 tokens."]


@pytest.mark.parametrize(("amount", "why"), [(0, "at least 1"), (5, "which is 4 tokens")])
def test_she_cannot_bid_nothing_or_more_than_she_has(amount, why):
    with pytest.raises(Refusal, match=why):
        Play(4, 4)(Open, card=SUN, amount=amount)


def test_a_raise_must_beat_the_high_bid_and_a_card_must_be_on_the_table():
    with pytest.raises(Refusal, match="at least 3"):
        Play(4, 4)(Open, card=SUN, amount=2)(Raise, amount=2)
    with pytest.raises(Refusal, match="on the table"):
        Play(4, 4)(Open, card="death", amount=1)


@pytest.mark.parametrize(("final", "after"), [(False, B), (True, C)])
def test_a_pass_holds_until_someone_raises_unless_passes_are_final(final, after):
    play = Play(9, 9, 9, pass_is_final=final)(Open, card=SUN, amount=1)(Pass)

    assert play(Raise, amount=2)(Raise, amount=3).table.turn == after


def test_one_who_cannot_afford_to_act_is_skipped_and_it_is_said_once():
    play = Play(5, 1, 5)(Open, card=SUN, amount=1)

    assert (play.table.turn, play.said[1]) == (C, "B has 1 token and is skipped.")
    assert play(Raise, amount=2)(Raise, amount=3).said == ["A raises to 3."]


def test_it_ends_when_cards_run_out_or_tokens_do_or_nobody_opens():
    assert Play(3, cards=[SUN])(Open, card=SUN, amount=1).table.ending == "sold out"
    assert Play(2, 0)(Open, card=SUN, amount=2).table.ending == "no tokens"
    assert Play(2, 2)(Pass)(Pass).table.ending == "declined"


def test_declining_to_open_does_not_keep_her_from_bidding_even_where_passes_are_final():
    assert Play(3, 3, pass_is_final=True)(Pass)(Open, card=SUN, amount=1).table.turn == A


@pytest.mark.parametrize("others, who", [(2, "B and C"), (4, "4 players")])
def test_those_whom_one_bid_skips_share_a_line(others, who):
    assert Play(5, *[3] * others)(Open, card=SUN, amount=4).said == [
        "A opens The Sun at 4.",
        f"{who} have too few tokens and are skipped.",
        "A wins The Sun for 4 tokens.",
    ]


def test_ending_early_sells_nothing():
    play = Play(3, 3)(Open, card=SUN, amount=2)(End)

    assert (play.table.over, play.table.sales, play.tokens) == (True, [], [3, 3])


def test_the_same_tap_twice_is_stale_the_second_time():
    table, tap = Play(3, 3, 3).table, Pass(stamp=0)
    with pytest.raises(Stale):
        step(step(table, tap)[0], tap)


def test_a_high_bid_that_she_can_no_longer_pay_sends_the_card_back_to_its_opener():
    play = Play(4, 4, 4)(Open, card=SUN, amount=1)(Raise, amount=3)
    play.recount(B, tokens=2)

    assert (play.table.lot, play.table.turn, play.table.sales) == ("", A, [])


def test_a_late_token_lets_a_skipped_player_back_in_without_staling_anyones_tap():
    play = Play(4, 1, 4)(Open, card=SUN, amount=1)
    stamp = play.table.stamp
    play.recount(B, tokens=2)

    assert play.table.stamp == stamp
    assert play(Pass).table.turn == B


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(
    stacks=st.lists(st.integers(0, 7), min_size=1, max_size=6),
    count=st.integers(1, 8),
    final=st.booleans(),
    upsets=st.integers(0, 3),
    rng=st.randoms(use_true_random=True),
)
def test_any_auction_ends_conserves_tokens_and_sells_each_card_once_for_at_least_one(
    stacks, count, final, upsets, rng
):
    cards = rng.sample(sorted(DECK), count)
    play, given_to = Play(*stacks, cards=cards, pass_is_final=final), list(stacks)
    # A lot has at most 7 bids and the chance to open, each with a round of passes.
    for _ in range((count + upsets + 1) * 9 * len(stacks)):
        table = play.table
        if table.over:
            break
        if upsets and rng.random() < 0.2:
            upsets, place, now = upsets - 1, rng.randrange(len(stacks)), rng.randint(0, 7)
            given_to[place] += now - play.tokens[place]
            play.recount(place, tokens=now, out=rng.random() < 0.2)
        elif rng.random() < 0.35:
            play(Pass)
        else:
            kind, card = (Raise, {}) if table.lot else (Open, {"card": rng.choice(table.unsold)})
            for illegal in (table.least - 1, play.tokens[table.turn] + 1):
                with pytest.raises(Refusal):
                    play(kind, amount=illegal, **card)
            play(kind, amount=rng.choice(table.legal_bids[:3]), **card)
        assert min(play.tokens) >= 0 and all(play.said)

    sales = play.table.sales
    paid = [sum(sale.amount for sale in sales if sale.seat == n) for n in range(len(stacks))]
    assert play.table.over
    assert [held + spent for held, spent in zip(play.tokens, paid, strict=True)] == given_to
    assert sorted([sale.card for sale in sales] + play.table.unsold) == sorted(cards)
    assert all(sale.amount >= 1 for sale in sales)
