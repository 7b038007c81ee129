"""Rolls, sins and frenzies for the demo, and a diablerie left half done."""

from contextlib import suppress
from random import Random

from chronicle.dice.throws import Sign, Throw
from chronicle.refusal import Refusal
from desk.demo.past import Troupe, fair_dice
from sheets.beast import derangements, frenzy, sins, trials
from sheets.beast.models import Peril
from sheets.characters.services import Version, create_character, version_of
from sheets.diablerie import services as diablerie
from sheets.models import Character, State
from sheets.rolls.casting import Hand
from sheets.rolls.rules import Ask
from sheets.rolls.services import make_roll
from sheets.states.services import set_state

ROLLS = (
    ("Was she followed?", Ask("Perception", "Alertness")),
    ("Talking past the deputy", Ask("Manipulation", "Subterfuge", difficulty=7)),
    ("Holding the Sheriff's eye", Ask("Willpower", difficulty=8)),
)


def play(troupe: Troupe, rng: Random) -> None:
    ada, book = troupe.nth(0), troupe.chronicle().book
    player, thrown = troupe.voice(ada), book.beast.tests == "throws"
    for purpose, ask in ROLLS:
        with suppress(Refusal):
            hand = Hand(dice=fair_dice(rng))
            make_roll(player, ada, ask, hand, purpose=purpose)
    torch = frenzy.provoke(player, ada, Peril.FEAR, "A torch")
    wins = Hand(sign=Sign.PAPER, opponent=lambda: Sign.ROCK)
    holds = wins if thrown else Hand(dice=lambda n: rng.choices(range(6, 11), k=n))
    while torch.unsettled and ada.blood:
        torch = trials.make_test(player, torch, holds)
    sins.note_sin(player, ada, book.beast.sins.theft, "Took the cash box from the diner")
    if len(troupe.players) > 1:
        _a_temper_is_lost(troupe, troupe.nth(1))
    _an_elder_is_found(troupe, thrown)


def _a_temper_is_lost(troupe: Troupe, character: Character) -> None:
    with suppress(Refusal):
        narrator, sin = troupe.narrator, troupe.chronicle().book.beast.sins.chance_killing
        trials.give_in(narrator, frenzy.provoke(narrator, character, Peril.RAGE, "Taunts"))
        sins.note_sin(narrator, character, sin, "The night watchman got in her way")
        derangements.derange(
            troupe.storyteller, character, "Crimson Rage", temporary=True, reason="The watchman"
        )


def _an_elder_is_found(troupe: Troupe, thrown: bool) -> None:
    teller, hers = troupe.storyteller, version_of(troupe.nth(0)).traits
    # Copying her seats as well would overfill them.
    traits = {key: dots for key, dots in hers.items() if key[0] != "influence"}
    lurker = {"revealed": False, "predator_type": "Alleycat"}
    attacker, victim = (
        create_character(
            teller,
            Version({"name": name, "clan": clan, "generation": age, **lurker}, held),
            override=True,
            reason="For the vault under the assay office",
        )
        for name, clan, age, held in (
            ("Silas Crake", "Caitiff", 12, traits),
            ("The Assayer", "Gangrel", 8, {**traits, ("disciplines", "Protean"): 3}),
        )
    )
    set_state(teller, victim, State.TORPOR, seen=victim.state, reason="Asleep since 1893")
    rite = diablerie.begin(teller, attacker, victim, reason="Found her first")
    diablerie.drain(teller, rite, victim.blood)
    if thrown:
        diablerie.contest(teller, rite, Hand(real_throw=Throw.LOSS))
