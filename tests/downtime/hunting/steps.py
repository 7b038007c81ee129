from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from downtime.hunting.reading import country_for
from downtime.hunting.rules import plan_hunt
from downtime.hunting.services import Choice, hunt
from downtime.models import Folio
from sheets.vitals.services import change_pool
from tests.support.game import fresh

ONE, NONE, BOTCHED = [10, 2], [2, 2], [1, 2]
MANNER = {"Manipulation": 3, "Subterfuge": 2}


def hunter(game, name="Ada", *, blood=2, kind="Cleaver", traits=MANNER, **details):
    her = game.character(name, predator_type=kind, traits=traits, **details)
    return change_pool(game.storyteller, her, "blood", blood - her.blood)


def go(game, her, faces=ONE, fief=None, **choice):
    """A hunt by her player, with scripted dice. Any number of faces will do."""
    member = her.player or game.storyteller
    return hunt(member, her, Choice(fief and fief.pk, **choice), dice=lambda count: faces)


def planned(game, her, fief=None):
    chronicle, her = game.chronicle, fresh(her)
    country = country_for(chronicle, [her])
    return plan_hunt(chronicle.book, country.hunter(her), country.ground(her.pk, fief and fief.pk))


def house_rule(game, setting, value):
    game.storyteller.chronicle = game.chronicle
    change_rule(game.storyteller, ("hunting", setting), value, reason="Agreed")


def registered_to(game, fief, holder):
    with open_entry(game.storyteller, "ground.grant", "Granted ground") as entry:
        entry.create(Folio(fief=fief, holder=holder, opened=True))
