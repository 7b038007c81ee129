"""Steps of the import flow, for tests that start from a cargo."""

from datetime import date
from decimal import Decimal

from desk.imports import jobs
from desk.imports.cargo import Cargo, Sheet, XpChange
from desk.imports.models import Import
from desk.imports.run import Finding
from desk.imports.taking import take
from sheets.models import Character

BRAWL, WILL = ("abilities", "Brawl"), ("willpower", "Willpower")


def xp(day, earned, unspent=None, reason="Came to the game"):
    unspent = earned if unspent is None else unspent
    return XpChange(day and date(2019, 3, day), Decimal(earned), Decimal(unspent), reason)


def sheet(name="Mara Voss", *, traits=None, totals=(None, None), **rest):
    earned, unspent = (None if each is None else Decimal(each) for each in totals)
    rest.setdefault("details", {"clan": "Brujah", "generation": 11})
    traits = {BRAWL: 2, WILL: 3, **(traits or {})}
    return Sheet(name, traits=traits, xp_earned=earned, xp_unspent=unspent, **rest)


def bring(game, *sheets, ticked=(), rehearse=False, by=None, **rest):
    actor = by or game.storyteller
    source = jobs.start(actor, "ours.gex", ticked=list(ticked))
    take(actor, source, Cargo("A test file", sheets=sheets, **rest), rehearse=rehearse)
    assert game.differences() == []
    return source if rehearse else Import.objects.get(pk=source.pk)


def found(source, outcome):
    return [each for each in map(Finding._make, source.findings) if each.outcome == outcome]


def her(name="Mara Voss"):
    return Character.objects.get(name=name)
