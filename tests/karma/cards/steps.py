from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.models import Member
from karma.cards.reading import useless
from karma.cards.rules.deck import DECK
from karma.cards.services import sell_card
from karma.chapters.models import Chapter
from karma.chapters.services import begin_chapter
from sheets.tokens.reading import tokens_held
from sheets.tokens.services import grant_tokens
from tests.support.game import Game
from tests.support.karma import with_lore

CARDS = {card.name: card for card in DECK.values()}


def house_rule(game, path, value):
    change_rule(game.storyteller, path, value, reason="Test")
    for role in ("storyteller", "narrator", "auditor", "player"):
        setattr(game, role, Member.objects.get(pk=getattr(game, role).pk))


def with_cards(book):
    """A chronicle that uses karma, with its first chapter in play."""
    game = Game(book, book=book, systems=["karma", "holdings", "hunting"])
    if book == "karmic":
        with_lore(game)
    else:
        house_rule(game, ("karma", "advancement"), "XP and karma")
    game.chapter = begin_chapter(game.storyteller, "Low Tide")
    return game


def wins(game, character, name, price=1):
    """With tokens found for the purpose, so that her stack ends as it began."""
    with open_entry(game.storyteller, "tokens.test", "Found tokens") as entry:
        grant_tokens(entry, character, price)
    with open_entry(game.storyteller, "auction.test", "Sold a card") as entry:
        return sell_card(entry, game.chapter, character, CARDS[name], price)


def flagged(game, character, name):
    chapter, card = Chapter.objects.get(pk=game.chapter.pk), CARDS[name]
    return useless(chapter, [character], [card])[character.pk].get(card.key, "")


def tokens(member):
    return tokens_held([member.pk]).get(member.pk, 0)


def undo(game, entry=None):
    reverse(game.storyteller, entry or game.last_entry(), reason="A mistake")
