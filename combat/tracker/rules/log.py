"""What happened, kept so that each reader can be told only her share of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from combat.tracker.rules.state import Fighter, Scene

UNSEEN = "Someone unseen"


class Event(BaseModel):
    # Words and fighters' ids in turn, so that no typed text can pass for a name.
    parts: list[str]
    # Whose players may read it, beside staff. None is everyone.
    among: list[str] | None = None
    # Who was hidden when it happened. Showing her later does not tell what she did.
    veiled: list[str] = []
    kind: str = ""

    @property
    def mentions(self) -> list[str]:
        return self.parts[1::2]


@dataclass(frozen=True)
class Viewer:
    """Staff who run the scene, a player, or with neither an onlooker."""

    runs: bool = False
    member_id: int | None = None

    def plays(self, fighter: Fighter) -> bool:
        return self.member_id is not None and fighter.who.player_id == self.member_id

    def knows(self, fighter: Fighter) -> bool:
        """Whether she may read this one's numbers, and act for her."""
        return self.runs or self.plays(fighter)

    def sees(self, fighter: Fighter) -> bool:
        return self.knows(fighter) or not fighter.hidden

    def calls(self, fighter: Fighter) -> str:
        if self.knows(fighter):
            return fighter.who.name
        return UNSEEN if fighter.hidden else fighter.alias or fighter.who.face or "Someone unknown"

    def follows(self, fighters: Sequence[Fighter]) -> bool:
        """What involves someone hidden is known only to those whom it involves."""
        return all(map(self.sees, fighters)) or any(map(self.knows, fighters))

    def reads(self, scene: Scene, event: Event) -> str:
        """The event in her words, or nothing if she may not know of it."""
        known = {each.id: each for each in scene.fighters}
        named = [known[id] for id in event.mentions]
        veiled = [each for each in named if each.id in event.veiled and not self.knows(each)]
        if event.among is None:
            hears = self.follows(named) and (not veiled or any(map(self.knows, named)))
        else:
            hears = any(self.plays(known[id]) for id in event.among)
        if not (self.runs or hears):
            return ""
        words = list(event.parts)
        words[1::2] = [UNSEEN if each in veiled else self.calls(each) for each in named]
        return "".join(words)
