"""A character's card for a night. It is stored on her line of the night's entry."""

from dataclasses import dataclass
from typing import Any

from chronicle.figures import Part, load_parts, store_parts, total

WAKINGS = {
    "woke": "Spent blood on waking",
    "starved": "Woke with no blood, and took lethal damage",
    "fell": "Woke with no blood, and fell into torpor",
    "torpor": "In torpor",
    "fed": "Assumed to have fed",
    "": "",
}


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
        return self.waking in ("starved", "fell")

    def stored(self) -> dict[str, Any]:
        return {
            "parts": None if self.parts is None else store_parts(self.parts),
            "blood": self.blood,
            "blood_spent": self.blood_spent,
            "waking": self.waking,
        }


def load_card(character_id: int, name: str, after: int, stored: dict[str, Any]) -> Card:
    parts = None if stored["parts"] is None else load_parts(stored["parts"])
    purse = 0 if parts is None else after
    return Card(
        character_id, name, parts, purse, stored["blood"], stored["blood_spent"], stored["waking"]
    )
