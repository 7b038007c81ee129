from combat.dice.rules import actions, beast, blood, exchanges, grips, readying, results, turns
from combat.dice.rules.gear import Dice
from combat.dice.rules.state import DiceScene
from combat.tracker.rules.engine import Engine


def _after(play: Dice) -> None:
    exchanges.carry_on(play)
    turns.move_on(play)


DICE = Engine(
    DiceScene,
    (
        *(turns.Begin, turns.SetInitiative, turns.EndTurn, turns.GiveTurn),
        *(readying.Face, readying.Ready, readying.Will, readying.Cover, readying.Wear),
        *(readying.Outnumber, readying.ExtrasDefend),
        *(exchanges.Attack, exchanges.Hazard, exchanges.Defend, exchanges.RollDamage),
        *(results.Rescore, results.Amend, results.CallOff, results.Confirm),
        *(grips.BreakFree, grips.Crush, grips.LetGo, grips.Drink),
        *(grips.Bind, grips.Strain, grips.Free, grips.Loose),
        *(actions.FullDefence, actions.Reload, actions.Aim, actions.Rise, actions.PickUp),
        *(actions.Other, blood.Surge, blood.Resolve, blood.Heal),
        *(beast.Provoke, beast.Resist, beast.GiveIn, beast.Spare, beast.ForAll, beast.Calm),
    ),
    _after,
)
