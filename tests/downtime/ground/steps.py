from datetime import date

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.models import Notice
from downtime.ground import register, terms
from downtime.ground.reading import standings
from downtime.ground.services import note_hunts
from downtime.ground.terms import Price
from downtime.models import Fief
from tests.support.game import fresh

MINOR, CHORE = Price("boon", "minor"), Price("chore", words="sweep the yard")
APRIL = date(1994, 4, 1)


class Estate:
    """Bea holds Old Town on the register. Ada has Domain 3, and nobody holds the Flats."""

    def __init__(self, game):
        self.game, self.teller = game, game.storyteller
        self.site = game.town()[0]
        self.fief = self.site.fief
        with open_entry(self.teller, "town.fief", "Added a fief") as entry:
            card = {"district": self.fief.district, "nightly": 0, "hunting_difficulty": 6}
            self.flats = entry.create(Fief(name="Flats", **card))
        self.ada = game.character("Ada", traits={"Domain": 3})
        self.bea = game.character("Bea", player=game.member("bea"))
        self.grant(self.bea)

    def grant(self, holder, **options):
        return register.name_holder(self.teller, self.fief, holder, reason="By decree", **options)

    def let(self, price=MINOR, tenant=None):
        tenant = tenant or self.ada
        asked = terms.propose(tenant.player or self.teller, self.fief, tenant, price)
        terms.make_move(asked.holder.player or self.teller, asked, "agree")
        return fresh(asked)

    def standing(self, character=None, fief=None):
        her = fresh(character or self.ada)
        return standings(self.game.chronicle, [her]).at(her.pk, (fief or self.fief).pk)

    def hunt(self, *characters):
        with open_entry(self.teller, "hunt", "Hunted") as entry:
            note_hunts(entry, [(each, self.fief) for each in characters])

    def undo(self, entry=None):
        reverse(self.teller, entry or self.game.last_entry(), reason="A mistake")

    def page(self, member, name, *args, query=""):
        return self.game.client(member).get(self.game.url(name, *args) + query).text


def told(member, word=""):
    notices = Notice.objects.filter(member=member, text__icontains=word).order_by("pk")
    return list(notices.values_list("text", flat=True))
