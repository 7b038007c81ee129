"""Each of the 78 cards on a real sheet, in each rulebook.

A case is "what she chooses -> what her sheet then holds ! near misses that are refused", written
from the cards' printed tables and the documented mapping.
"""

import pytest
from django.db import transaction

from chronicle.refusal import Refusal
from karma.cards.rules.deck import DECK, MAJORS, MINORS
from karma.cards.rules.effects import EFFECTS
from karma.cards.rules.wording import text_of
from karma.cards.services import apply_card
from karma.cards.using import give_word
from sheets.characters.reading import traits_of
from tests.karma.cards.steps import CARDS, flagged, undo, wins, with_cards
from tests.support.game import fresh

SKILLS = {"Stealth": 4, "Drive": 1, "Empathy": 4, "Expression": 2}
VAMPIRE = SKILLS | {
    **{"Investigation": 4, "Computer": 1, "Allies": 1, "Contacts": 2},
    **{"Auspex": 2, "Thaumaturgy": 2, "Potence": 1, "Willpower": 4},
}
SHEETS = {
    "karmic": SKILLS
    | {"Research": 4, "Electronics": 1, ("backgrounds", "Jazz"): 1, ("backgrounds", "Docks"): 2}
    | {"Strength": 2, "Agility": 3, "Intuition": 4, "Logic": 1, "Willpower": 4, "Edge": 2},
    "table": VAMPIRE | {"Strength": 2, "Dexterity": 3, "Stamina": 1, "Wits": 4, "Intelligence": 1},
    "live": VAMPIRE | {"Quick": 2, "Clever": 1},
}
USED = {
    "karmic": ("Stealth", "Research", "Empathy", "Jazz", "Squall", "Night Eyes"),
    "table": ("Stealth", "Investigation", "Empathy", "Allies", "Necromancy", "Auspex"),
}
LEVELS = {"Night Eyes": "basic", "Squall": "advanced"}

# Karmic, then table, then live. Where there are fewer, the last stands for the rest.
ANY_OR_NEW = ("Medicine -> Medicine=1 ! Strength",)
ANY_HELD = ("Expression -> Expression=3 ! Medicine",)
ANY_NEW = ("Survival -> Survival=1 ! Stealth",)
ANY_FIELD = ("Empathy: Grief -> Empathy: Grief=1 ! Medicine: Burns",)
COURT = {"Page": ANY_FIELD, "Knight": ANY_NEW, "Queen": ANY_HELD, "King": ANY_HELD}
PHYSICAL = ("Drive -> Drive=2 ! Empathy | Survival",)
TECHNICAL = (
    "Electronics -> Electronics=2 ! Stealth | Medicine",
    "Computer -> Computer=2 ! Stealth | Medicine",
)
SOCIAL = ("Expression -> Expression=3 ! Stealth | Intimidation",)
USED_TWO = ("Jazz -> Jazz=3 ! Docks", "Allies -> Allies=3 ! Contacts")
ANY_TWO = ("Docks -> Docks=4 ! Opera", "Contacts -> Contacts=4 ! Fame | Generation")
QUALITY = ("Light Sleeper -> Light Sleeper=1", "Sanctity -> Sanctity=2 ! Lame")
LANGUAGE = ("Basque -> Basque=1", "Basque -> Language (Basque)=1")
EDGE = (" -> Edge=3 ! Willpower", " -> Willpower=5 ! Wits")
ATTRIBUTE = (
    "Willpower -> Willpower=5 ! Edge | Potency",
    "Stamina -> Stamina=2 ! Willpower",
    "Patient -> Patient=1 ! Willpower | Clumsy",
)
CASES = {
    **{f"Ace of {suit}": ANY_OR_NEW for suit in ("Swords", "Pentacles", "Wands")},
    "Ace of Cups": ("Stealth -> Stealth=5",),
    **{
        f"{rank} of {suit}": cases
        for rank, cases in COURT.items()
        for suit in ("Swords", "Pentacles", "Cups")
    },
    "Two of Swords": ("Stealth: Crowds -> Stealth: Crowds=1 ! Empathy: Grief",),
    "Three of Swords": ("Survival -> Survival=1 ! Stealth | Medicine",),
    "Four of Swords": (" -> Perception=1 ! Stealth", " -> Alertness=1 ! Perception"),
    "Five of Swords": (" -> Stealth=5 ! Drive",),
    "Six of Swords": (" -> Athletics=1",),
    "Seven of Swords": (" -> Drive=2",),
    "Eight of Swords": ("Stealth -> Stealth=5 ! Drive | Empathy",),
    "Nine of Swords": PHYSICAL,
    "Ten of Swords": PHYSICAL,
    "Two of Pentacles": (
        "Research: Wills -> Research: Wills=1 ! Stealth: Crowds",
        "Investigation: Wills -> Investigation: Wills=1 ! Stealth: Crowds",
    ),
    "Three of Pentacles": ("Medicine -> Medicine=1 ! Survival",),
    "Four of Pentacles": (" -> Electronics=2", " -> Computer=2"),
    "Five of Pentacles": (" -> Artisan=1", " -> Crafts=1"),
    "Six of Pentacles": (" -> Rigging=1", " -> Technology=1", " -> Repair=1"),
    "Seven of Pentacles": (" -> Research=5", " -> Investigation=5"),
    "Eight of Pentacles": (
        "Research -> Research=5 ! Electronics | Stealth",
        "Investigation -> Investigation=5 ! Computer | Stealth",
    ),
    "Nine of Pentacles": TECHNICAL,
    "Ten of Pentacles": TECHNICAL,
    "Two of Cups": ("Empathy: Grief -> Empathy: Grief=1 ! Stealth: Crowds",),
    "Three of Cups": ("Intimidation -> Intimidation=1 ! Empathy | Survival",),
    "Four of Cups": (" -> Bureaucracy=1", " -> Politics=1"),
    "Five of Cups": (" -> Empathy=5",),
    "Six of Cups": (" -> Expression=3",),
    "Seven of Cups": (" -> Persuasion=1", " -> Leadership=1"),
    "Eight of Cups": ("Empathy -> Empathy=5 ! Expression | Stealth",),
    "Nine of Cups": SOCIAL,
    "Ten of Cups": SOCIAL,
    "Two of Wands": (
        "Opera, Sewers -> Opera=1, Sewers=1 ! Opera, opera | Opera, Jazz | Opera",
        "Fame, Herd -> Fame=1, Herd=1 ! Fame, Fame | Fame, Allies | Fame, Generation",
    ),
    "Three of Wands": ("Opera -> Opera=2 ! jazz | Status", "Mentor -> Mentor=2 ! Allies | Status"),
    "Four of Wands": USED_TWO,
    "Five of Wands": USED_TWO,
    "Six of Wands": (
        "Jazz, Docks -> Jazz=2, Docks=3 ! Docks, Jazz | Jazz, Jazz",
        "Allies, Contacts -> Allies=2, Contacts=3 ! Contacts, Allies | Allies, Fame",
    ),
    "Seven of Wands": (
        "Docks, Jazz -> Jazz=2, Docks=3 ! Jazz, Jazz",
        "Contacts, Allies -> Allies=2, Contacts=3 ! Allies, Allies | Allies, Fame",
    ),
    "Eight of Wands": ANY_TWO,
    "Nine of Wands": ANY_TWO,
    **{f"{rank} of Wands": QUALITY for rank in ("Ten", "Page", "Knight")},
    **{f"{rank} of Wands": LANGUAGE for rank in ("Queen", "King")},
    **dict.fromkeys(("The Fool", "Wheel of Fortune", "Judgement"), EDGE),
    **dict.fromkeys(("The Hanged Man", "The Tower", "The Star"), ATTRIBUTE),
    "The Magician": (
        "Ember Touch -> Ember Touch=1 ! Night Eyes | Drown the Hour",
        "Thaumaturgy -> Thaumaturgy=3 ! Auspex",
    ),
    "The High Priestess": (
        "Squall -> Squall=1 ! Ember Touch | Night Eyes",
        "Necromancy -> Necromancy=1 ! Thaumaturgy | Auspex",
    ),
    "The Empress": (
        "Night Eyes -> Night Eyes=1 ! Iron Grip | Squall",
        "Auspex -> Auspex=3 ! Potence | Necromancy",
    ),
    "The Emperor": (" -> Willpower=5",),
    "The Hierophant": (
        "Ferry a Soul -> Ferry a Soul=1 ! Night Eyes | Refuse the Grave",
        "Auspex -> Auspex=3 ! Potence | Celerity",
    ),
    "The Lovers": (" -> Charisma=4", " -> Charisma=4", "Charming -> Charming=1 ! Quick"),
    "The Chariot": (" -> Agility=4", " -> Dexterity=4", "Quick -> Quick=3 ! Brawny"),
    "Strength": (" -> Strength=3", " -> Strength=3", "Brawny -> Brawny=1 ! Quick"),
    "The Hermit": (" -> Intuition=5", " -> Wits=5", "Intuitive -> Intuitive=1 ! Clever"),
    "Justice": (" -> Logic=2", " -> Intelligence=2", "Clever -> Clever=2 ! Intuitive"),
    "Death": (
        "Cold Room -> Cold Room=1 ! Squall | Open the Low Road",
        "Necromancy -> Necromancy=1 ! Thaumaturgy",
    ),
    "Temperance": ("Squall -> Squall=1 ! Cold Room", "Thaumaturgy -> Thaumaturgy=3 ! Serpentis"),
    "The Devil": (
        "Furnace Heart -> Furnace Heart=1 ! Squall",
        "Serpentis -> Serpentis=1 ! Necromancy",
    ),
    "The Moon": (
        "Cold Room -> Cold Room=1 ! Squall | Refuse the Grave",
        "Auspex -> Auspex=3 ! Thaumaturgy",
    ),
    "The Sun": (
        "Second Face -> Second Face=1 ! Cold Room | Refuse the Grave",
        "Potence -> Potence=2 ! Thaumaturgy",
    ),
    "The World": (
        "Binding Bargain -> Binding Bargain=1 ! Unwrite a Name | Potency",
        "Protean -> Protean=1 ! Willpower",
    ),
}


def test_the_deck_is_56_minors_and_22_majors_all_different_and_three_give_edge():
    edge = [card.name for card in MAJORS if [gift.name for gift in EFFECTS[card]] == ["Edge"]]

    assert (len(MINORS), len(MAJORS), len(DECK), len(CARDS)) == (56, 22, 78, 78)
    assert edge == ["The Fool", "Wheel of Fortune", "Judgement"]
    assert CASES.keys() == CARDS.keys()


def names_in(text):
    return [name.strip() for name in text.split(",") if name.strip()]


def key_of(ada, book, name):
    held = next((key for key in traits_of(ada) if key[1] == name), None)
    return held or (LEVELS.get(name, "disciplines"), name)


@pytest.mark.parametrize("column, book", list(enumerate(SHEETS)))
def test_each_card_does_what_its_text_says(db, column, book):
    game = with_cards(book)
    ada = game.character(traits=SHEETS[book], xp=0 if book == "karmic" else 10)
    used = [key_of(ada, book, name) for name in USED.get(book, USED["table"])]
    give_word(game.player, game.chapter, ada, used)
    before, rules = traits_of(ada), game.chronicle.book

    for name, cases in CASES.items():
        chosen, _, rest = cases[min(column, len(cases) - 1)].partition(" -> ")
        after, _, misses = rest.partition(" ! ")
        with transaction.atomic():
            prize = wins(game, ada, name)
            assert not flagged(game, ada, name), name
            for miss in filter(None, misses.split(" | ")):
                with pytest.raises(Refusal):
                    apply_card(game.player, prize, names_in(miss))
                    pytest.fail(f"{name} went to {miss}")

            apply_card(game.player, prize, names_in(chosen))

            changed = [f"{k[1]}={n}" for k, n in traits_of(ada).items() if before.get(k) != n]
            assert sorted(changed) == sorted(names_in(after)), name
            assert fresh(ada).xp_unspent == ada.xp_unspent
            assert game.last_entry().title.startswith(f"Applied {name}: ")
            if not chosen:
                assert text_of(rules, CARDS[name]) == f"+1 {after.partition('=')[0]}."
            if name in ("Six of Wands", "The World"):
                undo(game)
                assert traits_of(ada) == before
                assert not game.differences()
            transaction.set_rollback(True)
