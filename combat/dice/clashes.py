"""The exchange in hand, as one viewer may see it and act in it."""

from dataclasses import dataclass, field

from chronicle.figures import counted
from combat.dice import offers
from combat.dice.rules import actions, damage
from combat.dice.rules.attacks import FIRED
from combat.dice.rules.defences import defences, manoeuvre_of
from combat.dice.rules.exchanges import may_roll, to_be_rolled
from combat.dice.rules.gear import rules_of
from combat.dice.rules.results import in_words
from combat.dice.rules.state import Exchange, Mark, Roll
from combat.dice.showing import Shown, Table, offer, shown, terms
from combat.fights.staging import Button, button


@dataclass
class Side:
    """One target's part in it."""

    id: str
    name: str
    state: str
    rolls: list[Shown]
    ladder: str = ""
    buttons: list[Button] = field(default_factory=list)
    boosts: list[Button] = field(default_factory=list)
    # For the narrator's amendments.
    mark: Mark | None = None


@dataclass
class Clash:
    id: str
    stage: str
    title: str
    call: str
    attack: Shown | None
    sides: list[Side]
    # For the narrator alone.
    stamp: str = ""
    secret: bool = False


def clash_of(sight: Table) -> Clash | None:
    if not (exchange := sight.scene.exchange):
        return None
    attacker = [exchange.attacker] if exchange.attacker else []
    marks = [
        mark
        for mark in exchange.marks
        if sight.viewer.follows([sight.scene.fighter(id) for id in (*attacker, mark.fighter)])
    ]
    if not marks:
        return None
    whom = sight.name(marks[0].fighter) if len(marks) == 1 else f"{len(marks)} at once"
    call = f"{sight.name(attacker[0])} attacks {whom}" if attacker else f"{whom} is caught"
    made = exchange.attack
    attack = shown(sight, exchange.id, made, secret=exchange.secret) if made else None
    sides = [_side(sight, exchange, mark) for mark in marks]
    clash = Clash(exchange.id, exchange.stage, exchange.title, call, attack, sides)
    if sight.viewer.runs:
        clash.stamp, clash.secret = exchange.stamp, exchange.secret
    return clash


def _side(sight: Table, exchange: Exchange, mark: Mark) -> Side:
    book, scene = sight.book, sight.scene
    dealt, soak, balance = mark.damage, mark.soak, mark.balance
    if exchange.stage == "damage" and not mark.rolled:
        dealt, soak, balance = to_be_rolled(book, scene, exchange, mark)
    made: list[Roll | None] = [mark.defence, dealt, soak, *balance]
    rolls = [
        shown(sight, f"{mark.id}-{n}", roll, secret=exchange.secret, private=roll is soak)
        for n, roll in enumerate(made)
        if roll and (roll is not soak or sight.knows(roll.fighter))
    ]
    side = Side(mark.id, sight.name(mark.fighter), _state(sight, exchange, mark), rolls)
    side.mark = mark if sight.viewer.runs else None
    if exchange.stage == "defence" and not mark.answered and sight.knows(mark.fighter):
        _offer_defences(sight, exchange, mark, side)
    elif exchange.stage == "damage" and not mark.rolled:
        _offer_the_roll(sight, exchange, mark, side)
    return side


def _state(sight: Table, exchange: Exchange, mark: Mark) -> str:
    name = sight.name(mark.fighter)
    if exchange.stage == "defence":
        return f"{name} has chosen." if mark.answered else f"{name} chooses a defence."
    if not mark.rolled:
        burning = exchange.burns and sight.knows(mark.fighter)
        return (
            f"A hit, of {counted(exchange.burns, 'level')} of fire or sun." if burning else "A hit."
        )
    # Until the narrator confirms it, she may still change it.
    if sight.viewer.runs or (sight.knows(mark.fighter) and not exchange.secret):
        return in_words(mark)
    return (
        "The narrator has the result." if exchange.secret else "A hit." if mark.hit else "A miss."
    )


def _offer_defences(sight: Table, exchange: Exchange, mark: Mark, side: Side) -> None:
    book, scene, her = sight.book, sight.scene, sight.scene.fighter(mark.fighter)
    side.ladder, side.boosts = offers.ladder(sight, her), offers.boosts(sight, her)
    ranged = manoeuvre_of(book, exchange).kind in (*FIRED, "fire")
    side.buttons = [
        offer(name, "Defend", plan, mark=mark.id, defence=name)
        for name, plan in defences(book, scene, exchange, her).items()
        if not ranged or rules_of(book).defences[name].at_range
    ]
    side.buttons.append(button("No defence", "Defend", "", "costs no action", mark=mark.id))
    if scene.round and not actions.hindered(book, scene, her, whole_turn=True):
        hers = {"fighter": her.id, "at": scene.moment_stamp}
        side.boosts.append(button("Full defence", "FullDefence", "", "until her turn", **hers))


def _offer_the_roll(sight: Table, exchange: Exchange, mark: Mark, side: Side) -> None:
    book, scene, her = sight.book, sight.scene, sight.scene.fighter(mark.fighter)
    if not may_roll(scene, sight.viewer, exchange, mark):
        return
    side.buttons = [button("Roll damage and soak", "RollDamage", "primary", mark=mark.id)]
    soaks = to_be_rolled(book, scene, exchange, mark, braced=True)[1]
    if soaks and sight.knows(her.id) and not damage.cannot_brace(book, scene, exchange, her):
        label = f"Roll, with {book.rolls.sure_blood} blood for Fortitude"
        side.buttons.append(
            button(label, "RollDamage", "", terms(soaks.plan), mark=mark.id, braced=1)
        )
