"""Two auctions, dealt from stacked decks so that the demo is always the same."""

from random import Random

from desk.demo.sundown.cast import Company
from karma.auction.dealing import deal_table
from karma.auction.models import Auction
from karma.auction.reading import table_of
from karma.auction.rules.bidding import Open, Pass, Raise
from karma.auction.rules.deals import COVERAGE, usual_deal
from karma.auction.rules.state import Table
from karma.auction.services import act
from karma.cards.reading import prizes_for, record_of
from karma.cards.rules.choices import options
from karma.cards.rules.deck import DECK
from karma.cards.rules.effects import EFFECTS
from karma.cards.services import apply_card
from karma.chapters.reading import current_chapter

# Any sheet has a legal choice for each of the first deal's cards.
FIRST = "the-star ace-of-swords knight-of-cups ace-of-pentacles the-tower three-of-swords"
SECOND = "the-moon five-of-swords the-chariot queen-of-cups three-of-wands the-magician"


def first(company: Company, rng: Random) -> None:
    """The first chapter's auction, played out and applied."""
    auction = _deal(company, FIRST)
    table = table_of(auction)
    while not table.over:
        table = act(company.players[table.turn][0], auction, _choice(table))
    book, chapter = auction.chronicle.book, auction.chapter
    for player, _ in company.players:
        for prize in prizes_for(player, chapter):
            her = record_of(book, chapter, prize.character).winner
            offered = options(book, her, EFFECTS[prize.tarot][0])
            apply_card(player, prize, [rng.choice([c.name for c in offered if not c.obstacle])])


def second(company: Company, rng: Random) -> None:
    """The second chapter's, dealt and waiting for the first player."""
    _deal(company, SECOND)


def _deal(company: Company, deck: str) -> Auction:
    storyteller, seats = company.storyteller, [her for _, her in company.players]
    chapter = current_chapter(storyteller.chronicle_id)
    assert chapter
    deal = usual_deal(storyteller.chronicle.book.auction, COVERAGE, len(seats))
    return deal_table(
        storyteller, chapter, seats, deal, deck=lambda: [DECK[k] for k in deck.split()]
    )


def _choice(table: Table) -> Open | Raise | Pass:
    """Each wants one card and banks the rest. Only a Major is fought over."""
    if all(sale.seat != table.turn for sale in table.sales):
        if not table.lot:
            return Open(stamp=table.stamp, card=table.unsold[0], amount=1)
        if DECK[table.lot].is_major and table.least <= 2:
            return Raise(stamp=table.stamp, amount=table.least)
    return Pass(stamp=table.stamp)
