"""The 78 cards. A key is stored with every deal and prize, so it can never be renamed."""

from dataclasses import dataclass

SUITS = ("Swords", "Pentacles", "Cups", "Wands")
RANKS = (
    *("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"),
    *("Page", "Knight", "Queen", "King"),
)
TRUMPS = (
    *("The Fool", "The Magician", "The High Priestess", "The Empress", "The Emperor"),
    *("The Hierophant", "The Lovers", "The Chariot", "Strength", "The Hermit", "Wheel of Fortune"),
    *("Justice", "The Hanged Man", "Death", "Temperance", "The Devil", "The Tower", "The Star"),
    *("The Moon", "The Sun", "Judgement", "The World"),
)


@dataclass(frozen=True)
class Card:
    name: str
    # 1 to 14 within a suit; 0 to 21 for a Major, which has no suit.
    number: int
    suit: str = ""

    @property
    def key(self) -> str:
        return self.name.lower().replace(" ", "-")

    @property
    def is_major(self) -> bool:
        return not self.suit


MINORS = tuple(
    Card(f"{rank} of {suit}", number, suit)
    for suit in SUITS
    for number, rank in enumerate(RANKS, start=1)
)
MAJORS = tuple(Card(name, number) for number, name in enumerate(TRUMPS))
DECK = {card.key: card for card in (*MINORS, *MAJORS)}
