"""A character's card for a night. It is stored on her line of the night's entry."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from chronicle.figures import Part, load_parts, store_parts, total
from downtime.orders.meals import Meal

WAKINGS = {
    "woke": "Spent blood on waking",
    "starved": "Woke with no blood, and took lethal damage",
    "fell": "Woke with no blood, and fell into torpor",
    "torpor": "In torpor",
    "fed": "Assumed to have fed",
    "": "",
}
HURT = ("starved", "fell")


@dataclass(frozen=True, slots=True)
class Card:
    character_id: int
    name: str
    # None where the chronicle keeps no purses.
    parts: tuple[Part, ...] | None
    purse: int
    blood: int | None
    blood_spent: int
    waking: str
    meal: Meal | None = None

    def after(self, meal: Meal) -> "Card":
        return replace(self, meal=meal, blood=(self.blood or 0) + meal.blood)

    @property
    def net(self) -> int:
        return total(self.parts or ())

    @property
    def waking_words(self) -> str:
        if self.waking == "woke":
            return f"Spent {self.blood_spent} blood on waking"
        return WAKINGS[self.waking]

    @property
    def is_hurt(self) -> bool:
        return self.waking in HURT

    def stored(self) -> dict[str, Any]:
        return {
            "parts": None if self.parts is None else store_parts(self.parts),
            "blood": self.blood,
            "blood_spent": self.blood_spent,
            "waking": self.waking,
            **({"meal": asdict(self.meal)} if self.meal else {}),
        }


def load_card(character_id: int, name: str, after: int, stored: dict[str, Any]) -> Card:
    parts = None if stored["parts"] is None else load_parts(stored["parts"])
    purse = 0 if parts is None else after
    meal = Meal(**stored["meal"]) if "meal" in stored else None
    blood, spent = stored["blood"], stored["blood_spent"]
    return Card(character_id, name, parts, purse, blood, spent, stored["waking"], meal)
