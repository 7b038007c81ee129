from chronicle.journal.reversal import reverse
from sheets.items import buying, cards, catalogue
from sheets.items.models import Ware
from sheets.items.reading import items_of, price_of


class Shop:
    """A chronicle with the standard list."""

    def __init__(self, game):
        self.game = game
        catalogue.stock(game.storyteller)

    def __getitem__(self, name):
        return Ware.rows_of(self.game.storyteller.chronicle_id).exclude(listing="").get(name=name)

    def buy(self, character, name, way=""):
        ware, member = self[name], character.player or self.game.storyteller
        price = price_of(self.game.chronicle, ware)
        return buying.buy(member, character, ware, quoted=price, way=way, account="A friend")

    def approve(self, asked, **terms):
        return buying.approve(self.game.storyteller, asked, quoted=self[str(asked)].price, **terms)

    def change(self, name, /, **values):
        seen = catalogue.values_of(self[name])
        catalogue.change_ware(self.game.storyteller, self[name], values, seen=seen)


def give(game, character, name="A key", **card):
    return cards.issue(game.storyteller, character, name=name, reason="Found", **card)


def holds(character):
    return [item.name for item in items_of(character)]


def undo(game, entry=None):
    return reverse(game.storyteller, entry or game.last_entry(), reason="A slip")
