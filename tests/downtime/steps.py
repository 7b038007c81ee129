"""Short ways to bring a game to the point that a test is about."""

from dataclasses import replace

from chronicle.chronicles.services import change_settings, settings_of
from chronicle.figures import total
from chronicle.journal.reversal import reverse
from chronicle.models import Notice
from downtime.holdings.rules import Tier
from downtime.holdings.services import claim_tier
from downtime.rounds.reading import bank_of, next_round
from sheets.characters.reading import sheet_of
from sheets.states.services import set_state
from sheets.vitals.services import change_pool, take_wound
from tests.support.game import fresh

BOTCH = [1, 2, 3]


def bank(game, character, site, successes):
    """One round with this many successes. Returns its entry."""
    game.roll(character, site, [10] * successes)
    return game.last_entry()


def banked(character, site):
    found = bank_of(fresh(character), site)
    return found.successes if found else 0


def claim(game, character, site, tier=Tier.UNCONTESTED):
    claim_tier(character.player or game.storyteller, character, site, tier)
    return game.last_entry()


def hold(game, character, *sites):
    """Work and claim each site Uncontested, all in one night. Returns the claims' entries."""
    claims = []
    for site in sites:
        bank(game, character, site, 36)
        claims.append(claim(game, character, site))
    return claims


def next_roll(game, character, site):
    """The dice and difficulty of her next round."""
    character = fresh(character)
    own_bank = bank_of(character, site)
    plan = next_round(game.chronicle, character, sheet_of(character), site, own_bank)
    return total(plan.dice), total(plan.difficulty)


def mark(game, character, state):
    set_state(game.storyteller, character, state, seen=fresh(character).state, reason="Test")
    return game.last_entry()


def drain(game, character, to=0):
    change_pool(game.storyteller, character, "blood", to - fresh(character).blood)


def hurt(game, character, levels, kind="lethal"):
    for _ in range(levels):
        take_wound(game.storyteller, character, kind)


def undo(game, entry):
    return reverse(game.storyteller, entry, reason="A slip")


def configure(game, **changes):
    seen = settings_of(game.chronicle)
    change_settings(game.storyteller, replace(seen, **changes), seen=seen)
    return game.last_entry()


def told(member):
    return list(Notice.objects.filter(member=member).order_by("pk").values_list("text", flat=True))
