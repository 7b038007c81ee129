"""What the engines that give one combatant the turn at a time show alike."""

from collections.abc import Iterable
from typing import Any

from combat.fights.staging import Place, Sight
from combat.tracker.rules.state import Fighter


def whose_turn(sight: Sight[Any], acting: Fighter | None) -> tuple[str, bool]:
    """The line that tells the room, and whether it waits on the viewer."""
    if acting and sight.viewer.plays(acting):
        return "Your turn", True
    if acting and sight.sees(acting.id):
        return f"{sight.name(acting.id)} acts", False
    if not sight.scene.round:
        return "The scene is gathering", False
    return "Nobody can act" if sight.viewer.runs else "Waiting for the narrator", False


def from_now(places: Iterable[Place]) -> list[Place]:
    """Whoever acts, then those who have yet to, then those who have."""
    return sorted(places, key=lambda place: (not place.now, place.done))
