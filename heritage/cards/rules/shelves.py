"""The cards that are in play, sorted for browsing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from heritage.cards.rules.kinds import Boon, Box, Mission, Person, Scheme
from heritage.cards.rules.phrases import WORDS
from heritage.cards.rules.vocabulary import TYPES
from heritage.cards.rules.wording import text_of

Card = Person | Scheme | Mission | Boon
KINDS = ("characters", "schemes", "missions", "boons")


@dataclass(frozen=True)
class Shelf:
    kind: str
    title: str
    cards: dict[str, Card]
    note: str = ""
    # Whose leader stands at its head.
    clan: str = ""


def shelves(box: Box, unlocked: Collection[str] = (), removed: Collection[str] = ()) -> list[Shelf]:
    """A campaign's missions are left to its own page, which reveals them game by game."""
    people = {k: c for k, c in box.characters.items() if not c.locked or k in unlocked}
    people = {k: c for k, c in people.items() if k not in removed}
    schemes = {k: c for k, c in box.schemes.items() if not c.locked or k in unlocked}
    boons: dict[str, Card] = {k: c for k, c in box.boons.items() if not c.locked or k in unlocked}
    found = [
        Shelf("characters", WORDS[each], {k: c for k, c in people.items() if c.type == each})
        for each in TYPES
    ]
    found.append(
        Shelf(
            "schemes",
            "Open to all",
            {key: box.schemes[key] for key in box.open_schemes},
            "One for each battleground. They are never used up.",
        )
    )
    for key, clan in box.clans.items():
        hers: dict[str, Card] = {k: c for k, c in schemes.items() if c.clan == key}
        found.append(Shelf("schemes", clan.name, hers, clan.blurb, key))
    found += [
        Shelf(
            "schemes",
            "Rewards",
            {k: c for k, c in schemes.items() if c.locked and not c.clan},
            "Each joins the deck of the player who earned it.",
        ),
        Shelf(
            "missions",
            "Generic missions",
            {key: box.missions[key] for key in box.generic_missions},
            "A custom game draws five. The first to fulfil one takes it.",
        ),
        Shelf("boons", "Boons", boons, "An elevated vampire who gains status again takes one."),
    ]
    return [shelf for shelf in found if shelf.cards]


def matching(shelf: Shelf, words: str, names: Mapping[str, str]) -> dict[str, Card]:
    """The cards that bear every word. `names` are those that elevated vampires were given."""
    wanted = words.casefold().split()

    def bears(key: str, card: Card) -> bool:
        face = [shelf.title, card.name, names.get(key, ""), text_of(card)]
        if isinstance(card, Person):
            face += [WORDS[trait] for trait in card.traits]
        elif not isinstance(card, Mission):
            face += [WORDS[need] for need in card.needs]
        text = " ".join(face).casefold()
        return all(word in text for word in wanted)

    return {key: card for key, card in shelf.cards.items() if not wanted or bears(key, card)}
