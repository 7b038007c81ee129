"""Ada, Bea and Cy, each with a player of her own, and a Harpy."""

from chronicle.journal.writing import open_entry
from chronicle.models import Notice
from salon.boons.joins import waiting_for
from salon.boons.recording import Debt
from salon.boons.rules import Move
from salon.boons.services import make_move, record
from salon.offices.models import Term
from sheets.endings import services as endings
from sheets.models import State
from tests.support.filling import words
from tests.support.game import fresh


class Court:
    def __init__(self, game):
        self.game, self.teller = game, game.storyteller
        self.ada = game.character("Ada")
        self.bea, self.cy = self.played("Bea"), self.played("Cy")

    def played(self, name, **details):
        return self.game.character(name, player=self.game.member(name.lower()), **details)

    def voice(self, character):
        return character.player or self.teller

    def harpy(self, character=None):
        character = character or self.played("Hester")
        with open_entry(self.teller, "test", "Named a Harpy") as entry:
            entry.create(Term(character=character, office="Harpy", began=entry.chronicle.night))
        return character

    def owes(self, debtor, creditor, rank="major", terms="A night's shelter", *, registered=True):
        boon = record(self.voice(debtor), Debt(debtor, creditor, rank, terms, registered))
        return self.does(creditor, boon, Move.CONFIRM) if boon.awaits else boon

    def does(self, character, boon, move, **more):
        make_move(self.voice(character), boon, move, **{"words": "For cause", **more})
        return fresh(boon)

    def broken(self, debtor, creditor, rank="major", **terms):
        boon = self.does(creditor, self.owes(debtor, creditor, rank, **terms), Move.CALL)
        return self.does(creditor, boon, Move.BREAK)

    def end(self, character, *, announce):
        plan = endings.Plan(State.DESTROYED, announce=announce)
        seal = endings.preview(self.teller, character, plan).seal
        endings.end(self.teller, character, plan, seal=seal, reason="The fire")

    def get(self, character, name, *args, **query):
        return self.game.client(self.voice(character)).get(self.game.url(name, *args), query)

    def reads(self, character, name, *args, **query):
        page = self.get(character, name, *args, **query)
        assert page.status_code == 200
        return words(page)


def told(member):
    return list(Notice.objects.filter(member=member).order_by("pk").values_list("text", flat=True))


def waits(member):
    return [each.what for each in waiting_for(member)]
