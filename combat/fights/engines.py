"""Each way of fighting, with the part of the page that is its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from combat.dice.rules.engine import DICE
from combat.dice.stage import dice_stage
from combat.fights.models import Fight
from combat.fights.staging import Sight, Stage
from combat.initiative.rules.engine import INITIATIVE
from combat.initiative.stage import initiative_stage
from combat.live.rules.engine import CHALLENGES
from combat.live.stage import live_stage
from combat.tracker.rules.engine import Engine
from combat.tracker.rules.state import Scene


@dataclass(frozen=True)
class Kit:
    engine: Engine
    stage: Callable[[Sight[Any]], Stage]


KITS = {
    "dice": Kit(DICE, dice_stage),
    "challenges": Kit(CHALLENGES, live_stage),
    "initiative": Kit(INITIATIVE, initiative_stage),
}


def engine_of(fight: Fight) -> Engine:
    return KITS[fight.engine].engine


def scene_of(fight: Fight) -> Scene:
    return engine_of(fight).scene.model_validate(fight.state)
