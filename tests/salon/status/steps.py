from contextlib import contextmanager

from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.models import Notice
from salon.offices.models import Term
from salon.status import petitions, powers, reading, rules, rulings, services
from salon.status.models import Hold, Honour
from salon.status.recording import Right
from salon.status.rulings import Ruling
from sheets.models import Character, Trait
from tests.support.game import fresh

NAMES = ("Admired", "Adored", "Feared", "Just", "Praised", "Respected", "Trustworthy")
STATUS = ("status", "Status")


def kindred(game, name, status=0, **details):
    """Acknowledged, with that much Status on her sheet from the start."""
    if rules.is_named(game.chronicle.book):
        traits = {("status", each): 1 for each in NAMES[:status]}
    else:
        traits = {STATUS: status}
    details = {"acknowledged": True, "clan": "Toreador", **details}
    details.setdefault("claimed_clan", details["clan"])
    return game.character(name, traits=traits, **details)


def house_rule(game, **settings):
    for name, value in settings.items():
        change_rule(game.storyteller, ("status", name), value, reason="Agreed")
    game.storyteller.chronicle = game.chronicle


@contextmanager
def an_entry(game):
    with open_entry(game.storyteller, "test.status", "At court", reason="At court") as entry:
        yield entry


def seat(game, character, office, clan=""):
    names = game.chronicle.book.offices.titles[office].traits
    with an_entry(game) as entry:
        entry.create(
            Term(character=character, office=office, clan=clan, began=game.chronicle.night)
        )
        services.invest(entry, character, office, names, Right())


def grants(game, to, name="Exalted", clan="", **ruling):
    return rulings.grant(
        game.storyteller, to, Ruling("For service", **ruling), name=name, clan=clan
    )


def strips(game, character, token="", **ruling):
    return rulings.strip(game.storyteller, character, Ruling("For insolence", **ruling), token)


def uses(game, character, power, target, **terms):
    use = powers.use_of(power, target, reason="Before the court", **terms)
    return petitions.use_power(character.player or game.storyteller, character, use)


def undo(game, entry=None):
    return reverse(game.storyteller, entry or game.last_entry(), reason="A mistake")


def permanent(character, clan=""):
    return reading.permanent_of(fresh(character), clan)


def held(character):
    """Paid or not."""
    return sum(mark.trait_id is not None for mark in reading.marks_of(fresh(character)))


def temporary(character):
    return reading.temporary_of(fresh(character)).total


def notices(member):
    return list(Notice.objects.filter(member=member).order_by("pk").values_list("text", flat=True))


def agrees(game):
    """The sheets, the honours, the acts and the journal all tell one story."""
    pk = game.chronicle.pk
    honours = list(Honour.rows_of(pk).filter(state=Hold.HELD))
    for row in Trait.rows_of(pk).filter(group__in=(rules.SECT, rules.CLAN)):
        recorded = sum(each.trait_id == row.pk for each in honours)
        assert row.recorded == recorded <= row.rating + row.earned
    for character in Character.rows_of(pk):
        marks = reading.marks_of(character)
        rows = Trait.objects.filter(character=character, group__in=(rules.SECT, rules.CLAN))
        assert sum(mark.counts for mark in marks) == sum(row.rating for row in rows)
        assert sum(not mark.paid for mark in marks) == sum(row.earned for row in rows)
        assert sum(mark.acknowledges for mark in marks) == character.acknowledged
    assert game.differences() == []
    return True
