"""Short ways to hold a sphere, file in it and read what came of it."""

from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from chronicle.periods.reading import current
from salon.actions import display, filing
from salon.actions.models import Bank, Report
from salon.actions.rules import Verb
from sheets.models import Trait
from tests.support.periods import opened, released


def holder(game, name, *, played=True, acknowledged=True, revealed=True, **levels):
    """With a player of her own, unless she is the storytellers'."""
    traits = {("influence", sphere): level for sphere, level in levels.items()}
    if game.storyteller.chronicle.book.seats.within_attributes:
        traits["physical", "Quick"] = sum(levels.values())
    player = game.member(name.lower()) if played is True else played or None
    return game.character(
        name, player=player, traits=traits, acknowledged=acknowledged, revealed=revealed
    )


def files(game, her, sphere, verb, points, target=None, *, clue=None, words="", **options):
    plan = filing.Plan(sphere, Verb(verb), points, target, clue, words)
    period = options.pop("period", None) or current(game.chronicle) or opened(game)
    by = options.pop("by", None) or her.player or game.storyteller
    return filing.file(by, her, period, plan, **options)


def period_ends(game):
    return released(game, current(game.chronicle) or opened(game))


def has_banked(game, her, sphere, grown):
    with open_entry(game.storyteller, "influence.amend", "Carried over") as entry:
        bank = Bank.objects.filter(character=her, sphere=sphere).first()
        entry.set(bank or entry.create(Bank(character=her, sphere=sphere)), "grown", grown)


def level(her, sphere):
    """Paid, and earned above that."""
    row = Trait.objects.get(character=her, group="influence", name=sphere)
    return row.rating, row.earned


def banks(her, sphere):
    """Grown, and attacked."""
    found = Bank.objects.filter(character=her, sphere=sphere).values_list("grown", "attacked")
    return found.first() or (0, 0)


def report_of(her):
    return Report.objects.filter(character=her, stands=True).latest("pk")


def told(her, topic=None):
    """The sentences of her latest report."""
    lines = [line for line in report_of(her).lines if topic in (None, line["topic"])]
    ids = [line.get(key) for line in lines for key in ("who", "whom")]
    return [display.named(line, display.names_for(her.chronicle, her, ids)) for line in lines]


def house_rule(game, setting, value):
    game.storyteller.chronicle = game.chronicle
    change_rule(game.storyteller, ("influence", setting), value, reason="Agreed")
