"""Damage from a challenge, and answering it with Fortitude."""

from typing import Literal

from chronicle.figures import counted, listed
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.challenges import Deed
from chronicle.rulebooks.schema import Rulebook
from combat.live.rules.opening import open_test
from combat.live.rules.powers import Live, knows, rules_of
from combat.live.rules.state import Blow, Challenge, LiveScene
from combat.live.rules.traits import called, take_one
from combat.tracker.rules.health import hurt, mend
from combat.tracker.rules.play import Command, Stale, Word
from combat.tracker.rules.state import Fighter
from sheets.characters.rules import WILLPOWER

SOAKS = {"resilience": ("aggravated",), "resistance": ("lethal", "bashing")}


def dealt(book: Rulebook, her: Fighter, deed: Deed) -> tuple[str, int]:
    """The kind and levels of her blow, before anything of the defender's."""
    if deed.harm == "none":
        return "", 0
    kind: str = deed.harm
    if deed.fists and kind == "bashing" and knows(book, her, "prowess"):
        kind = "lethal"
    return kind, deed.levels + (deed.category == "physical" and knows(book, her, "puissance"))


def in_words(blow: Blow) -> str:
    return listed([f"{n} {kind}" for kind, n in blow.levels.items() if n])


def soaks_open(book: Rulebook, her: Fighter, blow: Blow) -> list[str]:
    return [
        power
        for power, kinds in SOAKS.items()
        if knows(book, her, power) and power not in blow.tried and any(map(blow.levels.get, kinds))
    ]


def strike(play: Live, them: Fighter, kind: str, levels: int) -> None:
    if not (kind and levels):
        return
    if them.id in play.scene.shielded:
        play.say("Aegis turns the blow from {}.", them, among=[them])
        return
    if kind == "bashing" and them.body.vampire:
        levels = max(levels // 2, 1)
    play.scene.blows.append(Blow(id=play.fresh(), fighter=them.id, levels={kind: levels}))
    _land_unless_answerable(play, play.scene.blows[-1])


def _land_unless_answerable(play: Live, blow: Blow) -> None:
    her = play.scene.fighter(blow.fighter)
    answerable = soaks_open(play.book, her, blow) or knows(play.book, her, "aegis")
    if not (answerable and any(blow.levels.values())):
        _land(play, blow)


def _land(play: Live, blow: Blow) -> None:
    her = play.scene.fighter(blow.fighter)
    play.scene.blows.remove(blow)
    for kind, levels in blow.levels.items():
        if levels:
            hurt(play, her, kind, levels)
    if play.scene.round:
        play.scene.taken.append(blow)


def soaked(play: Live, test: Challenge) -> None:
    blow = next(each for each in play.scene.blows if each.id == test.blow)
    her = play.scene.fighter(blow.fighter)
    if test.bouts[0].passed:
        kind = next(kind for kind in SOAKS[test.purpose] if blow.levels.get(kind))
        blow.levels[kind] -= 1
        if test.purpose == "resilience":
            blow.levels["lethal"] = blow.levels.get("lethal", 0) + 1
        play.say("That leaves {} {} damage.", her, in_words(blow) or "no", among=[her])
    _land_unless_answerable(play, blow)


class OnBlow(Command[LiveScene]):
    title = "Wounded in a fight"
    blow: Word

    def find(self, play: Live) -> tuple[Blow, Fighter]:
        blow = next((each for each in play.scene.blows if each.id == self.blow), None)
        if not blow or play.scene.challenges:
            raise Stale
        return blow, play.own(blow.fighter)


class Take(OnBlow):
    def apply(self, play: Live) -> None:
        _land(play, self.find(play)[0])


class Soak(OnBlow):
    title = "Tested Fortitude"
    power: Literal["resilience", "resistance"]
    stamina: bool = False

    def apply(self, play: Live) -> None:
        (blow, her), rules = self.find(play), rules_of(play.book)
        if self.power not in soaks_open(play.book, her, blow):
            raise Refusal(f"{self.power.title()} cannot be tried against this blow.")
        blow.tried.append(self.power)
        if self.stamina:
            left = her.body.unspent("physical")
            fitting = list(left) if her.is_extra else [n for n in rules.stamina_traits if n in left]
            if not fitting:
                raise Refusal(f"{play.name(her)} has no Trait of stamina left to spend.")
            name = called(take_one(her.body, "physical", fitting), "physical")
            play.say("{} spends {}, so that a tie will do.", her, name, among=[her])
        test = open_test(play, her, self.power, "physical", rules.fortitude_ability)
        test.blow, test.needs_a_win = blow.id, not self.stamina
        play.say("{} tries {}.", her, self.power.title(), among=[her])


class Aegis(OnBlow):
    title = "Paid for Aegis"
    pay: Literal["willpower", "physical"]

    def apply(self, play: Live) -> None:
        (_, her), scene = self.find(play), play.scene
        play.require(knows(play.book, her, "aegis"), f"{play.name(her)} does not have Aegis.")
        play.require(not her.body.down, f"{play.name(her)} is beyond calling on Aegis.")
        price = self._willpower(play, her) if self.pay == "willpower" else self._traits(play, her)
        play.say(
            "{} gives up {} for good, and Aegis voids the turn's damage.", her, price, among=[her]
        )
        for blow in (each for each in scene.taken if each.fighter == her.id):
            for kind, levels in blow.levels.items():
                mend(play, her, kind, levels)
        scene.blows = [each for each in scene.blows if each.fighter != her.id]
        scene.taken = [each for each in scene.taken if each.fighter != her.id]
        if scene.round:
            scene.shielded.append(her.id)

    def _willpower(self, play: Live, her: Fighter) -> str:
        body, price = her.body, rules_of(play.book).aegis_willpower
        if body.permanent_willpower < price:
            raise Refusal(f"Aegis takes {price} permanent Willpower, which she does not have.")
        body.traits[WILLPOWER[0]][WILLPOWER[1]] -= price
        body.willpower = min(body.willpower, body.permanent_willpower)
        return f"{price} Willpower"

    def _traits(self, play: Live, her: Fighter) -> str:
        body, price = her.body, rules_of(play.book).aegis_physical
        held, spent = body.traits.get("physical", {}), body.spent.get("physical", {})
        if sum(held.values()) < price:
            raise Refusal(f"Aegis takes {price} permanent Physical Traits, and she has fewer.")
        for _ in range(price):
            left = body.unspent("physical") or {name: n for name, n in held.items() if n}
            name = max(left, key=left.__getitem__)
            held[name] -= 1
            if name in spent:
                spent[name] = min(spent[name], held[name])
        return counted(price, "Physical Trait")
