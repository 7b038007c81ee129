"""A court, seated through the real services."""

from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from salon.boons.recording import Debt, write_confirmed
from salon.boons.rules import Move
from salon.boons.services import make_move
from salon.offices import powers, terms
from salon.offices.models import Decree, Term
from salon.status.reading import standing_of
from sheets.endings import services as endings
from sheets.models import State
from tests.support.game import fresh


def kindred(game, name, *status, clan="Brujah", **details):
    """Acknowledged, with these traits, or with as many dots."""
    named = game.chronicle.book.group["status"].style == "named"
    traits = {("status", each): 1 for each in status}
    traits = traits if named else {("status", "Status"): len(status)}
    details = {"player": None, "acknowledged": True, "claimed_clan": clan, **details}
    return game.character(name, traits=traits, clan=clan, **details)


def seat(game, character, office, **terms_of):
    return terms.appoint(game.storyteller, character, office, reason="By acclaim", **terms_of)


def officer(game, office, *status, name=None, **details):
    """The term of a new character, played by `game.player` unless told otherwise."""
    details = {"player": game.player, **details}
    return seat(game, kindred(game, name or f"The {office}", *status, **details), office)


def voice(game, term):
    member = fresh(term.character).player or game.storyteller
    return fresh(member)


def uses(game, term, power, target=None, **choices):
    return powers.use(voice(game, term), term, power, target, **{"words": "For cause", **choices})


def traits(character):
    return sorted(name for name in standing_of(fresh(character)).traits if name != "Acknowledged")


def temporary(character):
    return standing_of(fresh(character)).temporary


def last_term():
    return Term.objects.latest("pk")


def last_decree():
    return Decree.objects.latest("pk")


def house_rule(game, path, value):
    change_rule(game.storyteller, tuple(path.split(".")), value, reason="Our way")
    game.storyteller = fresh(game.storyteller)


def undo(game, entry=None):
    return reverse(game.storyteller, entry or game.last_entry(), reason="A slip")


def broken_boon(game, debtor, *, registered=True):
    creditor = kindred(game, f"{debtor}'s creditor")
    debt = Debt(debtor, creditor, "major", "Hid a body", registered)
    with open_entry(game.storyteller, "boon.record", "Boons were recorded") as entry:
        (boon,) = write_confirmed(entry, [debt])
    make_move(game.storyteller, boon, Move.CALL, words="Stand with me")
    return make_move(game.storyteller, boon, Move.BREAK, words="She did not")


def destroy(game, character, *, announce):
    plan = endings.Plan(State.DESTROYED, announce=announce)
    seal = endings.preview(game.storyteller, character, plan).seal
    endings.end(game.storyteller, character, plan, seal=seal, reason="The sun")
