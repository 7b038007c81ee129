from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from karma.chapters.gains import note_gain
from karma.chapters.rules import Sort, Thing
from karma.chapters.services import begin_chapter, close_chapter, end_chapter
from karma.tokens.reading import tallies
from sheets.tokens.reading import tokens_held
from sheets.tokens.services import spend_tokens

CASH = Thing(Sort.RESOURCE, "Finance", 2, "Cash")
ENEMY = Thing(Sort.OBLIGATION, "Enemy", 2, "Zqhale")
BISHOP = Thing(Sort.STATUS, "Bishop", 1)


def house_rule(game, **values):
    for name, value in values.items():
        change_rule(game.storyteller, ("karma", name), value, reason="Agreed")


class Troupe:
    """Ada and Bea, each with a player, in the first chapter."""

    def __init__(self, game):
        self.game, self.storyteller = game, game.storyteller
        self.ada = game.character("Ada", acknowledged=True)
        self.bea = game.character("Bea", player=game.member("second"))
        self.chapter = begin_chapter(self.storyteller, "Low Water")

    def note(self, words="$100,000 and some jade statues", **how):
        return note_gain(self.ada.player, self.ada, words, **how)

    def end(self):
        end_chapter(self.storyteller, self.chapter)

    def close(self, **how):
        self.end()
        close_chapter(self.storyteller, self.chapter, **how)

    def next_chapter(self):
        self.close()
        self.chapter = begin_chapter(self.storyteller)

    def spend(self, character, count):
        with open_entry(character.player, "test.spend", "Spent tokens") as entry:
            spend_tokens(entry, character, count, "It costs that")

    def tokens(self, character):
        return tokens_held([character.player_id]).get(character.player_id, 0)

    def tally(self, character):
        return tallies(self.chapter, [character.player_id])[character.player_id]

    def reverse(self, entry=None):
        return reverse(self.storyteller, entry or self.game.last_entry(), reason="A slip")
