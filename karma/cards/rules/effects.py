"""What each card gives, in the karmic sheet's terms. A rulebook says where that lands."""

from dataclasses import dataclass
from typing import Literal

from chronicle.rulebooks.chapters.cards import Named, Sphere
from karma.cards.rules.deck import DECK, RANKS, Card

What = Literal[
    "attribute", "skill", "specialisation", "background", "quality", "language", "discipline"
]
BASIC, ADVANCED, ELDER = "Basic", "Advanced", "Elder"
UNIVERSAL = "Universal"
SORCERIES = ("Astral", "Infernal", "Orphic")
SCHOOLS = (UNIVERSAL, *SORCERIES)


@dataclass(frozen=True)
class Gift:
    """One change to one trait. A card with two gives them to different traits."""

    what: What
    name: Named | None = None
    sphere: Sphere | None = None
    # Whether it must be one that she has, one that she lacks, or either.
    holding: Literal["held", "new", "any"] = "any"
    dots: int = 1
    used: bool = False
    # The schools from which it teaches each level.
    basic: tuple[str, ...] = ()
    advanced: tuple[str, ...] = ()

    def teaches(self, level: str, school: str) -> bool:
        return school in {BASIC: self.basic, ADVANCED: self.advanced}.get(level, ())


Effect = tuple[Gift, ...]


def _suit_of_skills(sphere: Sphere, *named: Named) -> list[Effect]:
    """From the Ace to the King. Only the Ace says "or a new one", so a bare +1 needs one held."""
    gifts = [
        Gift("skill"),
        Gift("specialisation", sphere=sphere),
        Gift("skill", sphere=sphere, holding="new"),
        *(Gift("skill", name) for name in named),
        Gift("skill", sphere=sphere, used=True),
        *[Gift("skill", sphere=sphere, holding="held")] * 2,
        Gift("specialisation"),
        Gift("skill", holding="new"),
        *[Gift("skill", holding="held")] * 2,
    ]
    return [(gift,) for gift in gifts]


def _learn(*schools: str, used: bool = False) -> Gift:
    return Gift("discipline", basic=schools, advanced=schools, used=used)


_WANDS: list[Effect] = [
    (Gift("skill"),),
    (Gift("background", holding="new"),) * 2,
    (Gift("background", holding="new", dots=2),),
    *[(Gift("background", holding="held", dots=2, used=True),)] * 2,
    (Gift("background", holding="held", used=True), Gift("background", holding="held")),
    (Gift("background", holding="held"),) * 2,
    *[(Gift("background", holding="held", dots=2),)] * 2,
    *[(Gift("quality"),)] * 3,
    *[(Gift("language"),)] * 2,
]
_SUITS = {
    "Swords": _suit_of_skills("Physical", "Perception", "Stealth", "Athletics", "Drive"),
    "Pentacles": _suit_of_skills("Technical", "Electronics", "Artisan", "Rigging", "Research"),
    "Cups": _suit_of_skills("Social", "Bureaucracy", "Empathy", "Expression", "Persuasion"),
    "Wands": _WANDS,
}
_MAJORS = {
    "The Fool": Gift("attribute", "Edge"),
    "The Magician": _learn(*SORCERIES),
    "The High Priestess": _learn(*SORCERIES, used=True),
    "The Empress": _learn(UNIVERSAL, used=True),
    "The Emperor": Gift("attribute", "Willpower"),
    "The Hierophant": Gift("discipline", advanced=SCHOOLS),
    "The Lovers": Gift("attribute", "Charisma"),
    "The Chariot": Gift("attribute", "Agility"),
    "Strength": Gift("attribute", "Strength"),
    "The Hermit": Gift("attribute", "Intuition"),
    "Wheel of Fortune": Gift("attribute", "Edge"),
    "Justice": Gift("attribute", "Logic"),
    "The Hanged Man": Gift("attribute"),
    "Death": _learn("Orphic"),
    "Temperance": _learn("Astral"),
    "The Devil": _learn("Infernal"),
    "The Tower": Gift("attribute"),
    "The Star": Gift("attribute"),
    "The Moon": Gift("discipline", basic=SCHOOLS, advanced=(UNIVERSAL,)),
    "The Sun": _learn(UNIVERSAL),
    "Judgement": Gift("attribute", "Edge"),
    "The World": _learn(*SCHOOLS),
}
_BY_NAME: dict[str, Effect] = {name: (gift,) for name, gift in _MAJORS.items()} | {
    f"{rank} of {suit}": effect
    for suit, effects in _SUITS.items()
    for rank, effect in zip(RANKS, effects, strict=True)
}
EFFECTS: dict[Card, Effect] = {card: _BY_NAME[card.name] for card in DECK.values()}
