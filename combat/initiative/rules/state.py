"""A plain initiative list. Field names are stored with each step."""

from pydantic import BaseModel

from chronicle.figures import Part
from combat.tracker.rules.state import Fighter, Scene


class Score(BaseModel):
    parts: list[Part]
    # What her sheet gave toward it, which breaks a tie.
    rating: int

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)


class ListScene(Scene):
    scores: dict[str, Score] = {}
    turn: str = ""
    acted: list[str] = []

    @property
    def order(self) -> list[Fighter]:
        """Highest first. A tie goes to the better rating, then to whoever entered first."""
        scored = ((self.scores[her.id], her) for her in self.present if her.id in self.scores)
        return [her for _, her in sorted(scored, key=lambda it: (-it[0].total, -it[0].rating))]

    def wind_up(self) -> None:
        self.turn = ""
        for her in self.fighters:
            her.body.marks = []
