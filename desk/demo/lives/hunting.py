"""This week's hunts for the demo. The first player's is left for her to make."""

from contextlib import suppress
from random import Random

from chronicle.models import System
from chronicle.refusal import Refusal
from desk.demo.past import Troupe, fair_dice
from downtime.hunting import rules, services
from downtime.hunting.reading import country_for
from downtime.hunting.services import Choice
from downtime.hunting.weeks import wait
from sheets.models import Character
from sheets.vitals.services import change_pool

HUNTERS = 9
HUNGRY = 5
WORD = "A night nurse saw her face under the lamp, and has started taking the long way home."


def play(troupe: Troupe, rng: Random) -> None:
    chronicle = troupe.chronicle()
    if System.HUNTING not in chronicle.systems:
        return
    book = chronicle.book
    _leave_her_hungry(troupe, troupe.nth(0))
    hunters = [troupe.nth(n) for n in range(1, min(len(troupe.players), HUNTERS + 1))]
    fiefs = country_for(chronicle, []).fiefs.values()
    favourites = [fief.pk for fief in sorted(fiefs, key=lambda f: f.hunting_difficulty)[:5]]
    botches = []
    for place, character in enumerate(hunters):
        kind = character.predator_type or rng.choice(book.characters.predator_types)
        choice = Choice(rng.choice([*favourites, None]), type=kind)
        dice = _botch if place in (1, 4) else fair_dice(rng)
        with suppress(Refusal):
            if dice is _botch:
                _let_her_hunt(troupe, character)
            made = services.hunt(troupe.voice(character), character, choice, dice=dice)
            botches += [made] if made.complication else []
    if len(hunters) > 2:
        _poach(troupe, troupe.nth(3))
    if len(botches) > 1:
        services.close_complication(troupe.narrator, botches[0], WORD)
    for character in hunters:
        if rules.depends_on(book, character.predator_type) == "supply":
            with suppress(Refusal):
                why = "The clinic has started counting its stock."
                services.set_supply(troupe.storyteller, character, interrupted=True, reason=why)
            break


def _poach(troupe: Troupe, character: Character) -> None:
    grounds = country_for(troupe.chronicle(), [character]).grounds(character.pk)
    if not (forbidden := [each for each in grounds if each.poaching]):
        return
    easiest = min(forbidden, key=lambda each: each.difficulty)
    _leave_her_hungry(troupe, character)
    with suppress(Refusal):
        member = troupe.voice(character)
        services.hunt(member, character, Choice(easiest.fief_id), dice=_narrowly)


def _leave_her_hungry(troupe: Troupe, character: Character) -> None:
    with suppress(Refusal):
        if character.blood > HUNGRY:
            member = troupe.voice(character)
            change_pool(member, character, "blood", HUNGRY - character.blood)
        _let_her_hunt(troupe, character)


def _let_her_hunt(troupe: Troupe, character: Character) -> None:
    """Her standing orders may have used the week."""
    chronicle = troupe.chronicle()
    week = country_for(chronicle, [character]).weeks[character.pk]
    if wait(chronicle.book, week, chronicle.night):
        services.grant_hunt(troupe.storyteller, character, reason="The county fair is in town.")


def _botch(count: int) -> list[int]:
    return [1, *[2] * (count - 1)]


def _narrowly(count: int) -> list[int]:
    return [10, *(2 + die % 2 for die in range(count - 1))]
