from datetime import date
from decimal import Decimal

from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from salon.boons.recording import Debt, mark_punished, write
from salon.boons.rules import Move, Standing
from salon.status.recording import Right
from salon.status.services import strip
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp
from tests.support.game import fresh

DAY = date(2020, 1, 4)


def award(game, amount, *characters, **terms):
    terms = {"category": "Story", "earned_on": DAY, "reason": "The vigil"} | terms
    award_xp(game.storyteller, characters, Decimal(amount), **terms)
    return game.last_entry()


def edit(game, character, traits, *, paid=0, override=False, **details):
    seen = version_of(fresh(character))
    wanted = Version(seen.details | details, seen.traits | traits)
    terms = {"seen": seen, "xp_price": Decimal(paid), "override": override, "reason": "Agreed"}
    edit_character(game.storyteller, character, wanted, **terms)
    return game.last_entry()


def rule(game, *path, value):
    change_rule(game.storyteller, path, value, reason="Agreed")


def undo(game, entry):
    reverse(game.storyteller, entry, reason="A slip")
    return game.last_entry()


def look(game, **filters):
    return game.client(game.auditor).get(game.url("look"), filters)


def listed(game, why="", **filters):
    """The entries on the page, each with its sentences."""
    return {
        item.story.entry: [each.why for each in item.findings if why in ("", each.concern)]
        for item in look(game, why=why, **filters).context["items"]
    }


def at_court(member, service, *args, by=None, right="Prince", why="For her service", **terms):
    """One act on Status, as an entry of its own."""
    with open_entry(member, "status.act", "An act of the court", reason=why) as entry:
        service(entry, *args, Right(right, by, of_office=True), **terms)
    return entry.record


def punish(game, harpy, debtor, creditor):
    """She strips the debtor's newest Status over a broken boon, which is returned."""
    with open_entry(game.storyteller, "boon.write", "A broken boon") as entry:
        debts = [Debt(debtor, creditor, "major")]
        (boon,) = write(entry, debts, Standing("broken"), Move.WRITE, by=None)
    with open_entry(game.storyteller, "office.strip", "Stripped", reason="Her word") as entry:
        mark_punished(entry, boon, by=harpy)
        strip(entry, debtor, Right("Harpy", harpy, of_office=True))
    return boon
