"""Ada, Bea and Cy at one table, through the real services."""

from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from karma.auction import services
from karma.auction.dealing import deal_table
from karma.auction.reading import table_of
from karma.auction.rules.bidding import End, Open, Pass, Raise
from karma.auction.rules.deals import COVERAGE, Deal
from karma.cards.models import Prize
from karma.cards.rules.deck import DECK
from karma.chapters.services import begin_chapter, end_chapter
from sheets.tokens.reading import tokens_held
from sheets.tokens.services import grant_tokens, spend_tokens
from tests.support.game import fresh

CARDS = ("the-sun", "two-of-swords", "ace-of-cups")


class Room:
    """Each has the chapter's two tokens. `details` are Ada's."""

    def __init__(self, game, **details):
        self.game, self.teller = game, game.storyteller
        if not game.chronicle.book.karma.uses_tokens:
            self.rule("karma", "advancement", "XP and karma")
        self.ada = game.character("Ada", **details)
        self.bea = game.character("Bea", player=game.member("second"))
        self.cy = game.character("Cy", player=game.member("third"))
        self.all = [self.ada, self.bea, self.cy]
        self.chapter = begin_chapter(self.teller, "Low Water")
        end_chapter(self.teller, self.chapter)

    def rule(self, chapter, name, value):
        change_rule(self.teller, (chapter, name), value, reason="Agreed")

    def deal(self, cards=CARDS, seats=None):
        self.auction = deal_table(
            self.teller,
            self.chapter,
            seats or self.all,
            Deal(COVERAGE, len(cards)),
            deck=lambda: [DECK[key] for key in cards],
        )
        return self

    @property
    def table(self):
        return table_of(fresh(self.auction))

    @property
    def tokens(self):
        held = tokens_held([her.player_id for her in self.all])
        return [held.get(her.player_id, 0) for her in self.all]

    @property
    def prizes(self):
        return list(Prize.objects.filter(chapter=self.chapter).exclude(stage="").order_by("pk"))

    def do(self, who, kind, **fields):
        member = getattr(who, "player", who)
        return services.act(member, self.auction, kind(stamp=self.table.stamp, **fields))

    def opens(self, who, amount, card=CARDS[0]):
        return self.do(who, Open, card=card, amount=amount)

    def raises(self, who, amount):
        return self.do(who, Raise, amount=amount)

    def passes(self, *each, **fields):
        for who in each:
            self.do(who, Pass, **fields)

    def end(self):
        return self.do(self.teller, End)

    def undo(self):
        services.undo(self.teller, self.auction, stamp=self.table.stamp)

    def sell(self, card=CARDS[0]):
        """To Ada, for 1."""
        self.opens(self.ada, 1, card)
        self.passes(self.bea, self.cy)
        return self.game.last_entry()

    def change_tokens(self, her, by):
        with open_entry(self.teller, "test.tokens", "Tokens") as entry:
            if by > 0:
                grant_tokens(entry, her, by)
            else:
                spend_tokens(entry, her, -by, "A holding")
